#include "core/layout/body/running_sums.h"

namespace xlsx {

RunningSums::RunningSums(const TableShape& shape) {
  // Keys and codes tend to stand on the left, and amounts on the right.
  constexpr std::ptrdiff_t kFromEachSide = 3;
  for (const TableShape::Column& column : shape.columns()) {
    if (column.holds_values() && column.numbers > 0) sums_.push_back({column.column});
  }
  if (std::ssize(sums_) > 2 * kFromEachSide)
    sums_.erase(sums_.begin() + kFromEachSide, sums_.end() - kFromEachSide);
}

bool RunningSums::Sum::find_in(const Row& row) {
  last = 0;
  if (row.cells.empty()) return false;
  // Its cell is near where it was in the row before.
  position = std::min(position, static_cast<std::uint32_t>(row.cells.size() - 1));
  while (position > 0 && row.cells[position].column > column) --position;
  while (position + 1 < row.cells.size() && row.cells[position].column < column) ++position;
  return row.cells[position].column == column;
}

RunningSums::Match RunningSums::match() const {
  Match match;
  std::size_t numbers = 0;
  std::size_t equal = 0;
  for (const Sum& sum : sums_) {
    if (sum.last == 0) continue;
    ++numbers;
    Total above = sum.before_last();
    if (!is_close_to(above.total, sum.last))
      above = {above.total + sum.earlier_runs.total, above.count + sum.earlier_runs.count};
    if (!is_close_to(above.total, sum.last)) continue;
    ++equal;
    match.of_two += above.count >= 2 ? 1 : 0;
    match.of_three += above.count >= 3 ? 1 : 0;
  }
  match.is_everywhere = equal > 0 && equal == numbers;
  return match;
}

void RunningSums::close_run() {
  for (Sum& sum : sums_) {
    const Total run = sum.before_last();
    sum.earlier_runs = {sum.earlier_runs.total + run.total, sum.earlier_runs.count + run.count};
    sum.run = {};
    sum.last = 0;
  }
}

}  // namespace xlsx
