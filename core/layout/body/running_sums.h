#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "core/layout/rows/table_shape.h"

namespace xlsx {

/// What a value adds to a sum.
inline double addend_of(const Value& value) {
  if (value.kind == Kind::kReal) return value.real;
  return value.kind == Kind::kInteger ? static_cast<double>(value.integer) : 0;
}

/// Never true of 0.
inline bool is_close_to(double sum, double number) {
  return std::abs(sum - number) < 1e-9 * std::abs(number);
}

/// The sums of a table's numbers since its last label or subtotal, to tell a row that adds them up.
/// Every row pays for this, so it follows only a few columns.
class RunningSums {
 public:
  /// How a row compares with the rows above it. Columns that add up to zero don't count.
  struct Match {
    /// The columns in which it is the sum of two or more numbers, and of three or more.
    std::size_t of_two = 0;
    std::size_t of_three = 0;
    /// Whether it is the sum wherever it has a number.
    bool is_everywhere = false;
  };

  explicit RunningSums(const TableShape& shape);

  /// Adds a row. True if one of its numbers equals the sum before it.
  bool add(const Row& row) {
    bool is_a_sum = false;
    for (Sum& sum : sums_) {
      if (sum.position >= row.cells.size() || row.cells[sum.position].column != sum.column) [[unlikely]] {
        if (!sum.find_in(row)) continue;
      }
      sum.last = addend_of(row.cells[sum.position].value);
      is_a_sum |= is_close_to(sum.run.total, sum.last);
      sum.run.total += sum.last;
      sum.run.count += sum.last != 0 ? 1 : 0;
    }
    return is_a_sum;
  }
  /// For the row that was added last, against the run above it or against all runs.
  [[nodiscard]] Match match() const;
  /// Starts a new run. The row that was added last is no part of any.
  void close_run();

 private:
  struct Total {
    double total = 0;
    std::uint32_t count = 0;
  };
  struct Sum {
    std::uint32_t column;
    /// Where its cell was in the last row that had one.
    std::uint32_t position = 0;
    double last = 0;
    Total run{};
    Total earlier_runs{};

    bool find_in(const Row& row);
    [[nodiscard]] Total before_last() const { return {run.total - last, run.count - (last != 0 ? 1 : 0)}; }
  };

  std::vector<Sum> sums_;
};

}  // namespace xlsx
