#pragma once

#include "core/write/follow/follower.h"
#include "core/write/sheet/legacy_drawing.h"

namespace xlsx {

/// Follows all that a sheet's part refers to outside its cells, such as validations, merges and links.
void follow_in_sheet(WorkbookEdit& book, const SheetEntry& sheet, SheetEdit& edit, Follower& follower);

/// Moves a sheet's comments and controls, and follows what its controls refer to. The caller saves `boxes`.
void follow_legacy_shapes(WorkbookEdit& book, const SheetEntry& sheet, SheetEdit& edit, LegacyDrawing& boxes,
                          Follower& follower);

/// Moves an element whose children `from` and `to` tie it to cells.
void move_anchor(Node& anchor, const RowMove& move, bool keeps_size);

}  // namespace xlsx
