#include "core/write/sheet/sheet_objects.h"

#include <algorithm>

#include "core/write/edit/elements.h"

namespace xlsx {

std::vector<std::string> changeable_parts(PackageEdit& package, const std::string& from,
                                          std::string_view type) {
  std::vector<std::string> parts;
  for (Relationship& link : package.links(from, type)) {
    if (package.has(link.part) && !package.was_streamed(link.part)) parts.push_back(std::move(link.part));
  }
  return parts;
}

std::vector<Area> merges_of(SheetEdit& edit) {
  std::vector<Area> merges;
  for (const Node* merge : items_of(edit.root(), "mergeCells")) {
    if (const auto area = area_in(*merge, "ref")) merges.push_back(*area);
  }
  return merges;
}

std::vector<Area> areas_of_pivot(Node& pivot) {
  const Node* location = pivot.child("location");
  const std::optional<Area> area = location != nullptr ? area_in(*location, "ref") : std::nullopt;
  if (!area) return {};
  const auto filters = static_cast<std::uint32_t>(items_of(pivot, "pageFields").size());
  const std::uint32_t rows =
      location->find("rowPageCount") ? std::min(number_in(*location, "rowPageCount"), filters) : filters;
  if (rows == 0 || area->top <= rows + 1) return {*area};
  // A filter is a label and a value. An empty row or column follows it.
  const std::uint32_t across = std::clamp(number_in(*location, "colPageCount"), 1U, filters);
  return {
      *area,
      {area->top - rows - 1, area->left, area->top - 2, std::min(area->left + 3 * across - 2, kLastColumn)}};
}

std::vector<Obstacle> pivot_obstacles(WorkbookEdit& book, const SheetEntry& sheet) {
  std::vector<Obstacle> obstacles;
  for (const std::string& part : changeable_parts(book.package(), sheet.part, "pivotTable")) {
    const std::vector<Area> areas = areas_of_pivot(book.package().root(part));
    if (!areas.empty())
      obstacles.push_back({hull_of(areas.front(), areas.back()), "the pivot table at " + to_text(areas[0])});
  }
  return obstacles;
}

std::vector<Obstacle> table_frames(WorkbookEdit& book, const SheetEntry& sheet) {
  std::vector<Obstacle> obstacles;
  for (const ExcelTable& table : book.original()->excel_tables(book.original()->sheets()[sheet.index])) {
    const auto add = [&](std::uint32_t row, std::string_view what) {
      const Area area{row, table.area.left, row, table.area.right};
      obstacles.push_back(
          {area, fmt::format("the {} of the Excel table {} at {}", what, table.name, to_text(area))});
    };
    if (table.has_header) add(table.area.top, "header");
    if (table.has_totals) add(table.area.bottom, "totals row");
  }
  return obstacles;
}

void keep_off(const WorkbookEdit& book, const SheetEntry& sheet, const Area& written,
              const std::vector<Obstacle>& obstacles) {
  for (const Obstacle& obstacle : obstacles) {
    if (const auto shared = overlap_of(written, obstacle.area))
      book.refuse(sheet, "the export would write over " + obstacle.name, shared->corner());
  }
}

void keep_arrays_whole(const WorkbookEdit& book, const SheetEntry& sheet, const Area& written,
                       const std::vector<Area>& arrays) {
  for (const Area& array : arrays) {
    if (!written.holds(array) && overlap_of(written, array))
      keep_off(book, sheet, written, {{array, "part of the array formula at " + to_text(array)}});
  }
}

}  // namespace xlsx
