#pragma once

#include <string>
#include <vector>

#include "core/write/edit/request.h"
#include "core/write/follow/edits.h"

namespace xlsx {

/// Writes the request's `values` and `marks`, and returns the names of their sheets.
std::vector<std::string> write_single_cells(WorkbookEdit& book, const ExportRequest& request, Edits& edits);

}  // namespace xlsx
