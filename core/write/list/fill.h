#pragma once

#include <optional>

#include "core/write/edit/request.h"
#include "core/write/follow/changes.h"

namespace xlsx {

/// Writes the rows among the cells of a sheet that was there before: at the request's `range`, into the
/// sheet's one Excel table if there is no range and it is to be replaced, or else below its last row.
SheetChange fill_sheet(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet,
                       const ExportRequest& request, ExportRows& rows);

}  // namespace xlsx
