#include "core/layout/body/summed_columns.h"

#include <algorithm>
#include <cmath>

#include "core/layout/body/amounts.h"
#include "core/layout/rows/thresholds.h"

namespace xlsx {

namespace {

/// A year of days.
constexpr std::size_t kMostAddends = 366;
/// With fewer additions than this in all the rows together, a match may well be chance.
constexpr std::size_t kLeastAdditions = 4;

/// Never true of 0.
bool is_close_to(double sum, double number) {
  return std::abs(sum - number) < kFloatingError * std::abs(number);
}

/// A row's number in each column, or 0.
using Numbers = std::vector<double>;

Numbers numbers_of(const Row& row, std::span<const std::uint32_t> columns) {
  Numbers numbers(columns.size());
  for (const Cell& cell : row.cells) {
    const auto found = std::lower_bound(columns.begin(), columns.end(), cell.column);
    if (found != columns.end() && *found == cell.column)
      numbers[static_cast<std::size_t>(found - columns.begin())] = addend_of(cell.value);
  }
  return numbers;
}

enum class Side : bool { kBefore, kAfter };

/// Rows that have no number at `index` don't count.
bool adds_up_neighbours(const std::vector<Numbers>& rows, std::size_t index, Side side) {
  struct Run {
    const Numbers* row;
    double total = 0;
    std::size_t addends = 0;
  };
  std::vector<Run> runs;
  for (const Numbers& row : rows) {
    if (row[index] != 0) runs.push_back({&row});
  }
  if (runs.empty()) return false;
  const std::size_t neighbours = side == Side::kBefore ? index : rows[0].size() - index - 1;
  for (std::size_t distance = 1; distance <= std::min(neighbours, kMostAddends); ++distance) {
    bool is_the_sum = true;
    std::size_t additions = 0;
    for (Run& run : runs) {
      const double addend = (*run.row)[side == Side::kBefore ? index - distance : index + distance];
      run.total += addend;
      run.addends += addend != 0 ? 1 : 0;
      additions += run.addends > 1 ? run.addends - 1 : 0;
      is_the_sum = is_the_sum && is_close_to(run.total, (*run.row)[index]);
    }
    if (is_the_sum && additions >= kLeastAdditions) return true;
  }
  return false;
}

}  // namespace

std::vector<std::uint32_t> find_summed_columns(const RowQueue& rows, std::span<const std::uint32_t> columns) {
  std::vector<Numbers> numbers;
  numbers.reserve(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) numbers.push_back(numbers_of(rows.at(i), columns));
  std::vector<std::uint32_t> summed;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (adds_up_neighbours(numbers, i, Side::kBefore) || adds_up_neighbours(numbers, i, Side::kAfter))
      summed.push_back(columns[i]);
  }
  return summed;
}

}  // namespace xlsx
