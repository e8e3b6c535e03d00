#pragma once

#include "core/write/current/current_cells.h"

namespace xlsx {

/// Saves the results that differ, removes and logs those that are declined, and empties the cells of the
/// pivot tables that wait.
void save_results(WorkbookEdit& book, CurrentCells& cells);

}  // namespace xlsx
