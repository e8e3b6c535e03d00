#include "core/numfmt/date_picture.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/numfmt/digits.h"
#include "core/numfmt/format_dialects.h"

namespace xlsx {
namespace {

struct Era {
  /// As yyyymmdd.
  int first_day;
  /// For `g`, `gg` and `ggg`.
  std::array<std::string_view, 3> names;
};

/// Null if the calendar has none on that day.
const Era* era_of(CivilDate date, unsigned calendar) {
  static constexpr Era kRepublicOfChina{1912'01'01, {"民國", "民國", "中華民國"}};
  if (calendar == calendar_id::kTaiwanese && date.year >= 1912) return &kRepublicOfChina;
  if (calendar != calendar_id::kJapanese) return nullptr;
  static constexpr std::array<Era, 5> kEras{{{2019'05'01, {"R", "令", "令和"}},
                                             {1989'01'08, {"H", "平", "平成"}},
                                             {1926'12'25, {"S", "昭", "昭和"}},
                                             {1912'07'30, {"T", "大", "大正"}},
                                             {1868'01'01, {"M", "明", "明治"}}}};
  const int day = date.year * 10'000 + static_cast<int>(date.month * 100 + date.day);
  for (const Era& era : kEras) {
    if (era.first_day <= day) return &era;
  }
  return nullptr;
}

/// A locale's own eras serve unless the format names a calendar that has its own years.
unsigned calendar_of_eras(unsigned calendar, std::string_view tag) {
  if (calendar >= calendar_id::kJapanese && calendar <= calendar_id::kThai) return calendar;
  if (tag == "ja" || tag.starts_with("ja-")) return calendar_id::kJapanese;
  return tag.starts_with("zh-") && tag.ends_with("-TW") ? calendar_id::kTaiwanese : calendar;
}

bool can_show(const FormatToken& token, unsigned calendar) {
  using enum FormatToken::Is;
  // Only `e` is known to count the years of an era.
  if (token.is == kYear && (calendar == calendar_id::kJapanese || calendar == calendar_id::kTaiwanese))
    return false;
  const bool is_of_date = token.is == kEra || token.is == kYear || token.is == kEraYear ||
                          token.is == kBuddhistYear || token.is == kMonth || token.is == kDays;
  return !is_of_date || has_gregorian_days(calendar);
}

bool shows_a_name(const FormatToken& token) {
  using enum FormatToken::Is;
  return token.is == kWeekday || token.is == kHalfDay ||
         ((token.is == kMonth || token.is == kDays) && token.text.size() > 2);
}

/// The milliseconds in the unit of an `h`, `m` or `s`.
std::uint64_t unit_of_field(const FormatToken& token) {
  const char letter = to_lower(token.text[0]);
  return static_cast<std::uint64_t>(letter == 'h' ? kHour : letter == 'm' ? kMinute : kSecond);
}

void append_two_digit_field(std::string& out, std::uint64_t number, std::size_t width) {
  if (number >= 10 || width > 1) out.push_back(static_cast<char>('0' + number / 10));
  out.push_back(static_cast<char>('0' + number % 10));
}

std::int64_t round_to_precision(std::int64_t milliseconds, std::int64_t precision) {
  const std::int64_t raised = milliseconds + precision / 2;
  return raised - static_cast<std::uint32_t>(time_of_day(raised)) % static_cast<std::uint32_t>(precision);
}

}  // namespace

DatePicture::DatePicture(const FormatSection& section, FormatLocale& locale, DateSystem system)
    : tokens_(section.tokens),
      marks_(&locale.marks()),
      system_(system),
      has_half_day_(section.has(FormatToken::Is::kHalfDay)),
      calendar_(section.calendar),
      names_first_year_(section.locale.find("-x-gannen") != std::string::npos) {
  using enum FormatToken::Is;
  const std::string tag = section.locale.empty() ? "" : tag_of_windows_locale(section.locale);
  era_calendar_ = calendar_of_eras(calendar_, tag);
  if (std::ranges::any_of(tokens_, shows_a_name)) names_ = &locale.names(tag);
  const auto elapsed = std::ranges::find(section.tokens, kElapsed, &FormatToken::is);
  for (FormatToken& token : tokens_) {
    const std::size_t width = token.text.size();
    if (token.is == kDays && width > 2) token.is = kWeekday;
    lacks_calendar_ |= !can_show(token, calendar_);
    has_day_number_ |= token.is == kDays;
    if (token.is == kSubsecond)
      precision_ = std::min<std::int64_t>(precision_, width == 2 ? 100 : width == 3 ? 10 : 1);
    // The unit that is in brackets once counts the whole time wherever it stands.
    const bool is_clock_field = token.is == kHours || token.is == kMinutes || token.is == kSeconds;
    if (is_clock_field && elapsed != section.tokens.end() && unit_of_field(token) == unit_of_field(*elapsed))
      token.is = kElapsed;
  }
}

bool DatePicture::append_serial(std::string& out, double serial) const {
  if (lacks_calendar_ || (serial < 0 && system_ == DateSystem::k1900)) return false;
  const auto milliseconds = to_milliseconds(std::abs(serial), kDay);
  if (!milliseconds) return false;
  if (serial < 0 && round_to_precision(*milliseconds, precision_) > 0) out.push_back('-');
  return append_milliseconds(out, *milliseconds);
}

bool DatePicture::append_moment(std::string& out, std::int64_t moment) const {
  if (lacks_calendar_) return false;
  const std::int64_t serial = to_serial(moment, system_);
  if (serial >= (system_ == DateSystem::k1900 ? kDay : 0)) return append_milliseconds(out, serial);
  moment = round_to_precision(moment, precision_);
  const std::int64_t time = time_of_day(moment);
  const std::int64_t days_from_sunday = (moment - time) / kDay + 4;
  append_reading(out, {to_civil(moment), static_cast<std::size_t>((days_from_sunday % 7 + 7) % 7),
                       static_cast<std::uint64_t>(time), static_cast<std::uint64_t>(time)});
  return true;
}

bool DatePicture::append_milliseconds(std::string& out, std::int64_t serial) const {
  serial = round_to_precision(serial, precision_);
  const std::int64_t day = serial / kDay;
  Reading reading{{},
                  static_cast<std::size_t>((day + (system_ == DateSystem::k1900 ? 6 : 5)) % 7),
                  static_cast<std::uint64_t>(serial % kDay),
                  static_cast<std::uint64_t>(serial)};
  if (const auto moment = from_serial(serial, system_)) {
    reading.date = to_civil(*moment);
  } else if (day <= 60) {
    // The two days that only Excel's calendar has.
    reading.date = day == 0 ? CivilDate{1900, 1, 0} : CivilDate{1900, 2, 29};
  } else {
    return false;
  }
  append_reading(out, reading);
  return true;
}

void DatePicture::append_reading(std::string& out, const Reading& reading) const {
  using enum FormatToken::Is;
  const std::uint64_t seconds = reading.time / 1000;
  const std::uint64_t hour = seconds / 3600;
  for (const FormatToken& token : tokens_) {
    const std::size_t width = token.text.size();
    switch (token.is) {
      case kEra:
      case kEraYear:
      case kBuddhistYear:
      case kYear: append_year(out, token, reading.date); break;
      case kMonth: append_month(out, width, reading.date.month); break;
      case kDays: append_two_digit_field(out, reading.date.day, width); break;
      case kWeekday: out += (width == 3 ? names_->short_weekdays : names_->weekdays)[reading.weekday]; break;
      case kHours: append_two_digit_field(out, has_half_day_ ? (hour + 11) % 12 + 1 : hour, width); break;
      case kMinutes: append_two_digit_field(out, seconds / 60 % 60, width); break;
      case kSeconds: append_two_digit_field(out, seconds % 60, width); break;
      case kHalfDay: append_half_day(out, token.text, hour >= 12); break;
      case kElapsed: append_padded(out, reading.elapsed / unit_of_field(token), width); break;
      case kSubsecond:
        append_short(out, token.text[0] == '.' ? std::string_view(marks_->decimal) : ",");
        append_padded(out, reading.time % 1000, 3);
        out.resize(out.size() - 3 + (width - 1), '0');
        break;
      default: append_short(out, token.text);
    }
  }
}

void DatePicture::append_year(std::string& out, const FormatToken& token, CivilDate date) const {
  using enum FormatToken::Is;
  constexpr int kBuddhistLead = 543;
  constexpr int kKoreanLead = 2333;
  const std::size_t width = token.text.size();
  const Era* era = era_of(date, era_calendar_);
  const bool is_buddhist = token.is == kBuddhistYear || calendar_ == calendar_id::kThai;
  const int year = date.year + (is_buddhist                         ? kBuddhistLead
                                : calendar_ == calendar_id::kKorean ? kKoreanLead
                                                                    : 0);
  if (token.is == kEra) {
    if (era != nullptr) out += era->names[std::min(width, era->names.size()) - 1];
  } else if (token.is == kEraYear && era != nullptr) {
    const int year_of_era = year - era->first_day / 10'000 + 1;
    if (year_of_era == 1 && names_first_year_) return append_short(out, "元");
    append_padded(out, static_cast<std::uint64_t>(year_of_era), std::min<std::size_t>(width, 2));
  } else if (width > 2 || token.is == kEraYear) {
    append_padded(out, static_cast<std::uint64_t>(year), 4);
  } else {
    append_two_digit_field(out, static_cast<std::uint64_t>(year % 100), 2);
  }
}

void DatePicture::append_month(std::string& out, std::size_t width, unsigned month) const {
  if (width <= 2) return append_two_digit_field(out, month, width);
  const auto& full = has_day_number_ ? names_->months_in_dates : names_->months;
  out += (width == 3 ? names_->short_months : width == 5 ? names_->month_initials : full)[month - 1];
}

void DatePicture::append_half_day(std::string& out, std::string_view spelling, bool is_afternoon) const {
  const std::size_t slash = spelling.find('/');
  if (slash == 2) {
    out += names_->half_days[is_afternoon ? 1 : 0];
  } else {
    out += is_afternoon ? spelling.substr(slash + 1) : spelling.substr(0, slash);
  }
}

}  // namespace xlsx
