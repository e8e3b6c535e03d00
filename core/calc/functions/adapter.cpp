#include "core/calc/functions/adapter.h"

namespace xlsx::calc {

Grid Arguments::next_grid(bool is_settled) {
  const Operand& operand = next();
  if (operand.ranges.size() > 1) refuse(ErrorCode::kValue);
  checked(operand.scalar);
  const Grid grid = context_.grid_of(operand);
  if (is_settled) context_.settle(grid);
  return grid;
}

std::span<const Operand> Arguments::settled_rest() {
  for (const Operand& operand : rest_) {
    for (const Range& range : operand.ranges) context_.settle(range);
  }
  return std::exchange(rest_, {});
}

}  // namespace xlsx::calc
