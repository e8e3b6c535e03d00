#include "core/write/follow/workbook_references.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "core/container/directory.h"
#include "core/opc/escapes.h"
#include "core/write/edit/elements.h"
#include "core/write/follow/sheet_references.h"
#include "core/write/sheet/sheet_objects.h"

namespace xlsx {
namespace {

void follow_chart(Node& parent, Follower& follower, Follower::Use use) {
  for (Node* element : parent.children()) {
    const std::string_view name = element->name();
    if (name == "f" || name == "sqref") {
      follower.follow_text(*element, {"a chart", use});
    } else {
      // A title does not grow, and categories on several levels lie across a row.
      follow_chart(*element, follower,
                   name == "tx"               ? Follower::Use::kPlace
                   : name == "multiLvlStrRef" ? Follower::Use::kName
                                              : use);
    }
  }
}

void follow_drawing(Node& drawing, const SheetEntry& sheet, Follower& follower) {
  for (Node* shape : drawing.descendants("sp"))
    follower.follow_attribute(*shape, "textlink", {"a text box", Follower::Use::kPlace, &sheet});
  for (Node* camera : drawing.descendants("cameraTool"))
    follower.follow_attribute(*camera, "cellRange", {"a linked picture", Follower::Use::kName, &sheet});
  const ListChange* change = follower.change_of(sheet);
  if (change == nullptr) return;
  for (const std::string_view kind : {"twoCellAnchor", "oneCellAnchor"}) {
    for (Node* anchor : drawing.descendants(kind)) {
      if (anchor->get("editAs") != "absolute")
        move_anchor(*anchor, change->move, anchor->get("editAs") == "oneCell");
    }
  }
}

void follow_table(Node& table, const SheetEntry& sheet, Follower& follower, bool is_own) {
  const Area area = area_in(table, "ref").value_or(Area{});
  const std::string what = "the Excel table " + unescaped(table.get("displayName"));
  const std::uint32_t first_row = area.top + (table.get("headerRowCount") == "0" ? 0 : 1);
  std::uint32_t column = area.left;
  for (Node* entry : items_of(table, "tableColumns")) {
    if (Node* formula = entry->child("calculatedColumnFormula"))
      follower.follow_text(*formula, {what, Follower::Use::kCell, &sheet, {first_row, column}});
    if (Node* formula = entry->child("totalsRowFormula"))
      follower.follow_text(*formula, {what, Follower::Use::kCell, &sheet, {kLastRow, column}});
    ++column;
  }
  if (is_own) return;
  const Follower::Holder holder{what, Follower::Use::kPlace, &sheet};
  follower.follow_attribute(table, "ref", holder);
  for (const std::string_view name : {"autoFilter", "sortState", "sortCondition"}) {
    for (Node* element : table.descendants(name)) follower.follow_attribute(*element, "ref", holder);
  }
}

void follow_control(Node& control, const SheetEntry& sheet, Follower& follower) {
  for (const std::string_view link : {"fmlaLink", "fmlaGroup", "fmlaTxbx"})
    follower.follow_attribute(control, link, {"a control", Follower::Use::kPlace, &sheet});
  follower.follow_attribute(control, "fmlaRange", {"a control", Follower::Use::kName, &sheet});
}

}  // namespace

void follow_in_other_sheets(WorkbookEdit& book, Follower& follower, Edits& edits) {
  PackageEdit& package = book.package();
  for (const SheetEntry& sheet : book.sheets()) {
    if (!sheet.is_worksheet || sheet.is_new || !package.has(sheet.part) || package.was_streamed(sheet.part))
      continue;
    SheetEdit edit(package, sheet.part);
    edits.note_rows(sheet, edit.facts());
    if (!follower.has_changes()) continue;
    follow_in_sheet(book, sheet, edit, follower);
    LegacyDrawing boxes(book, edit);
    follow_legacy_shapes(book, sheet, edit, boxes, follower);
    boxes.save();
    if (edit.facts().has_formulas || edit.has_root_changed())
      RowSplice(book, sheet, edit, {}, follower.for_cells_of(sheet)).finish();
  }
}

void follow_in_other_parts(WorkbookEdit& book, Follower& follower, const std::set<const Node*>& own_tables) {
  if (!follower.has_changes()) return;
  PackageEdit& package = book.package();
  std::set<const Node*> done;
  const auto for_each_root = [&](const std::vector<std::string>& parts, const auto& follow) {
    for (const std::string& part : parts) {
      if (package.is_new(part)) continue;
      if (Node& root = package.root(part); done.insert(&root).second) follow(root);
    }
  };
  for (const SheetEntry& sheet : book.sheets()) {
    if (sheet.part.empty()) continue;
    const auto parts = [&](std::string_view type) { return changeable_parts(package, sheet.part, type); };
    for_each_root(charts_of(package, sheet),
                  [&](Node& chart) { follow_chart(chart, follower, Follower::Use::kSeries); });
    for_each_root(parts("drawing"), [&](Node& drawing) { follow_drawing(drawing, sheet, follower); });
    for_each_root(parts("table"),
                  [&](Node& table) { follow_table(table, sheet, follower, own_tables.contains(&table)); });
    for_each_root(parts("ctrlProp"), [&](Node& control) { follow_control(control, sheet, follower); });
    if (follower.change_of(sheet) == nullptr) continue;
    for_each_root(parts("pivotTable"), [&](Node& pivot) {
      if (Node* location = pivot.child("location"))
        follower.follow_attribute(*location, "ref", {"a pivot table", Follower::Use::kPlace, &sheet});
    });
  }
  for_each_root(pivot_caches_of(book), [&](Node& cache) {
    for (Node* source : sources_of_cache(cache)) {
      follower.follow_attribute(
          *source, "ref",
          {"a pivot table", Follower::Use::kName, book.find_sheet(unescaped(source->get("sheet")))});
    }
  });
}

std::vector<std::string> charts_of(PackageEdit& package, const SheetEntry& sheet) {
  std::vector<std::string> charts;
  for (const Relationship& drawing : package.links(sheet.part, "drawing")) {
    for (const std::string_view type : {"chart", "chartEx"})
      std::ranges::move(changeable_parts(package, drawing.part, type), std::back_inserter(charts));
  }
  return charts;
}

std::vector<std::string> pivot_caches_of(WorkbookEdit& book) {
  PackageEdit& package = book.package();
  std::map<std::string, std::string> by_key;
  const auto add_those_of = [&](const std::string& part) {
    for (const std::string& cache : changeable_parts(package, part, "pivotCacheDefinition"))
      by_key.emplace(entry_key(cache), cache);
  };
  add_those_of(book.part());
  for (const SheetEntry& sheet : book.sheets()) {
    if (sheet.is_worksheet)
      std::ranges::for_each(changeable_parts(package, sheet.part, "pivotTable"), add_those_of);
  }
  std::vector<std::string> caches;
  caches.reserve(by_key.size());
  for (auto& [key, cache] : by_key) caches.push_back(std::move(cache));
  return caches;
}

std::vector<Node*> sources_of_cache(Node& definition) {
  Node* source = definition.child("cacheSource");
  if (source == nullptr) return {};
  std::vector<Node*> sources = source->descendants("worksheetSource");
  std::ranges::copy(source->descendants("rangeSet"), std::back_inserter(sources));
  std::erase_if(sources, [](const Node* element) { return element->find("*:id").has_value(); });
  return sources;
}

}  // namespace xlsx
