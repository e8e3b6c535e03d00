#pragma once

#include "core/write/edit/request.h"
#include "core/write/edit/workbook_edit.h"
#include "core/write/sheet/sheet_edit.h"

namespace xlsx {

/// It is an Error if Excel would refuse the request's table, by its name or its columns. A table of that name
/// may be in `replaced`, which may be null, if the new one has all its columns.
void check_new_table(WorkbookEdit& book, const ExportRequest& request, const SheetEntry* replaced);

/// Makes an Excel table of a report. `data` has at least one row. `label` is the column with the word Total.
void add_excel_table(WorkbookEdit& book, SheetEdit& edit, const ExportRequest& request, const Area& data,
                     std::optional<std::size_t> label);

}  // namespace xlsx
