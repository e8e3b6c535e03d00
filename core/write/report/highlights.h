#pragma once

#include "core/write/edit/request.h"
#include "core/write/edit/workbook_edit.h"
#include "core/write/report/record_runs.h"

namespace xlsx {

/// Adds the request's conditional formats to the root of a sheet, in place of any that lie within `data`.
/// That is the records, with the subtotals among them.
void add_highlights(WorkbookEdit& book, Node& root, const ExportRequest& request, const Area& data,
                    const RecordRuns& records);

}  // namespace xlsx
