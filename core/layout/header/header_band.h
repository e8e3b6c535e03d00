#pragma once

#include <cstdint>
#include <vector>

#include "core/layout/header/author_marks.h"
#include "core/layout/header/header.h"
#include "core/layout/rows/table_shape.h"

namespace xlsx {

/// The rows of a header, by their position among those that a grid has not yet handed out.
struct HeaderBand {
  enum class Role : std::uint8_t {
    kLabels,
    kUnits,        ///< no part of a name, unless nothing else tells it apart
    kDescription,  ///< facts about each series, or the numbers of the columns; used after even the units
  };

  std::size_t first = 0;
  /// The row that the search found.
  std::size_t anchor = 0;
  /// One for each row from the first on.
  std::vector<Role> roles;
  /// Of the records below it.
  TableShape shape;

  [[nodiscard]] std::size_t end() const { return first + roles.size(); }
  [[nodiscard]] Role role(std::size_t index) const { return roles[index - first]; }
};

/// Grows a header from one of its rows: down over every row of labels above the first record, and up over the
/// names of groups. It ends above the row numbered `limit`.
HeaderBand find_band(Grid& grid, const AuthorMarks& marks, std::size_t anchor, std::uint32_t limit);

}  // namespace xlsx
