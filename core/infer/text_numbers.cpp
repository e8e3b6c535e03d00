#include "core/infer/text_numbers.h"

#include <algorithm>

#include "core/base/iso.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/intl/unicode.h"

namespace xlsx {
namespace {

/// Whether `text` looks like an IP address. A round number such as 1.000.000.000 does not.
bool is_ip_address(std::string_view text) {
  if (text.ends_with(".000")) return false;
  for (int group = 0; group < 4; ++group) {
    const int number = group == 0 || consume(text, ".") ? consume_digits(text, 1, 3) : -1;
    if (number < 0 || number > 255) return false;
  }
  return text.empty();
}

bool has_slash_or_colon_in_digits(std::string_view text) {
  return consume_digits(text, 1, 4) >= 0 && (text.starts_with('/') || text.starts_with(':'));
}

/// Spelling 0 is the one that the settings give.
bool read_in_spelling(std::string_view text, std::size_t spelling, TextForms& forms, TypedNumber& number) {
  if (spelling > 0) return parse_number_text(text, number_spelling(spelling), number);
  return forms.read_number(text, true, number) || forms.read_number(text, false, number);
}

}  // namespace

void TextNumbers::note(std::size_t reading, const TypedNumber& number) {
  // Readings of one text have the same digits, so they can differ only in where the point is.
  readings_.note(reading, static_cast<std::uint64_t>(number.value.magnitude()));
  if (number.has_fraction || number.sign_of_unit == "%") with_fraction_ |= 1U << reading;
}

bool TextNumbers::add(std::string_view text, TextForms& forms, bool has_marks) {
  std::uint32_t fitting = 0;
  TypedNumber first;
  TypedNumber later;
  for (std::size_t i = 0; i < (has_marks ? 1 : kNumberSpellingCount); ++i) {
    // Once a cell is known to be a number, only the readings that are left matter.
    if (fitting != 0 && (readings_.alive() >> i & 1U) == 0) continue;
    TypedNumber& number = fitting == 0 ? first : later;
    const bool fits = read_in_spelling(text, i, forms, number);
    // No other marks make a number of a date or a time.
    if (!fits && i == 0 && has_slash_or_colon_in_digits(text)) return false;
    if (!fits) continue;
    fitting |= 1U << i;
    note(i, number);
    if (i == 0 && !has_marks && !number.has_marks) {
      for (; ++i < kNumberSpellingCount; fitting |= 1U << i) note(i, number);
    }
  }
  if (fitting == 0) return false;
  ++count_;
  readings_.keep_only(fitting);
  twins_.add(text);
  with_marks_ += first.has_marks ? 1 : 0;
  ip_addresses_ += is_ip_address(text) ? 1U : 0U;
  with_plus_ += first.has_plus ? 1 : 0;
  has_negative_ |= first.value.is_negative();
  const bool is_long_fraction = first.has_fraction && first.value.significant_digits() > kDoubleDigits;
  has_long_fraction_ |= is_long_fraction;
  const bool is_too_small = first.value.magnitude() < 0 && !first.value.to_double();
  has_code_ |=
      (first.is_code && !is_long_fraction) || is_too_small || first.value.magnitude() > kDoubleDigits + 3;
  has_bare_ |= first.sign_of_unit.empty();
  if (sign_.empty()) sign_ = first.sign_of_unit;
  has_mixed_signs_ |= !first.sign_of_unit.empty() && first.sign_of_unit != sign_;
  return true;
}

bool TextNumbers::add_plainly(std::string_view text, const PlainNumber& number, bool has_marks) {
  // The readings that fit all agree, so their results need no note.
  constexpr std::uint32_t kAll = (1U << kNumberSpellingCount) - 1;
  constexpr std::uint32_t kWithDecimalPoint = 0b10101;
  if (!has_marks && number.may_have_second_reading() && (readings_.alive() & ~kWithDecimalPoint) != 0)
    return false;
  const std::uint32_t fitting = has_marks || number.has_groups ? 1
                                : number.places > 0            ? kWithDecimalPoint
                                                               : kAll;
  ++count_;
  readings_.keep_only(fitting);
  if (number.places > 0) with_fraction_ |= fitting;
  if (number.has_groups) {
    if (number.places == 0) twins_.add(text);
    ip_addresses_ += number.places == 0 && is_ip_address(text) ? 1U : 0U;
  } else if (!number.is_negative) {
    twins_.add(static_cast<std::uint64_t>(number.digits), number.places,
               number.places > 0 ? text[text.size() - number.places - 1] : '\0');
  }
  with_marks_ += number.has_marks() ? 1U : 0U;
  has_negative_ |= number.is_negative;
  has_bare_ = true;
  return true;
}

void TextNumbers::include(const TextNumbers& other) {
  readings_.include(other.readings_);
  count_ += other.count_;
  with_marks_ += other.with_marks_;
  with_fraction_ |= other.with_fraction_;
}

bool TextNumbers::are_codes_together(const Marks& in_force) const {
  if (ip_addresses_ > 0 && ip_addresses_ == with_marks_) return true;
  if (!has_reading() || is_ambiguous()) return false;
  return twins_.exist((readings_.first() == 0 ? in_force : number_spelling(readings_.first())).decimal);
}

void TextNumbers::write_reading(const Rules& rules, Settings& added) const {
  const Marks marks = readings_.first() == 0 ? rules.marks() : number_spelling(readings_.first());
  const auto keep = [&](Setting setting) {
    if (rules.is_set(setting)) added.set(setting, *rules.users().find(setting));
  };
  if (with_marks_ > 0) {
    added.set(Setting::kDecimalMark, marks.decimal);
    added.set(Setting::kGroupMark, marks.group);
    keep(Setting::kIntegerFormat);
    keep(Setting::kDecimalFormat);
  }
  const bool has_own_currency = sign_ != "%" && leading_currency_sign(sign_) != sign_;
  if (has_own_currency || (with_marks_ > 0 && marks.has_groups_of_two)) keep(Setting::kLocale);
}

void write_signed_reading(const Rules& rules, Settings& added) {
  std::vector<std::string> patterns;
  if (rules.is_set(Setting::kIntegerFormat)) patterns = rules.list(Setting::kIntegerFormat);
  patterns.emplace_back("+0;-0");
  added.set(Setting::kIntegerFormat, patterns.size() == 1 ? patterns[0] : to_json_array(patterns));
}

bool is_dotted_groups(std::string_view text) {
  return text.find_first_not_of("0123456789.") == std::string_view::npos &&
         std::count(text.begin(), text.end(), '.') >= 2 && is_digit(text[0]) &&
         text.find("..") == std::string_view::npos;
}

}  // namespace xlsx
