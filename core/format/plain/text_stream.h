#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/container/byte_stream.h"
#include "core/intl/decoder.h"

namespace xlsx {

/// A file's text as UTF-8. Bytes that are not valid in its encoding are an Error that names their line.
class TextStream final : public ByteStream {
 public:
  /// It starts after `skipped` bytes of the text. `is_marked` says that no setting can change the encoding.
  TextStream(std::unique_ptr<ByteStream> bytes, std::string encoding, bool is_marked, std::size_t skipped);

  std::size_t read(char* out, std::size_t capacity) override;
  [[nodiscard]] bool at_end() const override { return waiting_.empty() && is_all_decoded_; }
  [[nodiscard]] std::uint64_t claimed_size() const override { return bytes_->claimed_size(); }
  [[nodiscard]] const std::string& subject() const override { return bytes_->subject(); }

  /// The line in which `tail` starts, which must be the end of what was read so far.
  [[nodiscard]] std::uint64_t line_of(std::string_view tail) const;

 private:
  void decode_piece();

  std::unique_ptr<ByteStream> bytes_;
  std::string encoding_;
  bool is_marked_;
  std::size_t left_to_skip_;
  Decoder decoder_;
  std::string piece_;
  std::string decoded_;
  /// The end of `decoded_`, which was not read yet.
  std::string_view waiting_;
  bool is_all_decoded_ = false;
  /// Of all that was decoded.
  std::uint64_t line_ends_ = 0;
  bool ends_in_return_ = false;
};

}  // namespace xlsx
