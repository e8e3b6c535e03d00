#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "core/base/calendar.h"
#include "core/write/edit/request.h"
#include "core/write/edit/style_book.h"

namespace xlsx {

/// The sorts of value that differ in the format that they need. The fine ones have milliseconds.
enum class ValueSort : std::uint8_t {
  kAny,
  kNumber,
  kLongInteger,
  kDate,
  kTime,
  kTimestamp,
  kDuration,
  kFineTime,
  kFineTimestamp,
  kFineDuration,
};
inline constexpr std::size_t kLookCount = 10;

inline ValueSort look_of(const Value& value) {
  // General shows these with an exponent.
  const auto is_long = [](double number) { return std::abs(number) >= 1e11 && number == std::trunc(number); };
  switch (value.kind) {
    case Kind::kInteger:
      return is_long(static_cast<double>(value.integer)) ? ValueSort::kLongInteger : ValueSort::kNumber;
    case Kind::kReal:
      return is_long(value.real) && std::abs(value.real) < 1e15 ? ValueSort::kLongInteger
                                                                : ValueSort::kNumber;
    case Kind::kDecimal:
      return value.size >= 12 && is_long(parse_double(value.text()).value_or(0)) ? ValueSort::kLongInteger
                                                                                 : ValueSort::kNumber;
    case Kind::kDate: return ValueSort::kDate;
    case Kind::kTime: return value.integer % kSecond == 0 ? ValueSort::kTime : ValueSort::kFineTime;
    case Kind::kTimestamp:
      return value.integer % kSecond == 0 ? ValueSort::kTimestamp : ValueSort::kFineTimestamp;
    case Kind::kDuration:
      return value.integer % kSecond == 0 ? ValueSort::kDuration : ValueSort::kFineDuration;
    default: return ValueSort::kAny;
  }
}

/// The number format of a value in a cell that has none of its own.
std::string usual_format(const ExportRequest::Column& column, ValueSort look);

/// Whether a template's format shows the values for which `usual` is the format as what they are.
bool can_stand_for(const std::string& format, const std::string& usual);

/// Gives each value the style that shows it as what it is.
class CellStyles {
 public:
  CellStyles(StyleBook& book, const std::vector<ExportRequest::Column>& columns)
      : book_(book), columns_(columns), latest_(columns.size()) {}

  /// The style for a value of a column in a cell that has the style `base`, which is 0 in a new sheet. A date
  /// always gets a date format, and a number never does; but for that, and for a format that was asked for, a
  /// template's stays. If it shows seconds, it gains the milliseconds of a value that has any.
  std::uint32_t style_for(std::size_t column, const Value& value, std::uint32_t base) {
    if (value.is_blank()) return base;
    const ValueSort look = look_of(value);
    std::optional<Choice>& latest = latest_[column][static_cast<std::size_t>(look)];
    if (!latest || latest->base != base) latest = Choice{base, choose_style(column, value, base)};
    return latest->style;
  }
  /// For each column in which a format was changed to show milliseconds, a value that has them.
  [[nodiscard]] const std::map<std::size_t, Value>& lengthened() const { return lengthened_; }

 private:
  struct Choice {
    std::uint32_t base;
    std::uint32_t style;
  };

  std::uint32_t choose_style(std::size_t column, const Value& value, std::uint32_t base);

  StyleBook& book_;
  const std::vector<ExportRequest::Column>& columns_;
  std::vector<std::array<std::optional<Choice>, kLookCount>> latest_;
  /// By the format that is wanted, so that columns share their styles.
  std::map<std::tuple<std::string, bool, ValueSort, std::uint32_t>, std::uint32_t> known_;
  std::map<std::size_t, Value> lengthened_;
};

}  // namespace xlsx
