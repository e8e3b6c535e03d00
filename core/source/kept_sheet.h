#pragma once

#include "core/model/sheet_outline.h"
#include "core/source/block_packer.h"

namespace xlsx {

/// All that a RowSource gave, for a read that wanted nothing of the outline.
struct KeptSheet {
  CellBlocks rows;
  SheetOutline::Basics outline;
  bool lacks_styles = false;
};

}  // namespace xlsx
