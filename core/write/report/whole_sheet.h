#pragma once

#include "core/write/edit/request.h"
#include "core/write/edit/sheet_edit.h"
#include "core/write/edit/workbook_edit.h"

namespace xlsx {

/// Writes the rows as all that a sheet holds, with the title, header, totals and chart that are asked for.
/// `edit` has the sheet with no cells, and is finished here. The title, or else the header, starts at
/// `corner`.
void write_whole_sheet(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet, SheetEdit& edit,
                       const ExportRequest& request, ExportRows& rows, Address corner);

}  // namespace xlsx
