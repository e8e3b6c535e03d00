#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/calendar.h"
#include "core/numfmt/format_code.h"
#include "core/numfmt/format_locale.h"

namespace xlsx {

/// A section that shows a date, a time or an elapsed time.
class DatePicture {
 public:
  /// `locale` must outlive it.
  DatePicture(const FormatSection& section, FormatLocale& locale, DateSystem system);

  /// Adds a serial. False if the date system has no such day.
  [[nodiscard]] bool append_serial(std::string& out, double serial) const;
  /// Adds milliseconds from 1970, which may lie before the first day of the date system.
  [[nodiscard]] bool append_moment(std::string& out, std::int64_t moment) const;
  /// Whether it shows the date in a calendar that is not supported. It then adds nothing.
  [[nodiscard]] bool lacks_calendar() const { return lacks_calendar_; }

 private:
  struct Reading {
    CivilDate date{};
    std::size_t weekday = 0;
    std::uint64_t time = 0;
    std::uint64_t elapsed = 0;
  };

  [[nodiscard]] bool append_milliseconds(std::string& out, std::int64_t serial) const;
  void append_reading(std::string& out, const Reading& reading) const;
  void append_year(std::string& out, const FormatToken& token, CivilDate date) const;
  void append_month(std::string& out, std::size_t width, unsigned month) const;
  void append_half_day(std::string& out, std::string_view spelling, bool is_afternoon) const;

  std::vector<FormatToken> tokens_;
  const Marks* marks_;
  /// Null if no field has a name.
  const CalendarNames* names_ = nullptr;
  DateSystem system_;
  /// The milliseconds that a time is rounded to. Larger fields are cut off, not rounded.
  std::int64_t precision_ = kSecond;
  bool has_half_day_;
  bool has_day_number_ = false;
  /// The calendar of `y`, and that of `e` and `g`.
  unsigned calendar_;
  unsigned era_calendar_ = 0;
  /// Whether the first year of a Japanese era is 元.
  bool names_first_year_;
  bool lacks_calendar_ = false;
};

}  // namespace xlsx
