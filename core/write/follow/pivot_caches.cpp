#include "core/write/follow/pivot_caches.h"

#include <utility>

#include "core/opc/escapes.h"

namespace xlsx {

PivotCaches::PivotCaches(WorkbookEdit& book, const RangeFollower& follower, Dependencies& dependencies)
    : book_(book), follower_(follower), dependencies_(dependencies), sources_(book.sheets().size()) {
  PackageEdit& package = book.package();
  for (const Relationship& link : package.links(book.part(), "pivotCacheDefinition")) {
    if (package.has(link.part)) open_cache(link.part);
  }
  std::vector<std::pair<Dependencies::Cells, Dependencies::Id>> shown;
  for (const WorkbookEdit::SheetEntry& sheet : book.sheets()) {
    if (!sheet.is_worksheet) continue;
    for (const Relationship& link : package.links(sheet.part, "pivotTable")) {
      const std::string part =
          package.has(link.part) ? package.linked_part(link.part, "pivotCacheDefinition") : "";
      if (part.empty()) continue;
      const Dependencies::Id cache = open_cache(part);
      dependencies.add(sheet.index, cache);
      const Node* location = package.root(link.part).child("location");
      if (const auto area = location != nullptr ? parse_area(location->get("ref")) : std::nullopt)
        shown.emplace_back(Dependencies::Cells{sheet.index, *area}, cache);
    }
  }
  // One pivot table may be the source of another.
  for (const auto& [cells, cache] : shown) note_cells(cells, cache);
}

Dependencies::Id PivotCaches::open_cache(const std::string& part) {
  Node& root = book_.package().root(part);
  if (const auto known = caches_.find(&root); known != caches_.end()) return known->second.id;
  const Dependencies::Id id = dependencies_.add_reader();
  caches_.emplace(&root, Cache{id, &root});
  if (Node* sources = root.child("cacheSource")) {
    for (const std::string_view kind : {"worksheetSource", "rangeSet"}) {
      for (Node* source : sources->descendants(kind)) add_source(id, *source);
    }
  }
  return id;
}

void PivotCaches::add_source(Dependencies::Id cache, Node& source) {
  if (source.find("*:id")) return;  // It lies in another workbook.
  const WorkbookEdit::SheetEntry* sheet = book_.find_sheet(unescaped(source.get("sheet")));
  const auto scope = sheet != nullptr ? std::optional(sheet->index) : std::nullopt;
  const std::string name = unescaped(source.get("name"));
  if (const auto cells = dependencies_.cells_named(name, scope)) {
    sources_[cells->sheet].push_back({cache, cells->area});
  } else if (!name.empty()) {
    dependencies_.add_formula(cache, name, scope);
  }
  if (sheet == nullptr) return;
  follower_.follow_attribute(source, "ref", sheet->name);
  if (const auto area = parse_area(source.get("ref"))) sources_[sheet->index].push_back({cache, *area});
}

void PivotCaches::note_cells(const Dependencies::Cells& cells, Dependencies::Id cause) {
  for (const CacheSource& source : sources_[cells.sheet]) {
    if (overlap_of(source.area, cells.area)) dependencies_.add(source.cache, cause);
  }
}

void PivotCaches::refresh(const std::vector<bool>& is_stale) {
  for (const auto& [key, cache] : caches_) {
    if (is_stale[cache.id] && cache.root->get("refreshOnLoad") != "true")
      cache.root->set("refreshOnLoad", "1");
  }
}

}  // namespace xlsx
