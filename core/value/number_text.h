#pragma once

#include <optional>
#include <string_view>

#include "core/base/decimal.h"
#include "core/intl/locale.h"

namespace xlsx {

/// A number as someone typed it.
struct TypedNumber {
  Decimal value;
  /// Its currency sign or `%`, if it has one, for as long as the text and the marks live.
  std::string_view sign_of_unit;
  /// Whether it has a decimal mark, a group mark or an exponent.
  bool has_marks = false;
  bool has_fraction = false;
  /// Whether it is more likely a code: 007, 12E3, or more than 15 digits.
  bool is_code = false;
  /// Whether it starts with `+`, as a signed amount and a telephone number both do.
  bool has_plus = false;
};

/// Reads the whole of trimmed `text`: a sign before or after, accounting brackets, correct grouping,
/// an exponent, full-width digits, a currency sign (the locale's may have letters) or `%`. False if it is no
/// number.
bool parse_number_text(std::string_view text, const Marks& marks, TypedNumber& number);

/// Whether `text`, which gave `number` when read with a point, is another number where a comma is the decimal
/// mark.
bool has_second_reading(std::string_view text, const TypedNumber& number);

}  // namespace xlsx
