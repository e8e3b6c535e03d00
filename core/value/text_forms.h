#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/intl/date_pattern.h"
#include "core/intl/number_pattern.h"
#include "core/settings/rules.h"
#include "core/value/number_text.h"
#include "core/value/type.h"

namespace xlsx {

/// The settings that the key `format` stands for in a column of `type`. A pattern that can't serve
/// that type is an Error.
Settings format_settings(const Type& type, std::string_view format);

/// Whether a pattern comes before ISO form for dates or timestamps, be it the user's or the profile's.
bool has_patterns_for_days(const Rules& rules);

/// How numbers, dates and times are spelled under some rules, in both directions. A pattern is
/// compiled when it is first needed.
class TextForms {
 public:
  explicit TextForms(Rules rules);

  /// False if `text` is no number. `is_integer` chooses the patterns.
  bool read_number(std::string_view text, bool is_integer, TypedNumber& number);
  /// Reads a date or time. It tries the patterns for `kind`, then ISO form, then the patterns for other
  /// kinds.
  std::optional<Value> read_moment(std::string_view text, Kind kind);
  /// Only the first step of that.
  std::optional<Value> read_by_first_pattern(std::string_view text, Kind kind);

  /// The digits of a whole number, if they are as many as a pattern of digits alone has, such as `yyyyMMdd`.
  std::optional<std::string> packed_digits(std::int64_t number, Kind kind);

  /// The sort of number that is being written, which decides the pattern to use.
  enum class NumberStyle : std::uint8_t { kInteger, kFloat, kDecimal };
  /// Nothing if a pattern would lose digits and `rounding` is `fail`.
  std::optional<std::string> write_number(const Value& number, NumberStyle style);
  /// The pattern that writes this kind of moment; null for ISO form.
  DatePattern* moment_writer(Kind kind);

  [[nodiscard]] const Marks& marks() const { return marks_; }

 private:
  std::vector<NumberPattern>& number_patterns(bool is_integer);
  std::vector<DatePattern>& date_patterns(Kind kind);
  [[nodiscard]] NumberPattern compile(std::string_view pattern) const;

  Rules rules_;
  Marks marks_;
  std::string locale_;
  std::optional<std::string> integer_writer_;
  std::optional<std::string> decimal_writer_;
  std::array<std::optional<std::vector<NumberPattern>>, 2> number_patterns_;
  std::array<std::optional<std::vector<DatePattern>>, 3> date_patterns_;
  std::array<bool, 3> writes_iso_{};
  std::optional<NumberPattern> blank_decimal_pattern_;
};

}  // namespace xlsx
