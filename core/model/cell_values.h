#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/base/calendar.h"
#include "core/base/text.h"
#include "core/base/value.h"
#include "core/model/workbook.h"
#include "core/numfmt/number_format.h"

namespace xlsx {

// How a stored text or number becomes the value of a cell, in every format alike.

/// A text cell's value, flagged if a table would trim it.
inline Value text_cell(std::string_view text) {
  Value value = Value::of_text(text);
  if (text.empty() || trim(text).size() != text.size()) value.flags = Value::kUntrimmed;
  return value;
}

/// Whether the value is the error that Excel stores in place of a picture, a linked data type or the like.
inline bool stands_for_rich_value(const Value& value) {
  return value.kind == Kind::kError && value.extra != 0;
}

/// As number_cell, for a double of more than 15 digits.
Value long_number_cell(double number);
/// The value of a finite double. It is an integer if its 15 significant digits spell an integer that equals
/// it.
[[gnu::always_inline]] inline Value number_cell(double number) {
  if (std::abs(number) < 1e15) [[likely]] {
    const auto whole = static_cast<std::int64_t>(number);
    return static_cast<double>(whole) == number ? Value::of_integer(whole) : Value::of_real(number);
  }
  return long_number_cell(number);
}
/// Plain digits are an exact integer, or kDecimal if they are too many for 64 bits. With a fraction or
/// an exponent it is a double, as in number_cell.
std::optional<Value> parse_number_cell(std::string_view text);

/// Tells dates, times, durations and padded codes from other numbers, by their styles.
class CellTyper {
 public:
  CellTyper(std::span<const StyleClass> classes, DateSystem date_system)
      : classes_(classes), date_system_(date_system) {}
  /// For the rows of a workbook. Where serials are wanted, it changes no number.
  CellTyper(Workbook& workbook, SheetOutline::Wanted wanted)
      : CellTyper(wanted.serials ? std::span<const StyleClass>() : workbook.styles().classes(),
                  workbook.date_system()) {}

  void apply_style(Value& number, std::uint32_t style) const {
    if (style < classes_.size() && classes_[style].common != FormatClass::kNumber)
      apply_format(number, classes_[style]);
  }
  /// Sets `value` for a cell of a binary format, whose double may be anything.
  [[gnu::always_inline]] void set_stored_double(Value& value, double number, std::uint32_t style) const {
    if (std::isfinite(number)) [[likely]] {
      apply_style(value = number_cell(number), style);
    } else {
      value = Value::of(Kind::kError, "#NUM!");
    }
  }
  /// A cell that is stored as ISO text. Any other text stays text.
  [[nodiscard]] Value from_iso(std::string_view text, std::uint32_t style) const;

 private:
  void apply_format(Value& number, const StyleClass& style) const;

  std::span<const StyleClass> classes_;
  DateSystem date_system_;
};

}  // namespace xlsx
