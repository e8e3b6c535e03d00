#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/gathering.h"

namespace xlsx::calc {
namespace matrices {
namespace {

double product_at(std::span<const Grid> grids, std::size_t row, std::size_t column) {
  double product = 1;
  for (const Grid& grid : grids) {
    const Scalar value = Context::unless_error(grid.at(row, column));
    product *= value.is_number() ? value.number : 0;
  }
  return product;
}

double sum_of_products(Context& context, Matrices operands) {
  std::vector<Grid> grids;
  std::size_t distinct_rows = 1;
  for (const Operand& operand : operands) {
    Context::unless_error(operand.scalar);
    require(operand.ranges.size() <= 1 && !operand.is_omitted && !operand.scalar.is_text(),
            ErrorCode::kValue);
    const Grid grid = grids.emplace_back(context.grid_of(operand));
    require(grid.rows() == grids[0].rows() && grid.columns() == grids[0].columns(), ErrorCode::kValue);
    distinct_rows = std::max(distinct_rows, grid.distinct_rows());
  }
  double sum = 0;
  for (std::size_t row = 0; row < distinct_rows; ++row) {
    const auto repeats = static_cast<double>(row + 1 < distinct_rows ? 1 : grids[0].rows() - row);
    for (std::size_t column = 0; column < grids[0].columns(); ++column) {
      context.tick();
      sum += repeats * product_at(grids, row, column);
    }
  }
  return sum;
}

template <auto kTerm>
double sum_over_pairs(const Matrix& xs, const Matrix& ys) {
  const Pairs pairs(xs, ys);
  require(!pairs.first.empty(), ErrorCode::kDivision);
  return std::inner_product(pairs.first.begin(), pairs.first.end(), pairs.second.begin(), 0.0, std::plus(),
                            kTerm);
}

/// A copy to work on, in which every value is a number.
Array& numbers_in(Context& context, const Grid& grid) {
  grid.for_each_filled([](const Scalar& value, std::size_t, std::size_t) { Context::unless_error(value); });
  for (std::size_t i = 0; i < grid.size(); ++i) require(grid.at(i).is_number(), ErrorCode::kValue);
  Array& copy = context.new_array(grid.rows(), grid.columns());
  for (std::size_t i = 0; i < grid.size(); ++i) copy.values[i] = grid.at(i);
  return copy;
}

Operand multiply(Context& context, const Matrix& first, const Matrix& second) {
  const Array& left = numbers_in(context, first);
  const Array& right = numbers_in(context, second);
  require(left.columns == right.rows, ErrorCode::kValue);
  const Array& product = context.new_array(left.rows, right.columns);
  for (std::size_t row = 0; row < left.rows; ++row) {
    for (std::size_t column = 0; column < right.columns; ++column) {
      context.tick();
      double sum = 0;
      for (std::size_t i = 0; i < left.columns; ++i)
        sum += left.at(row, i).number * right.at(i, column).number;
      product.at(row, column) = sum;
    }
  }
  return product;
}

Array& identity(Context& context, std::size_t size) {
  Array& matrix = context.new_array(size, size);
  for (std::size_t i = 0; i < size * size; ++i) matrix.values[i] = i % (size + 1) == 0 ? 1.0 : 0.0;
  return matrix;
}

void swap_rows(const Array& matrix, std::size_t a, std::size_t b) {
  std::swap_ranges(&matrix.at(a, 0), &matrix.at(a, 0) + matrix.columns, &matrix.at(b, 0));
}

void subtract_row(const Array& matrix, std::size_t from, std::size_t row, double times) {
  for (std::size_t i = 0; i < matrix.columns; ++i)
    matrix.at(from, i).number -= times * matrix.at(row, i).number;
}

/// Gauss's elimination with partial pivoting.
struct Elimination {
  /// The matrix, made triangular.
  const Array& upper;
  /// The identity, after the same steps.
  const Array& steps;
  double determinant = 1;
  bool is_singular = false;

  Elimination(Context& context, const Grid& matrix)
      : upper(numbers_in(context, matrix)), steps(identity(context, std::min(upper.rows, upper.columns))) {
    require(upper.rows == upper.columns, ErrorCode::kValue);
    for (std::size_t k = 0; k < upper.rows && !is_singular; ++k) {
      raise_pivot(k);
      const double pivot = upper.at(k, k).number;
      determinant *= pivot;
      is_singular = pivot == 0;
      for (std::size_t row = k + 1; row < upper.rows && !is_singular; ++row) {
        context.tick();
        const double times = upper.at(row, k).number / pivot;
        subtract_row(upper, row, k, times);
        subtract_row(steps, row, k, times);
      }
    }
  }

  void raise_pivot(std::size_t k) {
    std::size_t best = k;
    for (std::size_t row = k + 1; row < upper.rows; ++row) {
      if (std::abs(upper.at(row, k).number) > std::abs(upper.at(best, k).number)) best = row;
    }
    if (best == k) return;
    swap_rows(upper, k, best);
    swap_rows(steps, k, best);
    determinant = -determinant;
  }
};

/// Whether a pivot is no more than what rounding has left of its column.
bool is_nearly_singular(const Grid& matrix, const Array& upper) {
  for (std::size_t k = 0; k < upper.rows; ++k) {
    double least = HUGE_VAL;
    for (std::size_t row = 0; row < upper.rows; ++row) {
      if (const double entry = std::abs(matrix.at(row, k).number); entry != 0) least = std::min(least, entry);
    }
    if (std::abs(upper.at(k, k).number) < 1e-13 * least) return true;
  }
  return false;
}

Operand invert(Context& context, const Matrix& matrix) {
  const Elimination done(context, matrix);
  require(!done.is_singular);
  if (is_nearly_singular(matrix, done.upper))
    throw Declined{"calls MINVERSE with a matrix so nearly singular that its inverse is rounding error"};
  const Array& inverse = done.steps;
  for (std::size_t k = inverse.rows; k-- > 0;) {
    for (std::size_t i = 0; i < inverse.columns; ++i) inverse.at(k, i).number /= done.upper.at(k, k).number;
    for (std::size_t row = 0; row < k; ++row) {
      context.tick();
      subtract_row(inverse, row, k, done.upper.at(row, k).number);
    }
  }
  // What has overflowed becomes an error.
  for (Scalar& value : std::span(inverse.values, matrix.size())) value = Scalar(value.number);
  return inverse;
}

Operand unit_matrix(Context& context, Whole size) {
  require(size > 0, ErrorCode::kValue);
  return identity(context, static_cast<std::size_t>(size));
}

constexpr std::array kFunctions{
    function<sum_of_products>("SUMPRODUCT"),
    function<sum_over_pairs<[](double x, double y) { return (x - y) * (x - y); }>>("SUMXMY2"),
    function<sum_over_pairs<[](double x, double y) { return x * x - y * y; }>>("SUMX2MY2"),
    function<sum_over_pairs<[](double x, double y) { return x * x + y * y; }>>("SUMX2PY2"),
    function<multiply>("MMULT"),
    function<invert>("MINVERSE"),
    function<[](Context& context, const Matrix& matrix) { return Elimination(context, matrix).determinant; }>(
        "MDETERM"),
    function<unit_matrix>("MUNIT"),
};

}  // namespace
}  // namespace matrices

std::span<const Function> matrix_functions() { return matrices::kFunctions; }

}  // namespace xlsx::calc
