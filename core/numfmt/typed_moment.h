#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/numfmt/day_serials.h"

namespace xlsx {

struct TypedMoment {
  /// The serial of its date, if it has one.
  std::optional<std::int64_t> day;
  /// In days. `36:00` is more than one.
  double time = 0;
};

/// What Excel makes of a date, a time or both when they are typed.
class TypedMomentReader {
 public:
  /// `locale` is a checked tag, or empty for the United States. `now` is asked only for a date with no year.
  TypedMomentReader(std::string_view locale, DateSystem system, std::function<std::int64_t()> now);

  [[nodiscard]] std::optional<TypedMoment> read(std::string_view text) const;

 private:
  enum class Order : std::uint8_t { kMonthFirst, kDayFirst, kYearFirst };

  /// A number, or the name of a month.
  struct Part {
    unsigned value = 0;
    /// 0 for a name.
    std::size_t digits = 0;
    bool follows_comma = false;
    bool follows_separator = false;
  };

  [[nodiscard]] std::optional<double> read_time(std::string_view text) const;
  [[nodiscard]] std::optional<std::int64_t> read_date(std::string_view text) const;
  bool take_part(std::string_view& text, Part& part) const;
  void take_gap(std::string_view& text, bool follows_name, Part& next) const;
  [[nodiscard]] unsigned month_named(std::string_view word) const;
  [[nodiscard]] std::optional<std::int64_t> date_of_two(const Part& first, const Part& second) const;
  [[nodiscard]] std::optional<std::int64_t> date_of_three(const std::array<Part, 3>& parts) const;
  [[nodiscard]] std::optional<std::int64_t> date_of(const Part& year, const Part& month,
                                                    const Part& day) const;

  DaySerials serials_;
  std::function<std::int64_t()> now_;
  Order order_ = Order::kMonthFirst;
  bool has_dotted_dates_ = false;
  std::string decimal_mark_ = ".";
  /// Each form of each month's name, folded. The months repeat.
  std::array<std::string, 36> month_names_;
};

}  // namespace xlsx
