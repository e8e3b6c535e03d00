#pragma once

#include "core/write/follow/follower.h"
#include "core/write/list/site.h"

namespace xlsx {

/// Writes the rows, with no header, over the cells from `corner` on, moves nothing, and finishes the sheet.
void write_block(const FillSite& site, Address corner, ExportRows& rows, Follower& follower, Edits& edits);

/// It is an Error if a merge would hide a value that is written in these rows and columns.
void refuse_hiding_merges(const FillSite& site, std::uint32_t top, std::uint32_t bottom,
                          std::vector<std::uint32_t> columns);

}  // namespace xlsx
