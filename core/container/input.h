#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <system_error>

#include "core/container/byte_stream.h"
#include "core/os/files.h"
#include "core/os/system.h"

namespace xlsx {

/// The bytes of a regular file or a BLOB or, in a derived class, bytes that are drawn from another Input. Any
/// thread may read. Each read says where it starts, because a forked child shares an open file's position
/// with its parent.
class Input {
 public:
  Input(Source source, const Limits& limits);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  virtual ~Input() = default;

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Of the file that the bytes come from. For a BLOB, only the size is set.
  [[nodiscard]] virtual FileInfo file_info() const;

  /// Returns how many bytes it read, which is fewer than `count` only at the end or with `error` set.
  std::size_t read(std::uint64_t offset, char* out, std::size_t count, std::error_code& error) const noexcept;
  /// Up to `count` bytes. A failure is an Error.
  [[nodiscard]] std::string read(std::uint64_t offset, std::uint64_t count) const;

  /// How many bytes were read so far, other than for a checksum.
  [[nodiscard]] std::uint64_t bytes_read() const { return bytes_read_; }

  /// A checksum of all the bytes. It throws if the file was written to.
  [[nodiscard]] std::uint64_t fingerprint(const Resources& resources) const;

  /// Whether the file was written to since it was opened.
  [[nodiscard]] bool was_written() const;
  [[nodiscard]] FileVersion version() const { return opened_; }
  /// Throws if the file was written to.
  void check_unwritten() const;
  /// Throws if the bytes have a check over all of them, and fail it.
  virtual void verify(const Resources& /*resources*/) const {}

 protected:
  Input(std::shared_ptr<const Input> below, std::uint64_t size);
  /// For bytes that are a file of their own within `below`.
  Input(Source source, std::shared_ptr<const Input> below, std::uint64_t size);
  [[nodiscard]] const Input& below() const { return *below_; }

 private:
  [[nodiscard]] std::uint64_t checksum(std::uint64_t start, std::uint64_t size) const;
  /// As read(), for a stretch that is not empty and lies within size().
  virtual std::size_t read_within(std::uint64_t offset, char* out, std::size_t count,
                                  std::error_code& error) const noexcept;

  Source source_;
  std::shared_ptr<const Input> below_;
  std::uint64_t size_ = 0;
  /// Nothing for a BLOB, or if there is an Input below.
  std::optional<os::File> file_;
  FileVersion opened_;
  mutable std::atomic<std::uint64_t> bytes_read_ = 0;
};

/// All of its bytes, in order. A file that is written to meanwhile is an Error.
std::unique_ptr<ByteStream> stream_of(std::shared_ptr<const Input> input);

}  // namespace xlsx
