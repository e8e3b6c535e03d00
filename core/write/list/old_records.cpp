#include "core/write/list/old_records.h"

#include <set>

#include "core/write/edit/elements.h"
#include "core/write/sheet/sheet_comments.h"
#include "core/write/sheet/sheet_objects.h"

namespace xlsx {
namespace {

void remove_links(const FillSite& site, const Area& records) {
  Node* list = site.edit.root().child("hyperlinks");
  if (list == nullptr) return;
  std::set<std::string> unused;
  list->remove_if([&](const Node& link) {
    const bool goes = overlap_of(area_in(link, "ref").value_or(Area{0, 0, 0, 0}), records).has_value();
    if (goes) unused.insert(link.get("*:id"));
    return goes;
  });
  if (unused.empty()) return;
  for (const Node* link : list->children()) unused.erase(link->get("*:id"));
  site.book.package().unlink(site.sheet.part, unused);
  recount(*list);
}

/// False if no filter below `root` is of those records.
bool remove_conditions(Node& root, std::string_view filter_name, const Area& records) {
  bool has_found = false;
  for (Node* filter : root.descendants(filter_name)) {
    if (!overlap_of(area_in(*filter, "ref").value_or(Area{0, 0, 0, 0}),
                    {records.top - 1, records.left, records.bottom, records.right}))
      continue;
    has_found = true;
    filter->remove("columnFilter");
    // An entry may also just hide a column's button.
    filter->remove_if([](Node& column) {
      if (column.name() != "filterColumn") return false;
      column.remove_if([](const Node&) { return true; });
      return !column.find("hiddenButton") && !column.find("showButton");
    });
  }
  return has_found;
}

}  // namespace

void forget_old_records(const FillSite& site, const List& list, LegacyDrawing& boxes) {
  if (list.survey.body.last_record() == 0) return;
  const Area records{list.body.top, list.body.left, list.survey.body.last_record(), list.body.right};
  move_comments(site.book, site.edit, boxes, [&](Address cell) {
    return records.holds(Area::of_cell(cell)) ? std::nullopt : std::optional(cell);
  });
  remove_links(site, records);
  Node& root = site.edit.root();
  if (remove_conditions(root, "autoFilter", records) && root.child("sheetPr") != nullptr)
    root.child("sheetPr")->unset("filterMode");
  if (list.table_root != nullptr) remove_conditions(*list.table_root, "autoFilter", records);
  for (const std::string& views : changeable_parts(site.book.package(), site.sheet.part, "namedSheetView"))
    remove_conditions(site.book.package().root(views), "nsvFilter", records);
}

}  // namespace xlsx
