#pragma once

#include <cstdint>
#include <vector>

#include "core/layout/header/header.h"
#include "core/layout/rows/table_shape.h"

namespace xlsx {

/// Finds the tables that stand side by side in what was read as one.
class SideBySide {
 public:
  /// Whether an empty column lies between those that the header and the first records fill.
  static bool is_possible(const Header& header, const TableShape& shape);

  /// Takes each data row, in order.
  void add(const Row& row);
  /// The first column of each table but the first.
  [[nodiscard]] std::vector<std::uint32_t> find_starts(const Header& header) const;

 private:
  /// A column, or a block of adjoining ones. Rows count among those that were added, from 1.
  struct Extent {
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    std::uint32_t first_row = 0;
    std::uint32_t last_row = 0;
    std::uint32_t cells = 0;
    std::uint32_t numbers = 0;

    void take_in(const Extent& next);
  };

  [[nodiscard]] std::vector<Extent> find_blocks(const Header& header) const;
  static bool is_own_table(const Extent& block, const Extent& before, const Header& header);

  /// By the column's number.
  std::vector<Extent> columns_;
  std::uint32_t row_count_ = 0;
};

}  // namespace xlsx
