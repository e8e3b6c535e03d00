#pragma once

#include <cstddef>
#include <optional>

#include "core/layout/header/header_matcher.h"
#include "core/layout/rows/row_shape.h"

// Finds one row of a header, from which header_band.h finds the others.
// Rows are given by their position among those that the grid has not yet handed out.

namespace xlsx {

/// How many filled rows at the top may hold the header.
inline constexpr std::size_t kHeaderDepth = 100;

/// The first row that has all the wanted headers, or else the most. Nothing if none has any.
std::optional<std::size_t> find_declared_header(Grid& grid, const HeaderMatcher& matcher);

/// The row that reads as the header of the block below it. Nothing if the sheet starts with data.
std::optional<std::size_t> guess_header(Grid& grid);

/// Whether a row reads as the names of columns of values below it.
bool heads_values(TopRows& rows, std::size_t index);

/// Whether a row, which is not the first, holds the units of the columns that the row above it names.
bool is_units_row(TopRows& rows, std::size_t index);

/// Two rows of two or more cells, or more than ten rows.
bool holds_a_table(Grid& grid);

}  // namespace xlsx
