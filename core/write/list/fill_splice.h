#pragma once

#include <vector>

#include "core/write/follow/changes.h"
#include "core/write/list/fill_plan.h"

namespace xlsx {

/// Writes all the rows of the sheet: the stored ones, with those of the source among them. Returns the areas
/// of the array formulas of several cells that the sheet had.
std::vector<Area> splice_rows(const FillSite& site, const FillPlan& plan, const SheetChange& change,
                              ExportRows& rows);

}  // namespace xlsx
