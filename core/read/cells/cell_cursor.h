#pragma once

#include <map>
#include <optional>

#include "core/model/cell_details.h"
#include "core/model/comments.h"
#include "core/model/workbook.h"

namespace xlsx {

/// Moves in reading order through the cells of an area that have a value, a formula, a comment or a link.
class CellCursor {
 public:
  /// `comments` and `links` may be null, and must outlive it.
  CellCursor(Workbook& workbook, const Sheet& sheet, const Area& area, const Comments* comments,
             AreaFinder* links, bool tracks_formulas);

  /// Moves to the next cell. False at the end, and by then the sheet's part has been verified.
  bool next();

  [[nodiscard]] const Row& row() const { return row_; }
  [[nodiscard]] std::uint32_t column() const { return column_; }
  /// The current cell; null if the sheet stores no cell at this address.
  [[nodiscard]] const Cell* cell() const { return cell_; }
  [[nodiscard]] const SheetOutline& outline() const { return *reader_->outline(); }
  [[nodiscard]] const FormulaTracker& formulas() const { return formulas_; }

 private:
  bool next_in_row();
  bool next_row();
  /// The first cell with a comment at or after an address; past the last row if there is none.
  [[nodiscard]] Address next_comment(Address from) const;

  Resources& resources_;
  std::unique_ptr<RowSource> reader_;
  Area area_;
  const Comments* comments_;
  AreaFinder* links_;
  bool tracks_formulas_;
  FormulaTracker formulas_;
  /// The next row of the file. Rows that only have comments or links may come before it.
  const Row* waiting_ = nullptr;
  bool is_at_end_ = false;
  Row row_;
  std::size_t next_cell_ = 0;
  std::uint32_t column_ = kLastColumn;
  const Cell* cell_ = nullptr;
};

}  // namespace xlsx
