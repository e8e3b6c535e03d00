#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/write/edit/workbook_edit.h"

namespace xlsx {

/// What an export did to the cells of a sheet that was there before.
struct SheetChange {
  /// A block that now has another number of rows or columns: an Excel table's body, or a defined name's area.
  struct Resize {
    Area before;
    Area after;
    /// Whether the block's first row is a header.
    bool has_header = false;
    /// Whether the row below the block is a totals row, which moved with the block's end.
    bool has_totals_row = false;
  };

  const WorkbookEdit::SheetEntry* sheet;
  /// It covers every cell that was written, cleared or moved.
  Area changed;
  std::vector<Resize> resizes{};
};

}  // namespace xlsx
