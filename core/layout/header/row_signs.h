#pragma once

#include <cstddef>

#include "core/layout/rows/row_shape.h"

// What the values of a row say about it, beside those of the rows below it.
// Rows are given by their position among those that a window has not yet handed out.

namespace xlsx {

/// How a row's cells compare with the columns below them. A cell can count in part.
struct Comparison {
  /// Labels over values, years over other numbers, dates over numbers.
  double contrasts = 0;
  /// Values over values like them, or over nothing.
  double agreements = 0;
  /// Values that name no column, whatever is below them.
  double figures = 0;
};
/// With the `count` rows after it.
Comparison compare_with_below(TopRows& rows, std::size_t index, std::size_t count);

/// Whether a row reads as the names of columns of values below it.
bool heads_values(TopRows& rows, std::size_t index);

/// Whether a row, which is not the first, holds the units of the columns that the row above it names.
bool is_units_row(TopRows& rows, std::size_t index);

/// Whether a row counts the columns, as `(1) (2) (3)` does, or `1 2 3` above records unlike it.
bool numbers_the_columns(TopRows& rows, std::size_t index);

}  // namespace xlsx
