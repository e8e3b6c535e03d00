#pragma once

#include <functional>

#include "core/write/edit/request.h"
#include "core/write/edit/sheet_edit.h"
#include "core/write/edit/workbook_edit.h"

namespace xlsx {

/// Where the rows of a whole sheet went. A row that it lacks is 0.
struct WrittenRows {
  std::uint32_t header_row;
  /// Without any, its bottom is above its top.
  Area records;
  std::uint32_t totals_row;
};

/// Writes the rows as all that a sheet holds, with the title, header, totals and chart that are asked for.
/// `edit` has the sheet with no cells, and is finished here. The title, or else the header, starts at
/// `corner`. `after_rows` is called before anything is added to the root of `edit`.
void write_whole_sheet(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet, SheetEdit& edit,
                       const ExportRequest& request, ExportRows& rows, Address corner,
                       const std::function<void(const WrittenRows&)>& after_rows = {});

}  // namespace xlsx
