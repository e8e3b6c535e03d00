#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/layout/header/author_marks.h"
#include "core/layout/header/header_matcher.h"
#include "core/layout/header/row_signs.h"

// Finds one row of a header, from which header_band.h finds the others.
// Rows are given by their position among those that the grid has not yet handed out.

namespace xlsx {

/// How many filled rows at the top may hold a declared header.
inline constexpr std::size_t kDeclaredDepth = 100;

/// The first row that has all the wanted headers, or else the most. Nothing if none has any.
std::optional<std::size_t> find_declared_header(Grid& grid, const HeaderMatcher& matcher);

/// One of the tables that lie one above another.
struct StackedTable {
  /// With its titles.
  std::size_t first = 0;
  /// Nothing if it starts with a record.
  std::optional<std::size_t> header{};
  /// The other choices for `header`, best first, and how many of them are close to it.
  std::vector<std::optional<std::size_t>> other_headers{};
  std::size_t close_count = 0;
  /// Whether its header has names over values, or a look of its own.
  bool has_sure_header = false;
  /// How far the author has marked it, from 0 to 1.
  double marked = 0;
};

/// The table at `first`, which must be a row, with its header above `end`.
StackedTable guess_table(TopRows& rows, const AuthorMarks& marks, std::size_t first, std::size_t end);

/// The tables at the top of a grid that has a row.
struct TableStack {
  std::vector<StackedTable> tables;
  std::size_t main = 0;
  /// Another that is close to being the main one.
  std::optional<std::size_t> rival{};
};
TableStack guess_stack(TopRows& rows, const AuthorMarks& marks, std::size_t end);

/// Two rows of two or more cells, or more than ten rows.
bool holds_a_table(Grid& grid);

}  // namespace xlsx
