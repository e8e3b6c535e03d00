#pragma once

#include "core/write/edit/workbook_edit.h"

namespace xlsx {

/// Sees to it that `cm="1"` marks a cell's array formula as one that spills. False if the workbook's own
/// metadata gives that number another meaning.
bool allow_dynamic_arrays(WorkbookEdit& book);

}  // namespace xlsx
