#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/arena.h"
#include "core/format/office/rich_text.h"
#include "core/format/xlsb/records.h"
#include "core/format/xlsb/style_sheet.h"

namespace xlsx::xlsb {

/// Turns stored strings into text cells. A value is valid until the next call.
class TextDecoder {
 public:
  explicit TextDecoder(const StyleSheet& fonts) : fonts_(fonts) {}

  Value plain(std::string_view units);
  /// A string that may have runs. A phonetic reading does not count.
  Value rich(Record& record);

 private:
  const StyleSheet& fonts_;
  std::string text_;
  RunJoiner runs_;
};

/// A workbook's shared strings, read only as far as they are asked for. They stay in place.
class StringTable {
 public:
  /// `part` is empty if the workbook has none.
  StringTable(Package& package, std::string part, const StyleSheet& fonts);

  /// Null if there is no such string.
  const Value* find(std::uint32_t index) {
    if (index >= values_.size()) read_up_to(index);
    return index < values_.size() ? &values_[index] : nullptr;
  }
  [[nodiscard]] bool is_absent() const { return part_.empty(); }
  /// If any string was used, reads the rest of the part, so that damage anywhere in it is an error.
  void verify() {
    if (!values_.empty()) read_up_to(UINT32_MAX);
  }

 private:
  void read_up_to(std::uint32_t index);
  void keep(Value value);

  Package& package_;
  std::string part_;
  TextDecoder decoder_;
  std::optional<RecordStream> records_;
  /// How many strings `records_` has given. After a failure it starts anew, and skips those that were kept.
  std::size_t count_read_ = 0;
  bool is_complete_;
  std::vector<Value> values_;
  Arena text_;
  Reservation memory_;
};

}  // namespace xlsx::xlsb
