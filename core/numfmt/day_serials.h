#pragma once

#include <cstdint>
#include <optional>

#include "core/base/calendar.h"

namespace xlsx {

/// Excel's calendar of whole days. In the 1900 system, day 0 is 0 January and day 60 is 29 February 1900.
class DaySerials {
 public:
  explicit DaySerials(DateSystem system) : system_(system) {}

  /// That of 31 December 9999.
  [[nodiscard]] std::int64_t last() const { return system_ == DateSystem::k1900 ? 2'958'465 : 2'957'003; }
  /// The serial must be from 0 to last().
  [[nodiscard]] CivilDate date_of(std::int64_t serial) const;
  /// Sunday is 0.
  [[nodiscard]] int weekday_of(std::int64_t serial) const {
    return static_cast<int>((serial + (system_ == DateSystem::k1900 ? 6 : 5)) % 7);
  }
  /// A month outside 1 to 12 lies in another year. Nothing if the system lacks that year.
  [[nodiscard]] std::optional<std::int64_t> first_of_month(std::int64_t year, std::int64_t month) const;
  /// Nothing unless it is a day of this calendar.
  [[nodiscard]] std::optional<std::int64_t> serial_of(CivilDate date) const;

 private:
  DateSystem system_;
};

/// In the true calendar, whose February 1900 has 28.
unsigned days_in_month(int year, unsigned month);

}  // namespace xlsx
