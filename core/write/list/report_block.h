#pragma once

#include "core/write/follow/follower.h"
#include "core/write/list/site.h"

namespace xlsx {

/// Writes a report into the empty cells from `corner` on, and finishes the sheet. Cells that have a style
/// keep it.
void write_report_block(const FillSite& site, Address corner, ExportRows& rows, Follower& follower,
                        Edits& edits);

}  // namespace xlsx
