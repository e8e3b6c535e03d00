#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/numfmt/day_serials.h"

namespace xlsx::calc {
namespace dates {
namespace {

constexpr Whole kSecondsInDay = 86'400;
/// DATE and TIME hold their arguments in 16 bits.
constexpr Whole kLargestField = 32'767;

DaySerials serials(const Context& context) { return DaySerials(context.date_system()); }

Whole whole_day(const Context& context, double serial) {
  require(serial >= 0 && serial < static_cast<double>(serials(context).last() + 1));
  return static_cast<Whole>(serial);
}

/// The fields of a moment are those of its nearest second.
Whole in_seconds(const Context& context, double serial) {
  const Whole day = whole_day(context, serial);
  return day * kSecondsInDay + std::llround((serial - static_cast<double>(day)) * kSecondsInDay);
}

Whole shown_day(const Context& context, double serial) {
  const Whole day = in_seconds(context, serial) / kSecondsInDay;
  require(day <= serials(context).last());
  return day;
}

CivilDate shown_date(const Context& context, double serial) {
  return serials(context).date_of(shown_day(context, serial));
}

Whole first_of_month(const Context& context, Whole year, Whole month) {
  const std::optional<Whole> first = serials(context).first_of_month(year, month);
  if (!first) throw Fault{ErrorCode::kNumber};
  return *first;
}

Whole date(Context& context, double year, double month, double day) {
  require(year >= 0 && year < 10'000 && std::abs(month) < kLargestField);
  // A hair below a whole number counts as that number.
  const auto whole = [](double field) { return static_cast<Whole>(std::floor(field + 1e-9)); };
  const Whole days = day >= -kLargestField - 1 && day <= kLargestField ? whole(day) : kLargestField;
  const Whole serial =
      first_of_month(context, whole(year) + (whole(year) < 1900 ? 1900 : 0), whole(month)) + days - 1;
  return whole_day(context, static_cast<double>(serial));
}

double time(Whole hours, Whole minutes, Whole seconds) {
  for (const Whole field : {hours, minutes, seconds})
    require(field >= -kLargestField - 1 && field <= kLargestField);
  const Whole total = hours * 3600 + minutes * 60 + seconds;
  require(total >= 0);
  return static_cast<double>(total % kSecondsInDay) / kSecondsInDay;
}

Whole year(Context& context, double serial) { return shown_date(context, serial).year; }
Whole month(Context& context, double serial) { return shown_date(context, serial).month; }
Whole day(Context& context, double serial) { return shown_date(context, serial).day; }
Whole hour(Context& context, double serial) { return in_seconds(context, serial) / 3600 % 24; }
Whole minute(Context& context, double serial) { return in_seconds(context, serial) / 60 % 60; }
Whole second(Context& context, double serial) { return in_seconds(context, serial) % 60; }

double now(Context& context) {
  return static_cast<double>(to_serial(context.options().now(), context.date_system())) / kDay;
}
double today(Context& context) { return std::floor(now(context)); }

TypedMoment moment_of(Context& context, const Scalar& text) {
  const auto moment = text.is_text() ? context.spelling().read_moment(text.text()) : std::nullopt;
  if (!moment) throw Fault{ErrorCode::kValue};
  return *moment;
}

Whole date_value(Context& context, Scalar text) {
  const TypedMoment moment = moment_of(context, text);
  return moment.day.value_or(0) + static_cast<Whole>(moment.time);
}

double time_value(Context& context, Scalar text) { return std::fmod(moment_of(context, text).time, 1); }

/// The same day some months on, or that month's last.
Whole months_on(const Context& context, const CivilDate& start, Whole months) {
  const Whole first = first_of_month(context, start.year, start.month + months);
  const CivilDate reached = serials(context).date_of(first);
  return first + std::min(start.day, days_in_month(reached.year, reached.month)) - 1;
}

Whole same_day(Context& context, Lone<double> start, Lone<Whole> months) {
  return months_on(context, serials(context).date_of(whole_day(context, start)), months);
}

Whole end_of_month(Context& context, Lone<double> start, Lone<Whole> months) {
  const CivilDate from = serials(context).date_of(whole_day(context, start));
  return months_on(context, {from.year, from.month, 31}, months);
}

/// How many days of its week lie before a day, where `type` says when a week starts.
Whole days_into_week(const Context& context, Whole serial, Whole type) {
  require(type == 1 || type == 2 || (type >= 11 && type <= 17));
  const Whole first = type < 11 ? type - 1 : type - 10;
  return (serials(context).weekday_of(serial) + 7 - first) % 7;
}

Whole weekday(Context& context, double serial, Optional<Whole, 1> type) {
  const Whole shown = shown_day(context, serial);
  return type == 3 ? days_into_week(context, shown, 2) : days_into_week(context, shown, type) + 1;
}

Whole iso_week(Context& context, double serial) {
  const Whole own = whole_day(context, serial);
  const Whole thursday = own - days_into_week(context, own, 2) + 3;
  if (thursday < 0) return context.date_system() == DateSystem::k1900 ? 52 : 53;
  return (thursday - first_of_month(context, serials(context).date_of(thursday).year, 1)) / 7 + 1;
}

Whole week(Context& context, Lone<double> serial, const std::optional<Lone<Whole>>& given_type) {
  const Whole type = given_type ? given_type->value : 1;
  if (type == 21) return iso_week(context, serial);
  const Whole own = whole_day(context, serial);
  const Whole new_year = first_of_month(context, serials(context).date_of(own).year, 1);
  return (own - new_year + days_into_week(context, new_year, type) + 7) / 7;
}

Whole days(Context& context, double end, double start) {
  return whole_day(context, end) - whole_day(context, start);
}

/// The days past whole years. Excel counts them in the calendar of the start's year.
Whole days_past_years(const Context& context, const CivilDate& from, Whole end) {
  const auto counted_from = [&](Whole shift) {
    const CivilDate to = serials(context).date_of(end - shift);
    const Whole start = first_of_month(context, from.year, from.month) + from.day - 1 - shift;
    const Whole same_year = first_of_month(context, from.year, to.month) + to.day - 1;
    return (same_year >= start ? same_year : first_of_month(context, from.year + 1, to.month) + to.day - 1) -
           start;
  };
  const Whole count = counted_from(0);
  if (count != counted_from(std::max<Whole>(from.day, 1) - 1))
    throw Declined{"calls DATEDIF with \"YD\" beside a leap day, where Excel's count is erratic"};
  return count;
}

Whole difference(Context& context, double start, double end, std::string_view given_unit) {
  const Whole first = whole_day(context, start);
  const Whole last = whole_day(context, end);
  require(first <= last);
  const CivilDate from = serials(context).date_of(first);
  const CivilDate to = serials(context).date_of(last);
  const Whole months = Whole{to.year - from.year} * 12 + to.month - from.month - (to.day < from.day ? 1 : 0);
  const std::string unit = lower_ascii(given_unit);
  if (unit == "d") return last - first;
  if (unit == "m") return months;
  if (unit == "y") return months / 12;
  if (unit == "ym") return months % 12;
  if (unit == "md") return last - (first_of_month(context, from.year, from.month + months) + from.day - 1);
  require(unit == "yd");
  return days_past_years(context, from, last);
}

bool ends_february(const CivilDate& own) { return own.month == 2 && own.day >= days_in_month(own.year, 2); }
bool is_leap(int own_year) { return days_in_month(own_year, 2) == 29; }

Whole in_months_of_30(const CivilDate& from, const CivilDate& to) {
  return Whole{to.year - from.year} * 360 + (Whole{to.month} - from.month) * 30 + to.day - from.day;
}

Whole days_360(Context& context, double start, double end, Optional<bool, false> is_european) {
  CivilDate from = shown_date(context, start);
  CivilDate to = shown_date(context, end);
  if (from.day == 31 || (!is_european && ends_february(from))) from.day = 30;
  if (to.day == 31 && (is_european || from.day == 30)) to.day = 30;
  return in_months_of_30(from, to);
}

/// The rule of the NASD, which is not quite that of DAYS360.
Whole nasd_days(CivilDate from, CivilDate to) {
  if ((to.day == 31 && from.day >= 30) || (ends_february(from) && ends_february(to))) to.day = 30;
  if (from.day == 31 || ends_february(from)) from.day = 30;
  return in_months_of_30(from, to);
}

/// Within a year it is 366 if a leap day is touched, and beyond that the mean of the years.
double actual_year_length(const CivilDate& from, const CivilDate& to) {
  const auto place = [](const CivilDate& own) { return own.month * 100 + own.day; };
  if (to.year == from.year + 1 && place(to) <= place(from))
    return (is_leap(from.year) && place(from) <= 229) || (is_leap(to.year) && place(to) >= 229) ? 366 : 365;
  const auto leap_years_to = [](int last) { return last / 4 - last / 100 + last / 400; };
  return 365 + static_cast<double>(leap_years_to(to.year) - leap_years_to(from.year - 1)) /
                   (to.year - from.year + 1);
}

double year_fraction(Context& context, Lone<double> start, Lone<double> end,
                     const std::optional<Lone<double>>& given_basis) {
  const double basis = given_basis ? given_basis->value : 0;
  require(basis >= 0 && basis < 5);
  const Whole first = whole_day(context, std::min(start.value, end.value));
  const Whole last = whole_day(context, std::max(start.value, end.value));
  const CivilDate from = serials(context).date_of(first);
  const CivilDate to = serials(context).date_of(last);
  const auto actual = static_cast<double>(last - first);
  switch (static_cast<int>(basis)) {
    case 0: return static_cast<double>(nasd_days(from, to)) / 360;
    case 1: return actual / actual_year_length(from, to);
    case 2: return actual / 360;
    case 3: return actual / 365;
    default:
      return static_cast<double>(
                 days_360(context, static_cast<double>(first), static_cast<double>(last), {{true}})) /
             360;
  }
}

constexpr std::array kFunctions{
    function<date>("DATE"),
    function<time>("TIME"),
    function<year>("YEAR"),
    function<month>("MONTH"),
    function<day>("DAY"),
    function<hour>("HOUR"),
    function<minute>("MINUTE"),
    function<second>("SECOND"),
    function<now>("NOW"),
    function<today>("TODAY"),
    function<date_value>("DATEVALUE"),
    function<time_value>("TIMEVALUE"),
    function<same_day>("EDATE"),
    function<end_of_month>("EOMONTH"),
    function<weekday>("WEEKDAY"),
    function<week>("WEEKNUM"),
    function<iso_week>("ISOWEEKNUM"),
    function<days>("DAYS"),
    function<difference>("DATEDIF"),
    function<days_360>("DAYS360"),
    function<year_fraction>("YEARFRAC"),
};

}  // namespace
}  // namespace dates

std::span<const Function> date_functions() { return dates::kFunctions; }

}  // namespace xlsx::calc
