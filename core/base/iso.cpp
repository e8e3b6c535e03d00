#include "core/base/iso.h"

#include <date/date.h>

#include <charconv>
#include <cstdlib>
#include <cstring>

#include "core/base/calendar.h"
#include "core/base/text.h"

namespace xlsx {
namespace {

constexpr auto kDigitPairs = [] {
  std::array<char, 200> pairs{};
  for (std::size_t i = 0; i < 100; ++i) {
    pairs[2 * i] = static_cast<char>('0' + i / 10);
    pairs[2 * i + 1] = static_cast<char>('0' + i % 10);
  }
  return pairs;
}();

char* write_pair(char* out, std::size_t number) {
  std::memcpy(out, &kDigitPairs[2 * number], 2);
  return out + 2;
}

char* write_pair(char* out, char before, std::size_t number) {
  *out = before;
  return write_pair(out + 1, number);
}

/// From 1901 to 2099 the calendar repeats every four years, so tables spare its long arithmetic.
constexpr std::uint32_t kDaysInFourYears = 1461;
constexpr std::uint32_t kRegularYears = 196;
constexpr date::sys_days kFirstRegularDay = date::year(1901) / 1 / 1;
using FourDigits = std::array<char, 4>;
constexpr FourDigits four_digits(std::size_t high, std::size_t low) {
  return {kDigitPairs[2 * high], kDigitPairs[2 * high + 1], kDigitPairs[2 * low], kDigitPairs[2 * low + 1]};
}
constexpr auto kMonthsAndDays = [] {
  std::array<FourDigits, kDaysInFourYears> days{};
  for (std::size_t i = 0; i < days.size(); ++i) {
    const date::year_month_day day = kFirstRegularDay + date::days(i);
    days[i] = four_digits(static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()));
  }
  return days;
}();
constexpr auto kYears = [] {
  std::array<FourDigits, kRegularYears> years{};
  for (std::size_t i = 0; i < years.size(); ++i) years[i] = four_digits((1901 + i) / 100, (1901 + i) % 100);
  return years;
}();

char* write_date(char* out, const FourDigits& year, const FourDigits& month_and_day) {
  std::memcpy(out, year.data(), 4);
  out[4] = out[7] = '-';
  std::memcpy(out + 5, month_and_day.data(), 2);
  std::memcpy(out + 8, month_and_day.data() + 2, 2);
  return out + 10;
}

[[gnu::noinline]] char* write_irregular_date(char* out, std::int64_t moment) {
  const CivilDate day = to_civil(moment);
  const auto year = static_cast<std::size_t>(day.year);
  return write_date(out, four_digits(year / 100 % 100, year % 100), four_digits(day.month, day.day));
}

char* write_date(char* out, std::int64_t moment) {
  const std::uint64_t days =
      static_cast<std::uint64_t>(moment - kFirstRegularDay.time_since_epoch().count() * kDay) / kDay;
  if (days >= kRegularYears / 4 * kDaysInFourYears) return write_irregular_date(out, moment);
  const auto day = static_cast<std::uint32_t>(days);
  return write_date(out, kYears[(4 * day + 3) / kDaysInFourYears], kMonthsAndDays[day % kDaysInFourYears]);
}

/// Writes the part of a time that follows the hours.
char* write_minutes(char* out, std::uint32_t milliseconds) {
  const std::uint32_t seconds = milliseconds / 1000;
  out = write_pair(write_pair(out, ':', seconds / 60 % 60), ':', seconds % 60);
  if (const std::uint32_t fraction = milliseconds % 1000; fraction != 0) {
    out = write_pair(out, '.', fraction / 10);
    *out++ = static_cast<char>('0' + fraction % 10);
  }
  return out;
}

char* write_clock(char* out, std::int64_t moment) {
  const auto milliseconds = static_cast<std::uint32_t>(time_of_day(moment));
  return write_minutes(write_pair(out, milliseconds / std::uint32_t{kHour}), milliseconds);
}

char* write_duration(char* out, std::int64_t milliseconds) {
  if (milliseconds < 0) *out++ = '-';
  const std::int64_t length = std::abs(milliseconds);
  if (length < 10 * kHour) *out++ = '0';
  out = std::to_chars(out, out + 16, length / kHour).ptr;
  return write_minutes(out, static_cast<std::uint32_t>(length % kHour));
}

char* write_offset(char* out, int offset) {
  const auto seconds = static_cast<unsigned>(std::abs(offset));
  return write_pair(write_pair(out, offset < 0 ? '-' : '+', seconds / 3600), ':', seconds / 60 % 60);
}

char* write_timestamp(char* out, std::int64_t moment) {
  out = write_date(out, moment);
  *out = ' ';
  return write_clock(out + 1, moment);
}

/// `H:mm[:ss[.fff]]` in milliseconds, with any number of hours up to `most_hours`.
std::optional<std::int64_t> consume_clock(std::string_view& text, int most_hours) {
  const int hours = consume_digits(text, 1, 9);
  if (hours < 0 || hours > most_hours || !consume(text, ":")) return std::nullopt;
  const int minutes = consume_digits(text, 2, 2);
  const bool has_seconds = consume(text, ":");
  const int seconds = has_seconds ? consume_digits(text, 2, 2) : 0;
  const int fraction = has_seconds && consume(text, ".") ? consume_milliseconds(text) : 0;
  if (minutes < 0 || minutes > 59 || seconds < 0 || seconds > 59 || fraction < 0) return std::nullopt;
  return hours * kHour + minutes * kMinute + seconds * kSecond + fraction;
}

/// What follows the `P` of `P1DT2H30M0.5S`. Years and months have no fixed length, so they are refused.
std::optional<std::int64_t> parse_period(std::string_view text) {
  std::optional<std::int64_t> total;
  const auto add = [&](char letter, std::int64_t unit) {
    std::string_view rest = text;
    const int count = consume_digits(rest, 1, 9);
    const int fraction = unit == kSecond && consume(rest, ".") ? consume_milliseconds(rest) : 0;
    if (count < 0 || fraction < 0 || !rest.starts_with(letter)) return;
    total = total.value_or(0) + count * unit + fraction;
    text = rest.substr(1);
  };
  add('D', kDay);
  if (consume(text, "T")) {
    add('H', kHour);
    add('M', kMinute);
    add('S', kSecond);
  }
  return text.empty() ? total : std::nullopt;
}

std::optional<Value> parse_time_or_duration(std::string_view text) {
  const bool is_negative = consume(text, "-");
  const bool is_period = consume(text, "P");
  const auto length = is_period ? parse_period(text) : consume_clock(text, 999'999'999);
  if (!length || (!is_period && !text.empty())) return std::nullopt;
  const bool is_time = !is_negative && !is_period && *length < kDay;
  return Value::of(is_time ? Kind::kTime : Kind::kDuration, is_negative ? -*length : *length);
}

}  // namespace

Value with_offset_in_minutes(const Value& zoned) {
  constexpr int kBeyondSqlite = 15 * 3600;
  const int offset = zoned.offset();
  if (offset % 60 == 0) return zoned;
  const int dropped = std::abs(offset) < kBeyondSqlite ? offset % 60 : offset;
  return Value::of_zoned(zoned.integer - dropped * kSecond, offset - dropped);
}

[[gnu::flatten]] std::string_view write_iso(const Value& value, IsoBuffer& buffer) {
  char* out = buffer.data();
  if (value.kind == Kind::kDuration) {
    out = write_duration(out, value.integer);
  } else if (value.kind == Kind::kTime) {
    out = write_clock(out, value.integer);
  } else if (value.kind == Kind::kDate) {
    out = write_date(out, value.integer);
  } else if (value.kind == Kind::kTimestampTz) {
    const Value zoned = with_offset_in_minutes(value);
    out = write_offset(write_timestamp(out, zoned.integer), zoned.offset());
  } else {
    out = write_timestamp(out, value.integer);
  }
  return {buffer.data(), static_cast<std::size_t>(out - buffer.data())};
}

int consume_milliseconds(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && is_digit(text[count])) ++count;
  if (count == 0) return -1;
  int tenths = 0;
  for (std::size_t i = 0; i < 4; ++i) tenths = tenths * 10 + (i < count ? text[i] - '0' : 0);
  text.remove_prefix(count);
  return (tenths + 5) / 10;
}

std::optional<int> parse_utc_offset(std::string_view text) {
  if (text == "Z" || text == "z") return 0;
  const bool is_behind = consume(text, "-");
  if (!is_behind && !consume(text, "+")) return std::nullopt;
  const int hours = consume_digits(text, 2, 2);
  const int minutes = consume(text, ":") || !text.empty() ? consume_digits(text, 2, 2) : 0;
  const int seconds = consume(text, ":") ? consume_digits(text, 2, 2) : 0;
  if (!text.empty() || hours < 0 || hours > 18 || minutes < 0 || minutes > 59 || seconds < 0 ||
      seconds > 59) {
    return std::nullopt;
  }
  return (hours * 3600 + minutes * 60 + seconds) * (is_behind ? -1 : 1);
}

std::optional<Value> parse_iso(std::string_view text) {
  if (text.size() < 8 || text[4] != '-') return parse_time_or_duration(text);
  const int year = consume_digits(text, 4, 4);
  const int month = consume(text, "-") ? consume_digits(text, 1, 2) : -1;
  const int day = consume(text, "-") ? consume_digits(text, 1, 2) : -1;
  const auto midnight = from_civil({year, static_cast<unsigned>(month), static_cast<unsigned>(day)});
  if (!midnight) return std::nullopt;
  if (text.empty()) return Value::of(Kind::kDate, *midnight);

  if (!consume(text, "T") && !consume(text, " ") && !consume(text, "t")) return std::nullopt;
  const auto clock = consume_clock(text, 23);
  if (!clock || !is_in_calendar(*midnight + *clock)) return std::nullopt;
  if (text.empty()) return Value::of(Kind::kTimestamp, *midnight + *clock);
  consume(text, " ");
  const auto offset = parse_utc_offset(text);
  if (!offset) return std::nullopt;
  return Value::of_zoned(*midnight + *clock, *offset);
}

}  // namespace xlsx
