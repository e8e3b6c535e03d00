#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "core/calc/arithmetic.h"
#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/gathering.h"

// The statistics that go by the order of numbers, and by how often they occur.

namespace xlsx::calc {
namespace ranks {
namespace {

using Numbers = std::vector<double>;
using Sorted = std::shared_ptr<const Numbers>;

Sorted sort_numbers(Context& context, std::span<const Operand> operands) {
  Numbers numbers = numbers_of(context, operands);
  context.tick(numbers.size());
  std::ranges::sort(numbers);
  return std::make_shared<const Numbers>(std::move(numbers));
}

/// The sorted numbers of the last few ranges of a column.
class SortedRanges final : public ColumnMemo {
 public:
  static constexpr Use kUse = kSortedNumbers;

  explicit SortedRanges(Resources& resources) : memory_(resources, "the sorted numbers of formulas") {}

  Sorted of(Context& context, const Operand& column) {
    constexpr std::size_t kMostRanges = 4;
    const std::pair rows(column.ranges[0].area.top, column.ranges[0].area.bottom);
    if (const auto found = sorted_.find(rows); found != sorted_.end()) return found->second;
    if (sorted_.size() == kMostRanges) {
      sorted_.clear();
      memory_.clear();
    }
    const Sorted numbers = sort_numbers(context, {&column, 1});
    memory_.add(numbers->size() * sizeof(double));
    return sorted_[rows] = numbers;
  }

 private:
  std::map<std::pair<std::uint32_t, std::uint32_t>, Sorted> sorted_;
  Reservation memory_;
};

Sorted sorted(Context& context, const Operand& values) {
  constexpr std::size_t kFewRows = 32;
  for (const Range& range : values.ranges) context.settled(context.grid_of(range));
  if (values.ranges.size() == 1 && values.ranges[0].columns() == 1 && values.ranges[0].rows() > kFewRows) {
    CellColumn* column = context.book().sheet(values.ranges[0].sheet).column(values.ranges[0].area.left);
    if (column != nullptr) return column->memo<SortedRanges>(context.resources()).of(context, values);
  }
  return sort_numbers(context, {&values, 1});
}

double count_of(const Numbers& numbers) { return static_cast<double>(numbers.size()); }

double count_below(const Numbers& numbers, double limit) {
  return static_cast<double>(std::ranges::lower_bound(numbers, limit) - numbers.begin());
}

double count_up_to(const Numbers& numbers, double limit) {
  return static_cast<double>(std::ranges::upper_bound(numbers, limit) - numbers.begin());
}

/// The first number is at 0. A fraction lies between two of them.
double at_position(const Numbers& numbers, double position) {
  position = snap_to_half(position + 1) - 1;
  require(position >= 0 && position <= count_of(numbers) - 1);
  const auto index = static_cast<std::size_t>(position);
  const double fraction = position - std::floor(position);
  return fraction == 0 ? numbers[index] : numbers[index] + fraction * (numbers[index + 1] - numbers[index]);
}

double median(Context& context, Operands values) {
  const Sorted numbers = values.size() == 1 ? sorted(context, values[0]) : sort_numbers(context, values);
  require(!numbers->empty());
  return ((*numbers)[(numbers->size() - 1) / 2] + (*numbers)[numbers->size() / 2]) / 2;
}

template <bool kIsLargest>
double kth(Context& context, const Operand& values, double k) {
  const Sorted numbers = sorted(context, values);
  require(k >= 1 && k <= count_of(*numbers));
  return at_position(*numbers, std::floor(kIsLargest ? count_of(*numbers) - k : k - 1));
}

enum class Ends : std::uint8_t { kIncluded, kExcluded };

template <Ends kEnds>
double percentile(Context& context, const Operand& values, double share) {
  const Sorted numbers = sorted(context, values);
  require(share >= 0 && share <= 1);
  const double count = count_of(*numbers);
  return at_position(*numbers, kEnds == Ends::kIncluded ? share * (count - 1) : share * (count + 1) - 1);
}

template <Ends kEnds>
double quartile(Context& context, const Operand& values, double quarter) {
  return percentile<kEnds>(context, values, std::floor(quarter) / 4);
}

template <Ends kEnds>
double percent_rank(Context& context, const Operand& values, double number, std::optional<Whole> places) {
  const Sorted kept = sorted(context, values);
  const Numbers& numbers = *kept;
  require(places.value_or(3) >= 1);
  require(!numbers.empty() && number >= numbers.front() && number <= numbers.back(),
          ErrorCode::kNotAvailable);
  if (numbers.size() == 1) return 1;
  double position = count_below(numbers, number);
  if (const auto next = static_cast<std::size_t>(position); numbers[next] != number)
    position += (number - numbers[next - 1]) / (numbers[next] - numbers[next - 1]) - 1;
  const double count = count_of(numbers);
  const double share = kEnds == Ends::kIncluded ? position / (count - 1) : (position + 1) / (count + 1);
  const double scale = std::pow(10.0, static_cast<double>(std::min<Whole>(places.value_or(3), 300)));
  return std::floor(snap_to_half(share * scale)) / scale;
}

template <bool kAveragesTies>
double rank(Context& context, double number, const Operand& values, Optional<bool, false> is_ascending) {
  Context::unless_error(values.scalar);
  require(values.is_reference() || context.book().workbook() == nullptr, ErrorCode::kValue);
  const Sorted numbers = sorted(context, values);
  const double below = count_below(*numbers, number);
  const double ties = count_up_to(*numbers, number) - below;
  require(ties > 0, ErrorCode::kNotAvailable);
  return (is_ascending ? below : count_of(*numbers) - below - ties) + (kAveragesTies ? (ties + 1) / 2 : 1);
}

double trimmed_mean(Context& context, const Operand& values, double share) {
  const Sorted numbers = sorted(context, values);
  require(share >= 0 && share < 1 && !numbers->empty());
  const auto cut = static_cast<std::size_t>(snap_to_half(count_of(*numbers) * share / 2));
  return Moments(std::span(*numbers).subspan(cut, numbers->size() - 2 * cut)).mean;
}

/// In the order in which they first occur.
Numbers modes_of(Context& context, Matrices values) {
  for (const Operand& operand : values)
    require(!operand.scalar.is_text() && !operand.scalar.is_boolean(), ErrorCode::kValue);
  const Numbers numbers = numbers_of(context, values);
  std::unordered_map<double, std::size_t> counts;
  std::size_t most = 0;
  for (const double number : numbers) most = std::max(most, ++counts[number]);
  require(most > 1, ErrorCode::kNotAvailable);
  Numbers modes;
  for (const double number : numbers) {
    if (std::exchange(counts[number], 0) == most) modes.push_back(number);
  }
  return modes;
}

double mode(Context& context, Matrices values) { return modes_of(context, values)[0]; }

Operand all_modes(Context& context, Matrices values) {
  const Numbers modes = modes_of(context, values);
  const Array& column = context.new_array(modes.size(), 1);
  std::ranges::copy(modes, column.values);
  return column;
}

/// Of equal limits, the first gets the count.
Operand frequency(Context& context, const Matrix& values, const Matrix& bins) {
  const Numbers numbers = numbers_of(context, values);
  Numbers limits = numbers_of(context, bins);
  if (limits.empty()) limits.push_back(0);
  std::map<double, std::size_t> rows;
  for (std::size_t row = 0; row < limits.size(); ++row) rows.emplace(limits[row], row);
  const Array& counts = context.new_array(limits.size() + 1, 1);
  std::fill_n(counts.values, counts.rows, Scalar(0.0));
  for (const double number : numbers) {
    const auto bin = rows.lower_bound(number);
    ++counts.values[bin != rows.end() ? bin->second : limits.size()].number;
  }
  return counts;
}

constexpr std::array kFunctions{
    function<median>("MEDIAN"),
    function<kth<true>>("LARGE", kReadsWholeRanges),
    function<kth<false>>("SMALL", kReadsWholeRanges),
    function<percentile<Ends::kIncluded>>("PERCENTILE", kReadsWholeRanges),
    function<percentile<Ends::kIncluded>>("PERCENTILE.INC", kReadsWholeRanges),
    function<percentile<Ends::kExcluded>>("PERCENTILE.EXC", kReadsWholeRanges),
    function<quartile<Ends::kIncluded>>("QUARTILE", kReadsWholeRanges),
    function<quartile<Ends::kIncluded>>("QUARTILE.INC", kReadsWholeRanges),
    function<quartile<Ends::kExcluded>>("QUARTILE.EXC", kReadsWholeRanges),
    function<percent_rank<Ends::kIncluded>>("PERCENTRANK"),
    function<percent_rank<Ends::kIncluded>>("PERCENTRANK.INC"),
    function<percent_rank<Ends::kExcluded>>("PERCENTRANK.EXC"),
    function<rank<false>>("RANK"),
    function<rank<false>>("RANK.EQ"),
    function<rank<true>>("RANK.AVG"),
    function<trimmed_mean>("TRIMMEAN", kReadsWholeRanges),
    function<mode>("MODE"),
    function<mode>("MODE.SNGL"),
    function<all_modes>("MODE.MULT"),
    function<frequency>("FREQUENCY"),
};

}  // namespace
}  // namespace ranks

std::span<const Function> rank_functions() { return ranks::kFunctions; }

}  // namespace xlsx::calc
