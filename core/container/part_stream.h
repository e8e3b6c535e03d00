#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/container/byte_stream.h"
#include "core/container/package.h"

struct zip_file;

namespace xlsx {

struct Inflater;

/// The inflated bytes of one part. It must not outlive its package. Any thread may read it, one at a time.
class PartStream final : public ByteStream {
 public:
  /// `role` says what the part is, for messages: "sheet Orders". A part that is absent is an error.
  PartStream(Package& package, std::string_view name, std::string_view role);
  /// For a file in a zip, which messages call by its own path.
  PartStream(std::string subject, Package& package, std::string_view name);
  PartStream(const PartStream&) = delete;
  PartStream& operator=(const PartStream&) = delete;
  ~PartStream() override;

  /// Fills `out`, or as much of it as the part has left. Reaching the end verifies the CRC.
  std::size_t read(char* out, std::size_t capacity) override;

  [[nodiscard]] bool at_end() const override { return at_end_; }
  /// For a copy that is not inflated. These stand in place of read(), and only a deflated part has them.
  [[nodiscard]] bool is_deflated() const { return inflater_ != nullptr; }
  std::size_t read_deflated(char* out, std::size_t capacity) { return read_entry(out, capacity); }
  [[nodiscard]] std::uint32_t claimed_crc() const { return crc_; }

  /// The size that the zip claims: a hint, never a bound.
  [[nodiscard]] std::uint64_t claimed_size() const override { return claimed_size_; }
  /// The file and the part, to start a message with.
  [[nodiscard]] const std::string& subject() const override { return subject_; }

 private:
  std::size_t read_entry(char* out, std::size_t capacity);
  std::size_t inflate(char* out, std::size_t capacity);
  [[noreturn]] void fail_damaged(std::string_view why) const;

  Package& package_;
  std::string subject_;
  std::uint64_t max_size_;
  std::uint64_t claimed_size_ = 0;
  std::uint64_t size_ = 0;
  std::uint32_t crc_ = 0;
  bool at_end_ = false;
  /// Null for an entry that is not deflated: libzip unpacks and checks those.
  std::unique_ptr<Inflater> inflater_;
  /// Empty for a part that is not encrypted.
  PartCipher::Decrypt decrypt_;
  zip_file* entry_ = nullptr;
};

/// The inflated bytes of every member of a gzip file, up to `max_part_size`.
std::unique_ptr<ByteStream> open_gzip(std::unique_ptr<ByteStream> packed, const Limits& limits);

}  // namespace xlsx
