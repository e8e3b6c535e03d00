#include "core/layout/text_numbers.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/layout/vocabulary.h"

namespace xlsx {

void TextNumbers::note(std::size_t reading, const TypedNumber& number) {
  // Readings of one text have the same digits, so they can differ only in where the point is.
  readings_.note(reading, static_cast<std::uint64_t>(number.value.magnitude()));
  if (number.has_fraction || number.sign_of_unit == "%") with_fraction_ |= 1U << reading;
}

bool TextNumbers::add(std::string_view text, TextForms& forms, bool has_marks) {
  std::uint32_t fitting = 0;
  TypedNumber number;
  TypedNumber first;
  for (std::size_t i = 0; i < (has_marks ? 1 : kNumberSpellingCount); ++i) {
    // Once a cell is known to be a number, only the readings that are left matter.
    if (fitting != 0 && (readings_.alive() >> i & 1U) == 0) continue;
    const bool fits = i > 0 ? parse_number_text(text, number_spelling(i), number)
                            : forms.read_number(text, true, number) || forms.read_number(text, false, number);
    if (!fits) continue;
    if (fitting == 0) first = number;
    fitting |= 1U << i;
    note(i, number);
    if (i == 0 && !has_marks && !number.has_marks) {
      for (; ++i < kNumberSpellingCount; fitting |= 1U << i) note(i, number);
    }
  }
  if (fitting == 0) return false;
  ++count_;
  readings_.keep_only(fitting);
  has_marks_ |= first.has_marks;
  has_code_ |= first.is_code || !first.value.to_double() || first.value.magnitude() > kDoubleDigits + 3;
  has_long_fraction_ |= first.has_fraction && first.value.significant_digits() > kDoubleDigits;
  has_bare_ |= first.sign_of_unit.empty();
  if (sign_.empty()) sign_ = first.sign_of_unit;
  has_mixed_signs_ |= !first.sign_of_unit.empty() && first.sign_of_unit != sign_;
  return true;
}

void TextNumbers::write_reading(const Rules& rules, Settings& added) const {
  if (!has_marks_) return;
  const Marks marks = readings_.first() == 0 ? rules.marks() : number_spelling(readings_.first());
  added.set(Setting::kDecimalMark, marks.decimal);
  added.set(Setting::kGroupMark, marks.group);
  for (const Setting setting : {Setting::kIntegerFormat, Setting::kDecimalFormat, Setting::kLocale}) {
    const bool is_relied_on =
        rules.is_set(setting) && (setting != Setting::kLocale || marks.has_groups_of_two);
    if (is_relied_on) added.set(setting, *rules.users().find(setting));
  }
}

bool is_number_with_unit(std::string_view text) {
  constexpr std::string_view kOfNumber = "0123456789.,-+ ";
  if (std::none_of(text.begin(), text.end(), is_digit)) return false;
  const std::size_t after_number = text.find_first_not_of(kOfNumber);
  if (after_number == std::string_view::npos) return false;
  // One letter beside digits is as likely a code, such as 12A or B7.
  if (after_number > 0) {
    const std::string_view unit = trim(text.substr(after_number));
    return (unit.size() > 1 || text[after_number - 1] == ' ') && is_unit(unit);
  }
  const std::size_t before_number = text.find_last_not_of(kOfNumber) + 1;
  return before_number == 3 && text.substr(3, 1) == " " && is_unit(text.substr(0, 3));
}

}  // namespace xlsx
