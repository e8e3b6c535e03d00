#include "core/infer/text_moments.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "core/base/iso.h"
#include "core/base/json.h"
#include "core/base/text.h"

namespace xlsx {
namespace {

/// A timestamp would drop an offset, and digits past the millisecond.
bool would_lose_a_part(std::string_view text, Kind kind) {
  const std::size_t colon = text.find(':');
  const std::size_t point = colon == std::string_view::npos ? colon : text.find('.', colon);
  return kind == Kind::kTimestampTz ||
         (point != std::string_view::npos && text.size() > point + 4 && is_digit(text[point + 4]) &&
          text.find_first_not_of('0', point + 4) != std::string_view::npos);
}

std::string as_setting(const std::vector<std::string>& patterns) {
  return patterns.size() == 1 ? patterns[0] : to_json_array(patterns);
}

std::vector<std::string> clock_patterns(std::uint32_t used, const std::string& before) {
  std::vector<std::string> patterns;
  for (std::size_t i = 0; i < kClockSpellings.size(); ++i) {
    if ((used >> i & 1U) != 0) patterns.push_back(before + std::string(kClockSpellings.at(i)));
  }
  return patterns;
}

}  // namespace

bool TextMoments::add(std::string_view text, TextForms& forms, bool has_patterns, int century_start) {
  std::optional<Kind> kind;
  // A period such as P1D is more often a code.
  if (const auto moment =
          text.starts_with('P') && !has_patterns ? std::nullopt : forms.read_moment(text, Kind::kDate)) {
    kind = moment->kind;
    has_used_settings_ = has_used_settings_ || !parse_iso(text);
  } else if (!has_patterns && !would_lose_a_part(text, Kind::kTimestamp)) {
    kind = add_common_spelling(text, century_start);
  }
  if (!kind) return false;
  const auto expanded = expand_compact_timestamp(text);
  if (would_lose_a_part(expanded ? *expanded : text, *kind)) return false;
  counts_.add(*kind);
  if (kCalendarKinds.has(*kind)) note_day(text);
  return true;
}

[[gnu::flatten]] bool TextMoments::add_plainly(std::string_view text, int century_start) {
  if (const Value moment = read_plain_moment(text); !moment.is_blank()) {
    counts_.add(moment.kind);
    has_other_day_ = true;
    return true;
  }
  const bool ends_with_year = text.size() == 10 && text[2] == text[5] &&
                              (text[2] == '/' || text[2] == '.' || text[2] == '-') && is_digit(text[3]) &&
                              is_digit(text[4]);
  if (!ends_with_year || !add_date({text, std::nullopt}, century_start)) return false;
  counts_.add(Kind::kDate);
  if (!has_late_day_ || !has_other_day_) note_day(text);
  return true;
}

void TextMoments::note_day(std::string_view text) {
  const int first = consume_digits(text, 1, 2);
  const bool has_separator = consume(text, "/") || consume(text, ".") || consume(text, "-");
  const int second = has_separator ? consume_digits(text, 1, 2) : -1;
  (first > 0 && second > 0 && std::max(first, second) > 12 ? has_late_day_ : has_other_day_) = true;
}

std::optional<Kind> TextMoments::add_common_spelling(std::string_view text, int century_start) {
  const auto parts = MomentText::split(text);
  if (!parts) return std::nullopt;
  const std::optional<std::size_t> clock = parts->clock;
  if (clock && parts->date.empty()) {
    lone_clocks_ |= 1U << *clock;
    return Kind::kTime;
  }
  if (!add_date(*parts, century_start)) return std::nullopt;
  return clock ? Kind::kTimestamp : Kind::kDate;
}

bool TextMoments::add_date(const MomentText& parts, int century_start) {
  std::uint32_t fitting = 0;
  for (std::size_t i = 0; i < kDateSpellings.size(); ++i) {
    if (fitting != 0 && readings_.alive() >> i == 0) break;
    if (fitting != 0 && (readings_.alive() >> i & 1U) == 0) continue;
    const auto day = parts.read_date(i, century_start);
    if (!day) continue;
    fitting |= 1U << i;
    readings_.note(i, static_cast<std::uint64_t>(day->integer));
    has_two_digit_years_ |= parts.has_two_digit_year(i);
  }
  if (fitting == 0) return false;
  readings_.keep_only(fitting);
  spellings_ |= 1U << std::countr_zero(fitting);
  has_lone_dates_ |= !parts.clock;
  if (parts.clock) clocks_after_dates_ |= 1U << *parts.clock;
  return true;
}

bool TextMoments::has_list_of_readings() const {
  const auto has_any = [&](std::string_view start, std::string_view other_start) {
    for (std::size_t i = 0; i < kDateSpellings.size(); ++i) {
      const std::string_view spelling = kDateSpellings.at(i);
      if ((spellings_ >> i & 1U) != 0 && (spelling.starts_with(start) || spelling.starts_with(other_start)))
        return true;
    }
    return false;
  };
  return !has_reading() && !(has_any("d/M/", "d-M-") && has_any("M/d/", "M-d-"));
}

void TextMoments::write_reading(const Rules& rules, Settings& added) const {
  for (const Setting setting : {Setting::kLocale, Setting::kDateFormat, Setting::kTimeFormat,
                                Setting::kTimestampFormat, Setting::kCenturyStart}) {
    const bool is_relied_on =
        has_used_settings_ || (setting == Setting::kCenturyStart && has_two_digit_years_);
    if (is_relied_on && rules.is_set(setting)) added.set(setting, *rules.users().find(setting));
  }
  if (lone_clocks_ != 0) added.set(Setting::kTimeFormat, as_setting(clock_patterns(lone_clocks_, "")));
  if (!has_reading() && !has_list_of_readings()) return;
  std::vector<std::string> dates;
  std::vector<std::string> timestamps;
  for (std::size_t i = 0; i < kDateSpellings.size(); ++i) {
    if (has_reading() ? i != readings_.first() : (spellings_ >> i & 1U) == 0) continue;
    dates.push_back(date_spelling_pattern(i, has_two_digit_years_));
    for (const std::string& pattern : clock_patterns(clocks_after_dates_, dates.back() + " "))
      timestamps.push_back(pattern);
  }
  if (has_lone_dates_) added.set(Setting::kDateFormat, as_setting(dates));
  if (!timestamps.empty()) added.set(Setting::kTimestampFormat, as_setting(timestamps));
}

}  // namespace xlsx
