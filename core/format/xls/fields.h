#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/format/xls/records.h"

namespace xlsx {

/// Text as a record stores it: UTF-16, or bytes in the workbook's code page.
struct StoredText {
  /// Where a font starts, in 16-bit units or in bytes as the text is.
  struct Run {
    std::uint16_t start;
    std::uint16_t font;
  };

  std::string bytes;
  bool is_wide = false;
  std::vector<Run> runs;
};

/// Reads the fields of the current record in turn, and goes on into its CONTINUE records, which moves the
/// reader. A field past their end is damage.
class Fields {
 public:
  explicit Fields(RecordReader& reader) : reader_(reader), rest_(reader.data()) {}

  bool at_end() {
    while (rest_.empty()) {
      if (!reader_.next_continuation()) return true;
      rest_ = reader_.data();
    }
    return false;
  }
  [[nodiscard]] const RecordStream& stream() const { return reader_.stream(); }
  /// What is left of this record, without its continuations.
  [[nodiscard]] std::string_view unread() const { return rest_; }

  template <typename Number>
  Number take() {
    if (rest_.size() < sizeof(Number)) return number_at<Number>(take_bytes(sizeof(Number)).data());
    const auto number = number_at<Number>(rest_.data());
    rest_.remove_prefix(sizeof number);
    return number;
  }
  std::uint8_t byte() { return take<std::uint8_t>(); }
  std::uint16_t word() { return take<std::uint16_t>(); }
  std::string take_bytes(std::size_t count);
  /// Replaces `bytes`.
  void take_rest(std::string& bytes);
  void skip(std::size_t count);

  /// A string of `count` characters. In BIFF 8 it starts with flags, and may have runs.
  void take_stored_text(std::size_t count, StoredText& text);
  /// Takes such a string only if it is bare ASCII of BIFF 8, within this record. `text` lasts until the
  /// reader moves.
  bool take_plain_text(std::size_t count, std::string_view& text) {
    if (stream().version != BiffVersion::k8 || rest_.size() <= count || rest_[0] != 0) return false;
    text = rest_.substr(1, count);
    if (!is_all_ascii(text)) return false;
    rest_.remove_prefix(1 + count);
    return true;
  }
  /// As take_stored_text(), in UTF-8.
  std::string take_text(std::size_t count);
  /// The runs that follow the string of an RSTRING record.
  void take_runs(StoredText& text);
  /// As UTF-8, a part of a text that was read here.
  [[nodiscard]] std::string decode(std::string_view bytes, bool is_wide) const;
  [[nodiscard]] std::string decode_from(std::string_view bytes, const std::string& encoding) const;

 private:
  /// At least one byte and at most `count`.
  std::string_view take_some(std::size_t count);
  void take_characters(std::size_t count, bool is_wide, StoredText& text);

  RecordReader& reader_;
  std::string_view rest_;
};

}  // namespace xlsx
