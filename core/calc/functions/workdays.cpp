#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <vector>

#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/numfmt/day_serials.h"

namespace xlsx::calc {
namespace workdays {
namespace {

/// Monday is the first bit.
using Weekend = std::bitset<7>;

Weekend weekend_of(Context& context, const std::optional<Scalar>& given) {
  Weekend days;
  if (given && given->is_text()) {
    const std::string_view mask = given->text();
    require(mask.size() == days.size() && mask.find_first_not_of("01") == std::string_view::npos,
            ErrorCode::kValue);
    for (std::size_t day = 0; day < days.size(); ++day) days[day] = mask[day] == '1';
    return days;
  }
  const double code = given ? context.number(*given) : 1;
  require((code >= 1 && code < 8) || (code >= 11 && code < 18));
  const auto number = static_cast<std::size_t>(code);
  return number < 8 ? days.set((number + 4) % 7).set((number + 5) % 7) : days.set((number + 2) % 7);
}

class WorkCalendar {
 public:
  WorkCalendar(Context& context, Weekend weekend, const std::optional<Matrix>& holidays)
      : serials_(context.date_system()), weekend_(weekend) {
    if (!holidays) return;
    holidays->for_each_filled([&](const Scalar& value, std::size_t /*row*/, std::size_t /*column*/) {
      require(!value.is_boolean(), ErrorCode::kValue);
      if (const Whole day = day_of(context.number(value)); !is_weekend(day)) holidays_.push_back(day);
    });
    std::ranges::sort(holidays_);
    holidays_.erase(std::unique(holidays_.begin(), holidays_.end()), holidays_.end());
  }

  [[nodiscard]] Whole day_of(double serial) const {
    require(serial >= 0 && serial < static_cast<double>(serials_.last() + 1));
    return static_cast<Whole>(serial);
  }

  [[nodiscard]] Whole working_days_before(Whole day) const {
    Whole count = day / 7 * static_cast<Whole>(7 - weekend_.count());
    for (Whole rest = day / 7 * 7; rest < day; ++rest) count += is_weekend(rest) ? 0 : 1;
    return count - (std::ranges::lower_bound(holidays_, day) - holidays_.begin());
  }

  /// The working day that has so many before it.
  [[nodiscard]] Whole working_day(Whole number) const {
    require(number >= 0 && number < working_days_before(serials_.last() + 1));
    Whole low = 0;
    for (Whole high = serials_.last(); low < high;) {
      const Whole middle = (low + high) / 2;
      if (working_days_before(middle + 1) > number) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

 private:
  [[nodiscard]] bool is_weekend(Whole day) const {
    return weekend_[static_cast<std::size_t>(serials_.weekday_of(day) + 6) % 7];
  }

  DaySerials serials_;
  Weekend weekend_;
  /// In order, and only those that would be working days.
  std::vector<Whole> holidays_;
};

Whole days_between(Context& context, Lone<double> start, Lone<double> end,
                   const std::optional<Scalar>& weekend, const std::optional<Matrix>& holidays) {
  const WorkCalendar calendar(context, weekend_of(context, weekend), holidays);
  const Whole from = calendar.day_of(start);
  const Whole to = calendar.day_of(end);
  const Whole count =
      calendar.working_days_before(std::max(from, to) + 1) - calendar.working_days_before(std::min(from, to));
  return from <= to ? count : -count;
}

Whole day_after(Context& context, Lone<double> start, Lone<double> count,
                const std::optional<Scalar>& weekend, const std::optional<Matrix>& holidays) {
  const Weekend days_off = weekend_of(context, weekend);
  require(!days_off.all(), ErrorCode::kValue);
  const WorkCalendar calendar(context, days_off, holidays);
  const Whole from = calendar.day_of(start);
  require(std::abs(count) < 1e7);
  const auto days = static_cast<Whole>(count);
  if (count < static_cast<double>(days))
    throw Declined{"goes back by a fraction of a working day, which Excel may round either way"};
  if (days == 0) return from;
  return calendar.working_day(days > 0 ? calendar.working_days_before(from + 1) + days - 1
                                       : calendar.working_days_before(from) + days);
}

template <auto kWithWeekend>
Whole with_usual_weekend(Context& context, Lone<double> start, Lone<double> second,
                         const std::optional<Matrix>& holidays) {
  return kWithWeekend(context, start, second, std::nullopt, holidays);
}

constexpr std::array kFunctions{
    function<with_usual_weekend<days_between>>("NETWORKDAYS"),
    function<days_between>("NETWORKDAYS.INTL"),
    function<with_usual_weekend<day_after>>("WORKDAY"),
    function<day_after>("WORKDAY.INTL"),
};

}  // namespace
}  // namespace workdays

std::span<const Function> workday_functions() { return workdays::kFunctions; }

}  // namespace xlsx::calc
