#pragma once

#include <string>
#include <vector>

#include "core/write/edit/request.h"
#include "core/write/follow/edits.h"

namespace xlsx {

/// Writes the rows to their sheets, makes the rest of the workbook follow, and returns the names of those
/// sheets.
std::vector<std::string> write_sheets(WorkbookEdit& book, const ExportRequest& request, ExportRows& rows,
                                      Edits& edits);

}  // namespace xlsx
