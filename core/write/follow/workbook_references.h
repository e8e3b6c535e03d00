#pragma once

#include <string>
#include <vector>

#include "core/write/follow/follower.h"

namespace xlsx {

/// Follows the lists in every old sheet that is not written yet, and notes what its rows hold.
void follow_in_other_sheets(WorkbookEdit& book, Follower& follower, Edits& edits);

/// Follows them in Excel tables, drawings, charts, controls and pivot tables. `own_tables` are the roots of
/// the Excel tables that are lists themselves, which have their new sizes.
void follow_in_other_parts(WorkbookEdit& book, Follower& follower, const std::set<const Node*>& own_tables);

/// The parts of a sheet's charts.
std::vector<std::string> charts_of(PackageEdit& package, const SheetEntry& sheet);
/// The parts that define the workbook's pivot caches.
std::vector<std::string> pivot_caches_of(WorkbookEdit& book);
/// The elements of a pivot cache's definition that name cells of this workbook.
std::vector<Node*> sources_of_cache(Node& definition);

}  // namespace xlsx
