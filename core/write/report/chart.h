#pragma once

#include <vector>

#include "core/write/edit/request.h"
#include "core/write/edit/workbook_edit.h"
#include "core/write/report/chart_data.h"
#include "core/write/report/record_runs.h"
#include "core/write/sheet/sheet_edit.h"

namespace xlsx {

/// Adds a chart to the right of `last_column`, to a sheet that is not yet finished. `data` is the records,
/// with the subtotals among them. A sheet with no value to draw gets none.
void add_chart(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet, SheetEdit& edit,
               const ExportRequest& request, const ChartData& chart, const Area& data,
               const RecordRuns& records, std::uint32_t last_column);
/// The cells that the charts of a sheet cover, roughly.
std::vector<Area> chart_areas(WorkbookEdit& book, SheetEdit& edit);

/// Removes any chart that add_chart gave the sheet in an earlier export.
void remove_own_chart(WorkbookEdit& book, SheetEdit& edit);

}  // namespace xlsx
