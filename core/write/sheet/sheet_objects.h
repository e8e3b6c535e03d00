#pragma once

#include <string>
#include <vector>

#include "core/write/edit/workbook_edit.h"
#include "core/write/sheet/sheet_edit.h"

// What lies on a sheet besides its cells.
namespace xlsx {

/// The parts of that type which `from` is related to, and which can be changed.
std::vector<std::string> changeable_parts(PackageEdit& package, const std::string& from,
                                          std::string_view type);

std::vector<Area> merges_of(SheetEdit& edit);
/// The cells that a pivot table shows, and then those of its filters if it has any. None if it has no place.
std::vector<Area> areas_of_pivot(Node& pivot);

/// Cells that an edit must keep off, or must not cut through.
struct Obstacle {
  Area area;
  /// Such as "the Excel table Sites at D1:E9".
  std::string name;
};

std::vector<Obstacle> pivot_obstacles(WorkbookEdit& book, const SheetEntry& sheet);
/// The header and totals rows of Excel tables, which must agree with the tables' own parts.
std::vector<Obstacle> table_frames(WorkbookEdit& book, const SheetEntry& sheet);

/// Throws an Error if `written` meets one of them.
void keep_off(const WorkbookEdit& book, const SheetEntry& sheet, const Area& written,
              const std::vector<Obstacle>& obstacles);
/// Throws an Error if `written` covers a part of an array formula, but not all of it.
void keep_arrays_whole(const WorkbookEdit& book, const SheetEntry& sheet, const Area& written,
                       const std::vector<Area>& arrays);

}  // namespace xlsx
