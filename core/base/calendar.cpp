#include "core/base/calendar.h"

#include <date/date.h>

namespace xlsx {

std::int64_t midnight_or_one(int year, unsigned month, unsigned day) {
  if (year < 1 || year > 9999 || month > 12 || day > 31) return 1;
  const date::year_month_day civil{date::year(year), date::month(month), date::day(day)};
  return civil.ok() ? date::sys_days(civil).time_since_epoch().count() * kDay : 1;
}

CivilDate to_civil(std::int64_t milliseconds) {
  const auto days = static_cast<int>((milliseconds - time_of_day(milliseconds)) / kDay);
  const date::year_month_day day{date::sys_days(date::days(days))};
  return {static_cast<int>(day.year()), static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day())};
}

bool is_in_calendar(std::int64_t milliseconds) {
  return milliseconds >= -719'162 * kDay && milliseconds < 2'932'897 * kDay;
}

std::int64_t to_serial(std::int64_t moment, DateSystem system) {
  const std::int64_t serial = moment + 25'569 * kDay;
  if (system == DateSystem::k1904) return serial - 1462 * kDay;
  return serial < 61 * kDay ? serial - kDay : serial;
}

}  // namespace xlsx
