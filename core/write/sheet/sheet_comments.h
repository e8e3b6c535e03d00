#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "core/write/sheet/legacy_drawing.h"

// The notes and threaded comments of a sheet, with their boxes. The caller saves `boxes`.
namespace xlsx {

/// Puts each at the cell that `new_cell` gives for it, and removes it if that is nothing.
void move_comments(WorkbookEdit& book, const SheetEdit& edit, LegacyDrawing& boxes,
                   const std::function<std::optional<Address>(Address)>& new_cell);

/// Each text follows what its cell's comment says already.
void add_comments(WorkbookEdit& book, const SheetEdit& edit, LegacyDrawing& boxes,
                  std::map<Address, std::string> texts);

}  // namespace xlsx
