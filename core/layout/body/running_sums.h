#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "core/layout/body/amounts.h"

namespace xlsx {

/// A sum with so many digits is hardly met by chance.
inline constexpr int kTellingDigits = 3;

/// How the amounts of a row compare with the sums of some rows. Columns that it leaves blank don't count.
struct SumMatch {
  std::uint64_t rows = 0;
  /// The columns in which it is the sum, other than 0: of any numbers, of two or more, and of three or more.
  std::size_t equal = 0;
  std::size_t of_two = 0;
  std::size_t of_three = 0;
  /// The columns of amounts in which it is not the sum. Rates, means and balances are none.
  std::size_t unequal = 0;
  std::size_t means = 0;
  /// The columns of rates in which its number does not follow from the others.
  std::size_t own_rates = 0;
  /// The significant digits of the sums of two or more that are exact. The more, the less likely is chance.
  int digits = 0;

  [[nodiscard]] bool is_everywhere() const { return equal > 0 && unequal == 0; }
};

/// The sums of a table's amounts from its top, as of each of the last few rows.
class RunningSums {
 public:
  struct Total {
    double sum = 0;
    /// Of the numbers other than 0.
    std::uint64_t count = 0;
  };
  /// One for each column.
  using Totals = std::vector<Total>;
  static constexpr std::uint64_t kRecentRows = 64;

  explicit RunningSums(const std::vector<AmountColumn>& columns);

  /// Adds a row. True if one of its amounts is near the sum of the run above it, or of all rows.
  bool add(const Row& row) {
    const Total* before = recent(count_);
    Total* after = &recent_[++count_ % kRecentRows * width_];
    const Cell* const cells = row.cells.data();
    const std::size_t size = row.cells.size();
    bool is_a_sum = false;
    for (Column& column : columns_) {
      // Its cell is where it was before or, if one more cell is blank, just left of that.
      const Cell* cell = cells + std::min<std::size_t>(column.position, size);
      if (column.position >= size || cell->column != column.column) [[unlikely]]
        cell = cell != cells && cell[-1].column == column.column ? cell - 1 : column.find_in(row);
      const double amount = cell != nullptr ? column.amount_of(cell->value) : 0;
      Total total = *before++;
      if (amount != 0) [[likely]] {
        const double off = total.sum - amount;
        if (std::min(std::abs(off), std::abs(off - column.before_run)) < kMostRounding * std::abs(amount))
            [[unlikely]]
          is_a_sum = true;
        total = {total.sum + amount, total.count + 1};
      }
      *after++ = total;
    }
    return is_a_sum;
  }
  /// Whether an amount of the last row is near the sum of the rows between `start` and it.
  [[nodiscard]] bool is_near_sum_since(std::span<const Total> start) const;
  /// Takes the last row out of the sums, and makes it the one that is compared. keep() undoes the first.
  void set_aside(const Row& row);
  void keep() { ++count_; }
  /// A run starts after the rows that count so far.
  void start_run();

  /// How many rows count.
  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// As they were when `count` rows counted, which must be recent.
  [[nodiscard]] std::span<const Total> totals_at(std::uint64_t count) const {
    return {recent(count), columns_.size()};
  }
  /// The amounts of the row that was set aside, and those of any row.
  [[nodiscard]] const Totals& amounts() const { return amounts_; }
  void add_to(Totals& totals, const Row& row) const;
  [[nodiscard]] bool has_amounts() const;
  /// Null if the column is not followed.
  [[nodiscard]] const AmountColumn* find(std::uint32_t column) const;

  /// Compares the row that was set aside with `end` less `start`, which may be empty. With `sign` -1, it is
  /// negated.
  [[nodiscard]] SumMatch compare(std::span<const Total> start, std::span<const Total> end, std::uint64_t rows,
                                 double sign = 1) const;
  /// Whether that row is larger than each recent row, in all its amounts.
  [[nodiscard]] bool exceeds_recent_rows() const;

 private:
  /// As a share of the sum.
  static constexpr double kMostRounding = 0.005;

  struct Column : AmountColumn {
    /// Where its cell was in a recent row.
    std::uint32_t position = 0;
    double before_run = 0;
    /// Whether the row that was set aside has an amount here, be it 0.
    bool is_filled = false;

    /// Null if the row lacks it.
    const Cell* find_in(const Row& row);
  };

  [[nodiscard]] const Total* recent(std::uint64_t count) const {
    return &recent_[count % kRecentRows * width_];
  }
  /// `summed` has a bit for each column in which the row is the sum.
  [[nodiscard]] bool is_rate_or_balance(std::size_t index, std::uint32_t summed) const;

  std::vector<Column> columns_;
  std::size_t width_;
  Totals recent_;
  std::uint64_t count_ = 0;
  Totals amounts_;
};

}  // namespace xlsx
