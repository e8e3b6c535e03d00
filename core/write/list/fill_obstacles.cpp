#include "core/write/list/fill_obstacles.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

namespace xlsx {

namespace {

void keep_off(const FillSite& site, const std::vector<Area>& touched, const std::optional<Area>& obstacle,
              const std::string& what) {
  for (const Area& area : touched) {
    const auto shared = obstacle ? overlap_of(area, *obstacle) : std::nullopt;
    if (!shared) continue;
    site.refuse(fmt::format("the rows would be written over {} at {}", what, to_text(*obstacle)),
                {shared->top, shared->left});
  }
}

}  // namespace

void refuse_obstacles(const FillSite& site, const FillPlan& plan, const std::vector<Area>& touched) {
  for (const Node* merge : site.edit.root().descendants("mergeCell"))
    keep_off(site, touched, parse_area(merge->get("ref")), "the merged cells");
  PackageEdit& package = site.book.package();
  for (const Relationship& link : package.links(site.sheet.part, "pivotTable")) {
    if (const Node* location = package.has(link.part) ? package.root(link.part).child("location") : nullptr)
      keep_off(site, touched, parse_area(location->get("ref")), "the pivot table");
  }
  for (const ExcelTable& table : site.book.original()->excel_tables(site.original())) {
    const Area& area = table.area;
    if (area == plan.table) continue;
    const std::string what = "the Excel table " + table.name;
    if (plan.table) keep_off(site, touched, area, what);
    if (table.has_header)
      keep_off(site, touched, Area{area.top, area.left, area.top, area.right}, "the header of " + what);
    if (table.has_totals)
      keep_off(site, touched, Area{area.bottom, area.left, area.bottom, area.right},
               "the totals row of " + what);
  }
}

void refuse_parted_arrays(const FillSite& site, const std::vector<Area>& touched,
                          const std::vector<Area>& arrays) {
  for (const Area& array : arrays) {
    if (std::ranges::none_of(touched, [&](const Area& area) { return area_holds(area, array); }))
      keep_off(site, touched, array, "part of the array formula");
  }
}

}  // namespace xlsx
