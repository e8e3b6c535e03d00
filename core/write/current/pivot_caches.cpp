#include "core/write/current/pivot_caches.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "core/container/directory.h"
#include "core/intl/unicode.h"
#include "core/opc/escapes.h"
#include "core/write/current/pivot_items.h"
#include "core/write/edit/elements.h"
#include "core/write/follow/workbook_references.h"
#include "core/write/sheet/sheet_objects.h"

namespace xlsx {
namespace {

std::string pivot_key(std::string_view sheet, const Node& pivot) {
  return fold_case(fmt::format("{}!{}", sheet, unescaped(pivot.get("name"))));
}

}  // namespace

PivotCaches::PivotCaches(WorkbookEdit& book) : book_(book) {
  PackageEdit& package = book.package();
  Workbook& workbook = *book.original();
  std::map<std::string, std::size_t> by_key;
  for (const std::string& part : pivot_caches_of(book)) {
    by_key.emplace(entry_key(part), caches_.size());
    Cache& cache = caches_.emplace_back(Cache{part});
    for (const Node* source : sources_of_cache(package.root(part))) {
      const std::string cells = source->find("name").value_or(source->get("ref"));
      const Sheet* home = workbook.find_sheet(unescaped(source->get("sheet")));
      std::ranges::copy(cells_of_source(workbook, unescaped(cells), home).ranges,
                        std::back_inserter(cache.sources));
    }
  }
  for (const SheetEntry& sheet : book.sheets()) {
    if (!sheet.is_worksheet) continue;
    for (const std::string& part : changeable_parts(package, sheet.part, "pivotTable")) {
      const auto cache = by_key.find(entry_key(package.linked_part(part, "pivotCacheDefinition")));
      if (cache != by_key.end()) caches_[cache->second].pivots.push_back({&sheet, &package.root(part)});
    }
  }
}

bool PivotCaches::find_stale(const std::function<bool(const calc::Range&)>& was_changed) {
  const auto is_changed = [&](const calc::Range& source) {
    return any_overlaps(stale_cells_, source.sheet, source.area) || was_changed(source);
  };
  bool has_found = false;
  for (Cache& cache : caches_) {
    if (cache.is_stale || std::ranges::none_of(cache.sources, is_changed)) continue;
    has_found = cache.is_stale = true;
    for (const Pivot& pivot : cache.pivots)
      std::ranges::copy(areas_of_pivot(*pivot.root),
                        std::back_inserter(stale_cells_[index_of(*pivot.sheet)]));
  }
  if (has_found) find_stale([](const calc::Range&) { return false; });
  return has_found;
}

void PivotCaches::drop_records(const Cache& cache) {
  PackageEdit& package = book_.package();
  for (const Relationship& records : package.links(cache.part, "pivotCacheRecords")) {
    if (package.has(records.part)) package.remove(records.part);
  }
  package.unlink_all(cache.part, "pivotCacheRecords");
  Node& root = package.root(cache.part);
  root.unset("*:id");
  root.unset("recordCount");
  root.set("saveData", "0");
  root.set("refreshOnLoad", "1");
}

std::vector<Node*> PivotCaches::slicers_of(const Cache& cache) {
  PackageEdit& package = book_.package();
  const std::vector<Node*> listed = items_of(book_.root(), "sheets");
  const auto is_of_cache = [&](const Node* entry) {
    return std::ranges::any_of(cache.pivots, [&](const Pivot& pivot) {
      return pivot.root->get("name") == entry->get("name") &&
             listed[pivot.sheet->index]->get("sheetId") == entry->get("tabId");
    });
  };
  std::string own_id;
  for (const Node* extension : package.root(cache.part).descendants("pivotCacheDefinition"))
    own_id = extension->get("pivotCacheId");
  std::vector<Node*> slicers;
  for (const std::string_view type : {"slicerCache", "timelineCache"}) {
    for (const std::string& part : changeable_parts(package, book_.part(), type)) {
      Node& root = package.root(part);
      const std::vector<Node*> data = root.descendants(type == "slicerCache" ? "tabular" : "state");
      const bool has_own_id = !own_id.empty() && !data.empty() && data[0]->get("pivotCacheId") == own_id;
      if (has_own_id || std::ranges::any_of(items_of(root, "pivotTables"), is_of_cache))
        slicers.push_back(&root);
    }
  }
  return slicers;
}

void PivotCaches::empty_charts(const std::set<std::string>& pivot_names) {
  for (const SheetEntry& sheet : book_.sheets()) {
    for (const std::string& part :
         sheet.part.empty() ? std::vector<std::string>() : charts_of(book_.package(), sheet)) {
      Node& chart = book_.package().root(part);
      const std::vector<Node*> sources = chart.descendants("pivotSource");
      if (sources.empty() || sources[0]->child("name") == nullptr) continue;
      // It is `[Book.xlsx]Sheet!Pivot`.
      const std::string name = unescaped(sources[0]->child("name")->text());
      if (!pivot_names.contains(fold_case(name.substr(name.find(']') + 1)))) continue;
      for (Node* point : chart.descendants("pt")) point->erase();
    }
  }
}

void PivotCaches::empty_stale(CurrentCells& cells, bool hides_bounds) {
  std::set<std::string> pivot_names;
  for (const Cache& cache : caches_) {
    if (!cache.is_stale) continue;
    PivotParts parts{book_.package().root(cache.part), {}, slicers_of(cache)};
    for (const Pivot& pivot : cache.pivots) {
      parts.pivots.push_back(pivot.root);
      pivot_names.insert(pivot_key(pivot.sheet->name, *pivot.root));
      const std::vector<Area> areas = areas_of_pivot(*pivot.root);
      book_.reporter().warn(
          Code::kNoResult, Action::kNulled,
          book_.place(*pivot.sheet, areas.empty() ? Address{} : areas[0].corner()),
          fmt::format("the pivot table {} is empty until the workbook is opened, which refreshes it",
                      quote_text(unescaped(pivot.root->get("name")))));
    }
    drop_records(cache);
    drop_absent_items(parts, cache.sources, cells, book_.date_system());
    if (hides_bounds) hide_bounds(parts);
  }
  if (!pivot_names.empty()) empty_charts(pivot_names);
}

}  // namespace xlsx
