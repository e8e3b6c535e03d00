#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/container/deflate_queue.h"
#include "core/container/package.h"
#include "core/container/spool.h"
#include "core/os/output.h"

namespace xlsx {

/// Writes a zip, one part after another. The same parts give the same bytes, and zip64 is used only where a
/// size needs it.
///
/// A part that is streamed waits, compressed, until finish(). So it follows the parts that are written whole,
/// although they may say things about it that were known only at its end.
class ZipWriter {
 public:
  /// Large parts are compressed on another thread, if the limits allow one.
  ZipWriter(Output& output, Resources& resources)
      : output_(&output),
        resources_(resources),
        spool_(output),
        queue_(deflater_, resources.limits().allows_worker()) {}

  void begin_part(std::string name);
  /// The part's next bytes are appended to this, and then flush_if_full() is called.
  std::string& buffer() { return buffer_; }
  void flush_if_full() {
    if (buffer_.size() >= kBlockSize) flush();
  }
  void write(std::string_view bytes);
  /// `head` goes before all the bytes that the part was given.
  void end_part(std::string_view head = {});

  /// Forgets the part that was begun.
  void drop_part();

  /// Writes the zip to another output. It must come before any of the calls below.
  void divert_to(Output& output) { output_ = &output; }
  /// These two write a whole part at once. A deflated part is copied without being inflated.
  void write_part(std::string name, std::string_view bytes);
  void copy_part(Package& package, const std::string& name);
  void finish();

 private:
  static constexpr std::size_t kBlockSize = 256 << 10;

  struct Entry {
    std::string name;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint64_t stored_size = 0;
    std::uint32_t crc = 0;
  };

  struct Waiting {
    Entry entry;
    Spool::Span head{};
    Spool::Span body{};
  };

  static std::string local_header(const Entry& entry);
  static std::string directory_header(const Entry& entry);
  void append(std::string_view bytes);
  void hold(std::string_view deflated);
  void release(Waiting part);
  void release_last();
  void flush();

  Output* output_;
  Resources& resources_;
  std::uint64_t size_ = 0;
  std::vector<Entry> entries_;
  std::vector<Waiting> waiting_;
  Spool spool_;
  std::string buffer_;
  Deflater deflater_;
  DeflateQueue queue_;
};

}  // namespace xlsx
