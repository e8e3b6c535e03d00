#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/formula/gathering.h"
#include "core/model/cell_details.h"

namespace xlsx {

/// Finds the formulas of a row that gather other rows, and that do not repeat down their column.
class RowFormulas {
 public:
  struct Found {
    std::uint32_t column;
    Gathering gathering;
  };

  explicit RowFormulas(const FormulaTracker& tracker) : tracker_(tracker) {
    plain_shared_.fill(Formula::kNotShared);
  }

  /// Quick, and true of few records. Every row with formulas must be given to it.
  bool may_gather(const Row& row);
  /// All of them, whether they repeat or not.
  [[nodiscard]] std::vector<Found> all_in(const Row& row) const;
  /// Drops those of the row that was given last which the row above it has too, or the `next`.
  void drop_repeated(std::vector<Found>& found, const Row& row, const Row* next) const;

 private:
  struct Seen {
    std::uint32_t row = 0;
    std::vector<Found> found{};

    [[nodiscard]] bool repeats(const Found& other, std::uint32_t other_row) const;
  };

  bool may_gather(const Row& row, const Cell& cell);

  const FormulaTracker& tracker_;
  /// Some shared formulas that gather nothing, each at its index modulo the size.
  std::array<std::uint32_t, 256> plain_shared_{};
  /// The last two rows with formulas that gather.
  Seen last_;
  Seen before_last_;
};

}  // namespace xlsx
