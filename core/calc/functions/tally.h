#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

#include "core/calc/context.h"

namespace xlsx::calc {

/// All that SUM, AVERAGE, MIN, MAX, COUNT and COUNTA need to know.
struct Tally {
  /// Of all numbers but the last, because Excel's last addition snaps to zero.
  double earlier_sum = 0;
  double last = 0;
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;
  std::size_t numbers = 0;
  std::size_t filled = 0;
  /// The first one.
  std::optional<ErrorCode> error;

  /// Takes a value of a range.
  void add(const Scalar& value);
  [[nodiscard]] double sum() const;
};

/// By the rules of for_each_number(). A range that grows from row to row, such as `$A$2:A9`, costs only its
/// new cells.
Tally tally_of(Context& context, std::span<const Operand> operands);

}  // namespace xlsx::calc
