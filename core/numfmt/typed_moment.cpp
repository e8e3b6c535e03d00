#include "core/numfmt/typed_moment.h"

#include <algorithm>
#include <utility>

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/intl/calendar_names.h"
#include "core/intl/locale.h"
#include "core/intl/unicode.h"
#include "core/numfmt/typed_number.h"

namespace xlsx {
namespace {

constexpr std::size_t kLongestTypedField = 4;

std::string_view take_typed_word(std::string_view& text) {
  std::size_t size = 0;
  while (size < text.size() && (is_letter(text[size]) || !is_ascii(text[size]))) ++size;
  const std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  return word;
}

/// The hours that `AM` or `PM`, after a space, adds. It is taken from the text.
std::optional<unsigned> take_half_day(std::string_view& text) {
  std::string_view rest = text;
  if (!skip_spaces(rest)) return std::nullopt;
  const std::string word = lower_ascii(take_typed_word(rest));
  if (word != "a" && word != "am" && word != "p" && word != "pm") return std::nullopt;
  text = rest;
  return word[0] == 'p' ? 12 : 0;
}

/// Where the time lies in a text: from the digits before a colon or a half of the day, to the end of those.
std::string_view find_typed_time(std::string_view text) {
  while (!text.empty()) {
    std::string_view rest = text;
    if (take_digits(rest).empty()) {
      text.remove_prefix(1);
      continue;
    }
    const bool has_colon = rest.starts_with(':');
    if (has_colon) rest.remove_prefix(std::min(rest.find(' '), rest.size()));
    if (take_half_day(rest) || has_colon) return text.substr(0, text.size() - rest.size());
    text = rest;
  }
  return text;
}

}  // namespace

TypedMomentReader::TypedMomentReader(std::string_view locale, DateSystem system,
                                     std::function<std::int64_t()> now)
    : serials_(system), now_(std::move(now)) {
  if (locale.empty()) {
    month_names_ = {"january", "february", "march",     "april",   "may",      "june",
                    "july",    "august",   "september", "october", "november", "december"};
    return;
  }
  const std::string pattern = locale_patterns(locale, Kind::kDate).back();
  if (pattern.find('d') < pattern.find('M')) order_ = Order::kDayFirst;
  if (pattern.find('y') < pattern.find('M')) order_ = Order::kYearFirst;
  has_dotted_dates_ = pattern.find('.') != std::string::npos;
  decimal_mark_ = locale_marks(locale).decimal;
  const CalendarNames names = calendar_names(locale);
  for (std::size_t month = 0; month < 12; ++month) {
    month_names_[month] = fold_case(names.months[month]);
    month_names_[month + 12] = fold_case(names.months_in_dates[month]);
    month_names_[month + 24] = fold_case(names.short_months[month]);
  }
}

std::optional<TypedMoment> TypedMomentReader::read(std::string_view text) const {
  skip_spaces(text);
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  const std::string_view clock = find_typed_time(text);
  std::string_view before = text.substr(0, static_cast<std::size_t>(clock.data() - text.data()));
  std::string_view after = text.substr(before.size() + clock.size());
  if (text.empty() || (!before.empty() && !after.empty())) return std::nullopt;
  TypedMoment moment;
  if (clock.size() < text.size()) {
    if (!clock.empty() && !before.ends_with(' ') && !skip_spaces(after)) return std::nullopt;
    before = before.substr(0, before.find_last_not_of(' ') + 1);
    moment.day = read_date(before.empty() ? after : before);
    if (!moment.day) return std::nullopt;
  }
  const std::optional<double> time = clock.empty() ? 0 : read_time(clock);
  if (!time) return std::nullopt;
  moment.time = *time;
  return moment;
}

std::optional<double> TypedMomentReader::read_time(std::string_view text) const {
  std::array<unsigned, 3> fields{};
  std::size_t count = 0;
  do {
    const std::string_view digits = take_digits(text);
    if (digits.empty()) break;
    if (digits.size() > kLongestTypedField) return std::nullopt;
    fields[count++] = parse_integer<unsigned>(digits).value_or(0);
  } while (count < fields.size() && consume(text, ":"));
  double fraction = 0;
  if (consume(text, decimal_mark_)) {
    // Excel keeps milliseconds.
    Decimal decimals = Decimal::parse("0." + std::string(take_digits(text)) + "0").value_or(Decimal());
    decimals.round(3, Rounding::kHalfUp);
    fraction = decimals.to_double().value_or(0);
    if (count == 1) return std::nullopt;
    if (count == 2) fields = {0, fields[0], fields[1]};
  }
  auto& [hours, minutes, seconds] = fields;
  const int overflows = (hours > 23 ? 1 : 0) + (minutes > 59 ? 1 : 0) + (seconds > 59 ? 1 : 0);
  if (const std::optional<unsigned> half_day = take_half_day(text)) {
    if (hours > 12 || overflows > 0) return std::nullopt;
    hours = hours % 12 + *half_day;
  }
  if (!text.empty() || overflows > 1) return std::nullopt;
  return (hours * 3600 + minutes * 60 + seconds + fraction) / 86'400;
}

std::optional<std::int64_t> TypedMomentReader::read_date(std::string_view text) const {
  std::array<Part, 3> parts;
  std::size_t count = 0;
  for (; !text.empty(); ++count) {
    if (count == parts.size()) return std::nullopt;
    if (count > 0) take_gap(text, parts[count - 1].digits == 0, parts[count]);
    if (!take_part(text, parts[count])) return std::nullopt;
  }
  if (count < 2) return std::nullopt;
  return count == 2 ? date_of_two(parts[0], parts[1]) : date_of_three(parts);
}

void TypedMomentReader::take_gap(std::string_view& text, bool follows_name, Part& next) const {
  if (follows_name) consume(text, ".");
  skip_spaces(text);
  next.follows_separator =
      consume(text, "/") || consume(text, "-") || (has_dotted_dates_ && consume(text, "."));
  next.follows_comma = !next.follows_separator && consume(text, ", ");
  skip_spaces(text);
}

bool TypedMomentReader::take_part(std::string_view& text, Part& part) const {
  const std::string_view digits = take_digits(text);
  part.digits = digits.size();
  part.value =
      digits.empty() ? month_named(take_typed_word(text)) : parse_integer<unsigned>(digits).value_or(0);
  return digits.empty() ? part.value > 0 : digits.size() <= kLongestTypedField;
}

/// Three letters or more of a name will do, if they fit one month only.
unsigned TypedMomentReader::month_named(std::string_view word) const {
  if (word.size() < 3) return 0;
  const std::string folded = fold_case(word);
  unsigned month = 0;
  for (unsigned i = 0; i < month_names_.size(); ++i) {
    if (!month_names_[i].starts_with(folded)) continue;
    if (month != 0 && month != i % 12 + 1) return 0;
    month = i % 12 + 1;
  }
  return month;
}

/// A day of this year if it can be one, and otherwise the first of a month.
std::optional<std::int64_t> TypedMomentReader::date_of_two(const Part& first, const Part& second) const {
  const bool has_name = first.digits == 0 || second.digits == 0;
  if (!has_name && !second.follows_separator) return std::nullopt;
  const Part first_day{1, 1};
  if (first.digits == 4) return date_of(first, second, first_day);
  if (second.digits == 4) return date_of(second, first, first_day);
  const Part year{static_cast<unsigned>(to_civil(now_()).year), 4};
  const auto month_first = date_of(year, first, second);
  const auto day_first = date_of(year, second, first);
  if (day_first && (order_ == Order::kDayFirst || !month_first)) return day_first;
  return month_first ? month_first : date_of(second, first, first_day);
}

std::optional<std::int64_t> TypedMomentReader::date_of_three(const std::array<Part, 3>& parts) const {
  const auto& [first, second, third] = parts;
  if (first.digits == 0) return third.follows_comma ? date_of(third, first, second) : std::nullopt;
  const bool has_name = second.digits == 0;
  if (!has_name && !(second.follows_separator && third.follows_separator)) return std::nullopt;
  if (first.digits == 4 || (order_ == Order::kYearFirst && !has_name)) return date_of(first, second, third);
  return has_name || order_ == Order::kDayFirst ? date_of(third, second, first)
                                                : date_of(third, first, second);
}

std::optional<std::int64_t> TypedMomentReader::date_of(const Part& year, const Part& month,
                                                       const Part& day) const {
  if (year.digits == 0 || year.digits == 3 || month.digits > 2 || day.digits == 0 || day.digits > 2)
    return std::nullopt;
  const unsigned century = year.value < 30 ? 2000 : 1900;
  return serials_.serial_of(
      {static_cast<int>(year.value + (year.digits == 4 ? 0 : century)), month.value, day.value});
}

}  // namespace xlsx
