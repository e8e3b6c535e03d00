#pragma once

#include "core/write/follow/follower.h"
#include "core/write/list/room.h"

namespace xlsx {

/// Writes all the rows of the sheet, with the source's in the list, and finishes the sheet.
void write_list_rows(const FillSite& site, const List& list, const Room& room, ExportRows& rows,
                     Follower& follower);

}  // namespace xlsx
