#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/layout/rows/grid.h"
#include "core/layout/rows/row_shape.h"

namespace xlsx {

/// What the author of a sheet has left that points at its header. Each answer runs from 0 to 1.
class AuthorMarks {
 public:
  /// The grid must have a row.
  explicit AuthorMarks(Grid& grid);

  /// The share of a row's cells that are in the header of an Excel table, or of the filter.
  [[nodiscard]] double heads_excel_table(const RowShape& row) const;
  [[nodiscard]] double heads_filter(const RowShape& row) const;
  /// Whether the frozen rows or the print titles end at a row, or in the blank rows below it.
  [[nodiscard]] bool ends_pinned_rows(TopRows& rows, std::size_t index) const;
  /// How far bold, a fill or a border sets a row apart from the `count` rows after it.
  [[nodiscard]] double sets_apart(TopRows& rows, std::size_t index, std::size_t count) const;

 private:
  const Styles& styles_;
  std::vector<ExcelTable> tables_;
  std::optional<Area> filter_;
  std::vector<std::uint32_t> last_pinned_rows_;
};

}  // namespace xlsx
