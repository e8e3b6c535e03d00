#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/arena.h"
#include "core/base/resources.h"
#include "core/container/input.h"
#include "core/crypto/biff_cipher.h"
#include "core/format/biff/formula_text.h"
#include "core/format/xls/record_ids.h"

namespace xlsx {

/// The number that starts at `bytes`. Files are little-endian, as every supported processor is.
template <typename Number>
Number number_at(const char* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

inline constexpr const char* kGuessedEncoding = "windows-1252";

/// A workbook's stream of records, and what it takes to read any of them.
struct RecordStream {
  std::shared_ptr<const Input> input;
  Resources& resources;
  std::string label;
  /// Whether a container vouches for the stream's size, so that it can't have been cut short unnoticed.
  bool has_known_size = false;
  BiffVersion version = BiffVersion::k8;
  /// ICU's name for the code page of strings before BIFF 8, from the workbook or else the user. Empty if
  /// neither names one.
  std::string encoding{};
  /// The same from the first font that names one, which serves the text outside cells.
  std::string font_encoding{};
  std::unique_ptr<BiffCipher> cipher{};

  [[nodiscard]] std::string encoding_outside_cells() const {
    return !encoding.empty() ? encoding : !font_encoding.empty() ? font_encoding : kGuessedEncoding;
  }
};

/// Reads records one after another, decrypted.
class RecordReader {
 public:
  /// `subject` is what its errors name: the file, and perhaps a sheet.
  RecordReader(const RecordStream& stream, std::uint64_t start, std::string subject)
      : stream_(stream), subject_(std::move(subject)), next_offset_(start) {}

  /// False at the end of the stream.
  bool next() {
    if (!buffer_holds(kHeaderSize)) return false;
    const auto size = number_at<std::uint16_t>(at_ + 2);
    if (!buffer_holds(kHeaderSize + size)) fail_damaged("a record runs past the end of the file");
    id_ = number_at<std::uint16_t>(at_);
    data_ = {at_ + kHeaderSize, size};
    offset_ = next_offset_;
    if (stream_.cipher) decrypt();
    at_ += kHeaderSize + size;
    next_offset_ += kHeaderSize + size;
    return true;
  }
  /// As next(), but passes over empty records of type 0, and over what a BOF record begins within a sheet,
  /// which is a chart with cells of its own. It is also false from the offset `end` on.
  bool next_of_sheet(std::uint64_t end = UINT64_MAX) {
    while (next_offset_ < end) {
      if (is_padding_next()) {
        skip_padding();
        continue;
      }
      if (!next()) return false;
      if (!record::is_bof(id_)) return true;
      if (!skip_substream()) return false;
    }
    return false;
  }
  /// Moves on over the commonest cells, as far as that needs no reading or decrypting and stays before `end`.
  /// `visit` is given the row of each, from 0. The current record is lost.
  template <typename Visit>
  void skip_common_cells(std::uint64_t end, Visit visit) {
    if (stream_.cipher || next_offset_ >= end) return;
    char* at = at_;
    char* const limit = at + std::min<std::uint64_t>(static_cast<std::size_t>(end_ - at), end - next_offset_);
    while (limit - at >= std::ptrdiff_t{kHeaderSize + 2}) {
      const auto id = number_at<std::uint16_t>(at);
      const auto size = number_at<std::uint16_t>(at + 2);
      if (!record::is_common_cell(id) || size < 2 || limit - at < std::ptrdiff_t{kHeaderSize} + size) break;
      visit(number_at<std::uint16_t>(at + kHeaderSize));
      at += kHeaderSize + size;
    }
    next_offset_ += static_cast<std::size_t>(at - std::exchange(at_, at));
  }
  /// Moves on only if a CONTINUE record follows. Either way, data() of the last record is lost.
  bool next_continuation() {
    if (is_padding_next()) skip_padding();
    return buffer_holds(kHeaderSize) && number_at<std::uint16_t>(at_) == record::kContinue && next();
  }

  [[nodiscard]] std::uint16_t id() const { return id_; }
  /// Valid until the reader moves.
  [[nodiscard]] std::string_view data() const { return data_; }
  [[nodiscard]] std::uint64_t offset() const { return offset_; }
  [[nodiscard]] std::uint64_t next_offset() const { return next_offset_; }
  [[nodiscard]] const RecordStream& stream() const { return stream_; }
  [[nodiscard]] const std::string& subject() const { return subject_; }

  /// The number at a fixed place in the record.
  template <typename Number>
  [[nodiscard]] Number get(std::size_t place) const {
    if (place + sizeof(Number) > data_.size()) fail_too_short();
    return number_at<Number>(data_.data() + place);
  }

  [[noreturn]] void fail_damaged(std::string_view why) const;
  [[noreturn]] void fail_too_short() const;

 private:
  static constexpr std::size_t kHeaderSize = 4;

  bool buffer_holds(std::size_t size) { return static_cast<std::size_t>(end_ - at_) >= size || refill(size); }
  bool refill(std::size_t size);
  bool is_padding_next() { return buffer_holds(kHeaderSize) && number_at<std::uint32_t>(at_) == 0; }
  void skip_padding();
  /// From a BOF record, moves to its EOF record. False if there is none.
  bool skip_substream();
  void decrypt();

  const RecordStream& stream_;
  std::string subject_;
  Bytes buffer_;
  std::size_t capacity_ = 0;
  char* at_ = nullptr;
  char* end_ = nullptr;
  std::uint16_t id_ = 0;
  std::string_view data_;
  std::uint64_t offset_ = 0;
  std::uint64_t next_offset_;
};

}  // namespace xlsx
