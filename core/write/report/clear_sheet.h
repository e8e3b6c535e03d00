#pragma once

#include "core/write/edit/workbook_edit.h"
#include "core/write/sheet/sheet_edit.h"

namespace xlsx {

/// Makes an old sheet ready for write_whole_sheet, before any of its part is written.
///
/// What belonged to its cells goes: merges, links, comments, the filter, an Excel table, column widths,
/// panes, and the chart of an earlier export. Its drawings, controls, page set-up, protection, validations
/// and conditional formats stay. It throws if the sheet has a pivot table.
void clear_sheet(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet, SheetEdit& edit);

}  // namespace xlsx
