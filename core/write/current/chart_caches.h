#pragma once

#include "core/write/current/current_cells.h"

namespace xlsx {

/// Rewrites the copies of changed cells that charts and linked text boxes keep. A copy whose cells can't be
/// told is emptied.
void refresh_chart_caches(WorkbookEdit& book, CurrentCells& cells);

}  // namespace xlsx
