#pragma once

#include "core/write/list/list.h"
#include "core/write/sheet/legacy_drawing.h"

namespace xlsx {

/// Removes what belonged to the records that are replaced: their comments, their links, and the conditions of
/// their filters. It must come before anything is moved. The caller saves `boxes`.
void forget_old_records(const FillSite& site, const List& list, LegacyDrawing& boxes);

}  // namespace xlsx
