#include "core/numfmt/day_serials.h"

namespace xlsx {

CivilDate DaySerials::date_of(std::int64_t serial) const {
  if (const auto moment = from_serial(serial * kDay, system_)) return to_civil(*moment);
  return serial == 0 ? CivilDate{1900, 1, 0} : CivilDate{1900, 2, 29};
}

std::optional<std::int64_t> DaySerials::first_of_month(std::int64_t year, std::int64_t month) const {
  const std::int64_t months = year * 12 + month - 1;
  if (months / 12 < date_of(0).year || months / 12 > 9999) return std::nullopt;
  const auto moment = from_civil({static_cast<int>(months / 12), static_cast<unsigned>(months % 12 + 1), 1});
  return to_serial(moment.value_or(0), system_) / kDay;
}

std::optional<std::int64_t> DaySerials::serial_of(CivilDate date) const {
  const auto first = first_of_month(date.year, date.month);
  if (!first || date.day < 1 || date.day > 31) return std::nullopt;
  const std::int64_t serial = *first + date.day - 1;
  return date_of(serial).month == date.month ? std::optional(serial) : std::nullopt;
}

unsigned days_in_month(int year, unsigned month) {
  unsigned days = 31;
  while (days > 28 && !from_civil({year, month, days})) --days;
  return days;
}

}  // namespace xlsx
