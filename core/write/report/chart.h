#pragma once

#include "core/write/edit/request.h"
#include "core/write/edit/sheet_edit.h"
#include "core/write/edit/workbook_edit.h"
#include "core/write/report/chart_data.h"

namespace xlsx {

/// Adds a chart to the right of `data`, which is the data rows, to a sheet that is not yet finished. A sheet
/// with no value to draw gets none.
void add_chart(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet, SheetEdit& edit,
               const ExportRequest& request, const ChartData& chart, const Area& data);
/// Removes any chart that add_chart gave the sheet in an earlier export.
void remove_own_chart(WorkbookEdit& book, SheetEdit& edit);

}  // namespace xlsx
