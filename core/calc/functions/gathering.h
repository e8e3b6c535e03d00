#pragma once

#include <span>
#include <vector>

#include "core/calc/context.h"

// How SUM and its like go through their arguments, whose ranges must be settled.

namespace xlsx::calc {

/// Calls `visit(value, is_direct)` for each value. One `is_direct` if it is an argument of its own, and only
/// then can it be blank. Those of ranges and arrays come along the rows.
template <typename Visit>
void for_each_value(Context& context, std::span<const Operand> operands, Visit visit) {
  const auto visit_cell = [&](const Scalar& value, std::size_t /*row*/, std::size_t /*column*/) {
    visit(value, false);
  };
  for (const Operand& operand : operands) {
    if (operand.is_scalar()) visit(operand.scalar, true);
    if (operand.array != nullptr) Grid(*operand.array).for_each_filled(visit_cell);
    for (const Range& range : operand.ranges) context.grid_of(range).for_each_filled(visit_cell);
  }
}

/// A direct value is made a number. Text and booleans in ranges and arrays are passed over. An error is a
/// Fault.
template <typename Visit>
void for_each_number(Context& context, std::span<const Operand> operands, Visit visit) {
  for_each_value(context, operands, [&](const Scalar& value, bool is_direct) {
    if (is_direct || value.is_number() || value.is_error()) visit(context.number(value));
  });
}

inline std::vector<double> numbers_of(Context& context, std::span<const Operand> operands) {
  std::vector<double> numbers;
  for_each_number(context, operands, [&](double number) { numbers.push_back(number); });
  return numbers;
}

}  // namespace xlsx::calc
