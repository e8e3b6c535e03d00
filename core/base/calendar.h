#pragma once

#include <cstdint>
#include <optional>

#include "core/base/value.h"

namespace xlsx {

inline constexpr std::int64_t kSecond = 1000;
inline constexpr std::int64_t kMinute = 60 * kSecond;
inline constexpr std::int64_t kHour = 60 * kMinute;
inline constexpr std::int64_t kDay = 24 * kHour;

enum class DateSystem : std::uint8_t { k1900, k1904 };

struct CivilDate {
  int year;
  unsigned month;
  unsigned day;
};

/// As from_civil, with 1 for nothing. It is faster to call, because it passes only numbers.
std::int64_t midnight_or_one(int year, unsigned month, unsigned day);
/// Midnight of a day as milliseconds from 1970. Nothing unless it is a day of the years 1 to 9999.
inline std::optional<std::int64_t> from_civil(CivilDate date) {
  const std::int64_t midnight = midnight_or_one(date.year, date.month, date.day);
  return midnight != 1 ? std::optional(midnight) : std::nullopt;
}
CivilDate to_civil(std::int64_t milliseconds);
/// Whether a moment lies in the years 1 to 9999, which ISO text can spell.
bool is_in_calendar(std::int64_t milliseconds);

constexpr std::int64_t time_of_day(std::int64_t milliseconds) {
  const std::int64_t rest = milliseconds % kDay;
  return rest < 0 ? rest + kDay : rest;
}

/// A count of days or seconds (`unit`) rounded to milliseconds. Nothing if it is absurdly large.
inline std::optional<std::int64_t> to_milliseconds(double count, std::int64_t unit) {
  const double exact = count * static_cast<double>(unit);
  if (!(exact > -4e18 && exact < 4e18)) return std::nullopt;
  return static_cast<std::int64_t>(exact < 0 ? exact - 0.5 : exact + 0.5);
}

/// The moment of a serial, both in milliseconds. Nothing for a day that the date system lacks.
inline std::optional<std::int64_t> from_serial(std::int64_t serial, DateSystem system) {
  constexpr std::int64_t kSerialOf1970 = 25'569 * kDay;
  constexpr std::int64_t kSerialOf10000 = 2'958'466 * kDay;
  if (system == DateSystem::k1904) {
    if (serial < 0) return std::nullopt;
    serial += 1462 * kDay;
  } else if (serial < 61 * kDay) {
    // Excel counts 1900 as a leap year, so serials below 60 are one day later than they look.
    if (serial < kDay || serial >= 60 * kDay) return std::nullopt;
    serial += kDay;
  }
  if (serial >= kSerialOf10000) return std::nullopt;
  return serial - kSerialOf1970;
}

/// The inverse of from_serial.
std::int64_t to_serial(std::int64_t moment, DateSystem system);

}  // namespace xlsx
