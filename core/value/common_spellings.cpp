#include "core/value/common_spellings.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/base/calendar.h"
#include "core/base/text.h"
#include "core/intl/date_fields.h"
#include "core/value/number_text.h"

namespace xlsx {
namespace {

template <const auto& kPatterns>
const std::vector<DateFields>& compiled() {
  static const std::vector<DateFields> fields(kPatterns.begin(), kPatterns.end());
  return fields;
}

}  // namespace

const Marks& number_spelling(std::size_t index) {
  // TextNumbers::add_plainly knows this order.
  static const std::array<Marks, kNumberSpellingCount> spellings{
      {{".", ","}, {",", "."}, {".", " "}, {",", " "}, {".", "'"}}};
  return spellings.at(index);
}

std::optional<MomentText> MomentText::split(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return MomentText{text, std::nullopt};
  const std::size_t start = text.rfind(' ', colon) + 1;
  for (std::size_t i = 0; i < kClockSpellings.size(); ++i) {
    if (const auto time = compiled<kClockSpellings>()[i].read(text.substr(start), 0))
      return MomentText{trim(text.substr(0, start)), i, time->integer};
  }
  return std::nullopt;
}

bool MomentText::has_two_digit_year(std::size_t spelling) const {
  return date.size() > 3 && !is_digit(date[date.size() - 3]) && kDateSpellings.at(spelling).ends_with("yy");
}

std::optional<Value> MomentText::read_date(std::size_t spelling, int century_start) const {
  // 1.2.10 is a version or a section, and 12-11-5678 a part's number.
  if (has_two_digit_year(spelling) && kDateSpellings.at(spelling)[1] == '.' && date.size() != 8)
    return std::nullopt;
  const auto day = compiled<kDateSpellings>()[spelling].read(date, century_start);
  static const std::array<std::int64_t, 3> starts{*from_civil({1700, 1, 1}), *from_civil({2201, 1, 1}),
                                                  *from_civil({9999, 1, 1})};
  const bool is_plausible =
      day && ((day->integer >= starts[0] && day->integer < starts[1]) || day->integer >= starts[2]);
  return is_plausible ? day : std::nullopt;
}

std::optional<Value> read_unmistakable_moment(std::string_view text) {
  const auto parts = MomentText::split(text);
  if (!parts) return std::nullopt;
  if (parts->clock && parts->date.empty()) return Value::of(Kind::kTime, parts->time_of_day);
  for (std::size_t i = 0; i < kDateSpellings.size(); ++i) {
    const std::string_view spelling = kDateSpellings.at(i);
    const bool shows_its_order =
        spelling.starts_with("yyyy") || spelling.find("MMM") != std::string_view::npos;
    if (!shows_its_order || parts->has_two_digit_year(i)) continue;
    if (const auto day = parts->read_date(i, 0))
      return parts->clock ? Value::of(Kind::kTimestamp, day->integer + parts->time_of_day) : day;
  }
  return std::nullopt;
}

std::optional<std::string> expand_compact_timestamp(std::string_view text) {
  constexpr std::size_t kDateSize = 8;
  if (text.size() < kDateSize + 5) return std::nullopt;
  const std::string_view date = text.substr(0, kDateSize);
  const char separator = text[kDateSize];
  if (!std::ranges::all_of(date, is_digit) || date < "17" || date > "22") return std::nullopt;
  if (separator != 'T' && separator != ' ' && separator != '-') return std::nullopt;
  std::string clock(text.substr(kDateSize + 1));
  if (const auto digits = std::ranges::find_if_not(clock, is_digit) - clock.begin(); digits > 2) {
    if (separator != 'T' || (digits != 4 && digits != 6)) return std::nullopt;
    if (digits == 6) clock.insert(4, ":");
    clock.insert(2, ":");
  }
  return fmt::format("{}-{}-{} {}", date.substr(0, 4), date.substr(4, 2), date.substr(6), clock);
}

std::string date_spelling_pattern(std::size_t spelling, bool has_two_digit_years) {
  const std::string pattern(kDateSpellings.at(spelling));
  return !has_two_digit_years && pattern.ends_with("yy") && !pattern.ends_with("yyyy") ? pattern + "yy"
                                                                                       : pattern;
}

std::string suggest_number_spelling(std::string_view text) {
  TypedNumber number;
  for (std::size_t i = 0; i < kNumberSpellingCount; ++i) {
    const Marks& marks = number_spelling(i);
    if (parse_number_text(text, marks, number)) {
      return fmt::format("`decimal_mark={}` with `group_mark={}` would read it", quote_text(marks.decimal),
                         quote_text(marks.group));
    }
  }
  return "";
}

std::string suggest_moment_spelling(std::string_view text) {
  const auto parts = MomentText::split(text);
  if (!parts) return "";
  const std::string clock(parts->clock ? kClockSpellings.at(*parts->clock) : "");
  if (parts->date.empty()) return fmt::format("`time_format='{}'` would read it", clock);
  std::vector<std::string> patterns;
  for (std::size_t i = 0; i < kDateSpellings.size(); ++i) {
    if (!parts->read_date(i, 1950)) continue;
    patterns.push_back(quote_text(date_spelling_pattern(i, parts->has_two_digit_year(i)) +
                                  (clock.empty() ? "" : " " + clock)));
  }
  if (patterns.empty()) return "";
  for (std::string& pattern : patterns)
    pattern = fmt::format("`{}_format={}`", clock.empty() ? "date" : "timestamp", pattern);
  return join(patterns, " or ") + " would read it";
}

}  // namespace xlsx
