#pragma once

#include <numeric>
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

/// The numbers of one range or array.
inline std::vector<double> numbers_of(Context& context, const Grid& grid) {
  std::vector<double> numbers;
  grid.for_each_filled([&](const Scalar& value, std::size_t /*row*/, std::size_t /*column*/) {
    if (value.is_number() || value.is_error()) numbers.push_back(context.number(value));
  });
  return numbers;
}

/// The values of two grids of one size, at the positions where both have a number.
struct Pairs {
  std::vector<double> first;
  std::vector<double> second;

  Pairs(const Grid& a, const Grid& b) {
    require(a.size() == b.size(), ErrorCode::kNotAvailable);
    a.for_each_filled([&](const Scalar& value, std::size_t row, std::size_t column) {
      Context::unless_error(value);
      const Scalar other = Context::unless_error(b.at(row * a.columns() + column));
      if (!value.is_number() || !other.is_number()) return;
      first.push_back(value.number);
      second.push_back(other.number);
    });
    b.for_each_filled([](const Scalar& value, std::size_t, std::size_t) { Context::unless_error(value); });
  }
};

inline double divide(double dividend, double divisor) {
  require(divisor != 0, ErrorCode::kDivision);
  return dividend / divisor;
}

/// With no numbers, it is #DIV/0!.
struct Moments {
  double count;
  double mean;
  /// The sum of the squares of the deviations from the mean.
  double squares = 0;

  explicit Moments(std::span<const double> numbers)
      : count(static_cast<double>(numbers.size())),
        mean(divide(std::accumulate(numbers.begin(), numbers.end(), 0.0), count)) {
    for (const double number : numbers) squares += (number - mean) * (number - mean);
  }
  [[nodiscard]] double sample_variance() const { return divide(squares, count - 1); }
};

}  // namespace xlsx::calc
