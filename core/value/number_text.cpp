#include "core/value/number_text.h"

#include <array>
#include <optional>
#include <string>

#include "core/base/text.h"
#include "core/intl/unicode.h"

namespace xlsx {
namespace {

/// What may stand around the digits, each at most once.
struct Affixes {
  char sign = 0;
  bool is_in_brackets = false;
  std::string_view unit;
  std::string_view own_currency;
};

bool consume_sign(std::string_view& text, Affixes& affixes) {
  if (affixes.sign != 0) return false;
  if (consume(text, "-") || consume(text, "\u2212")) affixes.sign = '-';
  if (affixes.sign == 0 && consume(text, "+")) affixes.sign = '+';
  return affixes.sign != 0;
}

/// The locale's currency sign, if it starts `text`. People often leave out the point of `kr.`.
std::string_view leading_own_currency(std::string_view text, std::string_view sign) {
  if (sign.ends_with('.') && !text.starts_with(sign)) sign.remove_suffix(1);
  return text.starts_with(sign) ? text.substr(0, sign.size()) : std::string_view();
}

bool consume_unit(std::string_view& text, Affixes& affixes) {
  if (!affixes.unit.empty()) return false;
  affixes.unit = leading_own_currency(text, affixes.own_currency);
  if (affixes.unit.empty())
    affixes.unit = text.starts_with('%') ? text.substr(0, 1) : leading_currency_sign(text);
  text.remove_prefix(affixes.unit.size());
  return !affixes.unit.empty();
}

void consume_prefixes(std::string_view& text, Affixes& affixes) {
  while (!text.empty() && !is_digit(text[0])) {
    if (affixes.sign == 0 && consume(text, "(")) {
      affixes.sign = '-';
      affixes.is_in_brackets = true;
    } else if (!consume_sign(text, affixes) && !consume_unit(text, affixes)) {
      return;
    }
    text.remove_prefix(space_length(text));
  }
}

bool are_suffixes(std::string_view text, Affixes& affixes) {
  while (!text.empty()) {
    text.remove_prefix(space_length(text));
    if (affixes.is_in_brackets && consume(text, ")")) {
      affixes.is_in_brackets = false;
    } else if (!consume_sign(text, affixes) && !consume_unit(text, affixes)) {
      return false;
    }
  }
  return !affixes.is_in_brackets;
}

/// The length of the mark that starts `text`, or 0. Keyboards and locales differ in their spaces
/// and apostrophes, so each stands for the others.
std::size_t mark_length(std::string_view text, std::string_view mark) {
  if (mark.empty() || text.empty()) return 0;
  if (mark[0] == '.' || mark[0] == ',') return text[0] == mark[0] ? 1 : 0;
  if (space_length(mark) > 0) return space_length(text);
  if (mark == "'" || mark == "’") return text[0] == '\'' ? 1 : text.starts_with("’") ? 3 : 0;
  return text.starts_with(mark) ? mark.size() : 0;
}

std::size_t consume_digit_run(std::string_view& text, Decimal& number, bool is_fraction) {
  std::size_t count = 0;
  for (; count < text.size() && is_digit(text[count]); ++count) number.append_digit(text[count], is_fraction);
  text.remove_prefix(count);
  return count;
}

/// The digits before the decimal mark. -1 if they are grouped wrongly.
std::ptrdiff_t consume_whole_part(std::string_view& text, const Marks& marks, TypedNumber& number) {
  const bool starts_with_zero = text.starts_with('0');
  std::size_t last = consume_digit_run(text, number.value, false);
  std::size_t count = last;
  for (std::size_t length = 0; (length = mark_length(text, marks.group)) > 0; number.has_marks = true) {
    if (length == text.size() || !is_digit(text[length])) break;
    const bool is_first = count == last;
    if (is_first ? last < 1 || last > 3 || starts_with_zero
                 : last != 3 && !(last == 2 && marks.has_groups_of_two)) {
      return -1;
    }
    text.remove_prefix(length);
    last = consume_digit_run(text, number.value, false);
    count += last;
  }
  number.is_code = starts_with_zero && count > 1;
  return number.has_marks && last != 3 ? -1 : static_cast<std::ptrdiff_t>(count);
}

/// Digits with points and commas between them, which is nearly all text that is a number. Nothing for any
/// other text, and for marks that are neither.
std::optional<bool> parse_bare_number(std::string_view text, const Marks& marks, TypedNumber& number) {
  if (text.empty() || text.size() > kDoubleDigits || !is_digit(text[0]) || marks.has_groups_of_two ||
      marks.decimal.size() != 1 || marks.group.size() != 1 ||
      marks.decimal[0] + marks.group[0] != '.' + ',' || (marks.decimal[0] != '.' && marks.decimal[0] != ','))
    return std::nullopt;
  std::array<char, kDoubleDigits + 1> digits{};
  std::size_t count = 0;
  std::size_t whole_digits = 0;
  std::size_t group_start = 0;
  const auto ends_group = [&] { return group_start == 0 || count - group_start == 3; };
  for (const char c : text) {
    if (is_digit(c)) {
      digits[count++] = c;
    } else if (c == marks.decimal[0] && whole_digits == 0 && ends_group()) {
      whole_digits = count;
    } else if (c == marks.group[0] && whole_digits == 0 && ends_group() && text[0] != '0' &&
               count - group_start <= 3) {
      group_start = count;
    } else {
      // No number has a slash or a colon after its digits, but dates and times do.
      return c == '/' || c == ':' ? std::optional(false) : std::nullopt;
    }
  }
  if (whole_digits == 0 && !ends_group()) return std::nullopt;
  number.has_fraction = whole_digits != 0;
  number.has_marks = count < text.size();
  number.has_plus = false;
  number.sign_of_unit = {};
  if (whole_digits == 0) whole_digits = count;
  number.is_code = text[0] == '0' && whole_digits > 1;
  number.value.assign_digits({digits.data(), count}, static_cast<int>(count - whole_digits));
  return true;
}

bool parse_narrow_number(std::string_view text, const Marks& marks, TypedNumber& number) {
  number = {};
  Affixes affixes;
  affixes.own_currency = marks.currency;
  consume_prefixes(text, affixes);
  number.has_plus = affixes.sign == '+';
  const std::ptrdiff_t whole_digits = consume_whole_part(text, marks, number);
  if (whole_digits < 0) return false;
  if (const std::size_t length = mark_length(text, marks.decimal)) {
    text.remove_prefix(length);
    number.has_marks = number.has_fraction = true;
    if (consume_digit_run(text, number.value, true) == 0 && whole_digits == 0) return false;
  } else if (whole_digits == 0) {
    return false;
  }
  std::int64_t exponent = 0;
  if (!text.empty()) {
    const std::string_view before = text;
    exponent = consume_exponent(text);
    if (text.size() < before.size()) {
      number.is_code |= !number.has_marks && is_digit(before[1]);
      number.has_marks = number.has_fraction = true;
    }
  }
  if (!are_suffixes(text, affixes)) return false;
  number.sign_of_unit = affixes.unit;
  number.value.finish(affixes.sign == '-', affixes.unit == "%" ? exponent - 2 : exponent);
  number.is_code |= whole_digits > kDoubleDigits || number.value.significant_digits() > kDoubleDigits;
  return true;
}

/// The full-width forms U+FF01 to U+FF5E as ASCII.
std::string to_narrow(std::string_view text) {
  std::string narrow;
  while (!text.empty()) {
    const bool is_wide = text.size() >= 3 && text.substr(0, 3) >= "\uFF01" && text.substr(0, 3) <= "\uFF5E";
    narrow += is_wide ? static_cast<char>((text[1] & 1) * 64 + (text[2] & 63) + ' ') : text[0];
    text.remove_prefix(is_wide ? 3 : 1);
  }
  return narrow;
}

}  // namespace

bool parse_number_text(std::string_view text, const Marks& marks, TypedNumber& number) {
  if (const auto is_number = parse_bare_number(text, marks, number)) return *is_number;
  if (parse_narrow_number(text, marks, number)) return true;
  if (text.find('\xEF') == std::string_view::npos) return false;
  const std::string narrow = to_narrow(text);
  if (!parse_narrow_number(narrow, marks, number)) return false;
  // The sign must not point into `narrow`.
  const std::string_view unit = number.sign_of_unit;
  number.sign_of_unit = unit.empty()  ? ""
                        : unit == "%" ? "%"
                        : unit == "$" ? "$"
                        : marks.currency.starts_with(unit)
                            ? std::string_view(marks.currency).substr(0, unit.size())
                            : text.substr(text.find(unit), unit.size());
  return true;
}

bool has_second_reading(std::string_view text, const TypedNumber& number) {
  TypedNumber other;
  return number.has_marks && parse_number_text(text, {",", "."}, other) &&
         other.value.compare(number.value) != 0;
}

}  // namespace xlsx
