#pragma once

#include <vector>

#include "core/write/list/fill_plan.h"

namespace xlsx {

// `touched` is the cells that are written or cleared.

/// Throws an Error if they reach into a merge, a pivot table, or the frame of an Excel table.
void refuse_obstacles(const FillSite& site, const FillPlan& plan, const std::vector<Area>& touched);
/// Throws an Error if they cover one of the array formulas, but not all of it.
void refuse_parted_arrays(const FillSite& site, const std::vector<Area>& touched,
                          const std::vector<Area>& arrays);

}  // namespace xlsx
