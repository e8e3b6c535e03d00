#include "core/write/current/settle.h"

#include <algorithm>
#include <optional>

#include "core/model/results.h"
#include "core/write/current/chart_caches.h"
#include "core/write/current/data_model.h"
#include "core/write/current/pivot_caches.h"
#include "core/write/current/saved_results.h"
#include "core/write/follow/workbook_references.h"

namespace xlsx {
namespace {

bool may_be_out_of_date(WorkbookEdit& book, const Edits& edits) {
  if (edits.lacks_results()) return true;
  if (edits.changed().empty())
    return edits.has_any_formulas() && has_only_placeholder_results(*book.original());
  const auto has_drawing = [&](const SheetEntry& sheet) {
    return !sheet.is_new && !sheet.part.empty() && !book.package().links(sheet.part, "drawing").empty();
  };
  return edits.has_any_formulas() || !pivot_caches_of(book).empty() ||
         std::ranges::any_of(book.sheets(), has_drawing);
}

void make_current(WorkbookEdit& book, const Edits& edits, const Surroundings& surroundings) {
  PivotCaches pivots(book);
  pivots.find_stale(
      [&](const calc::Range& source) { return any_overlaps(edits.changed(), source.sheet, source.area); });
  // A pivot table that reads new results is emptied too, and formulas may read that in turn.
  std::optional<CurrentCells> cells;
  do {
    cells.emplace(*book.original(), edits, pivots.stale_cells(), surroundings);
  } while (pivots.find_stale([&](const calc::Range& source) { return cells->was_changed(source); }));
  refresh_chart_caches(book, *cells);
  pivots.empty_stale(*cells, !edits.replaced().empty());
  save_results(book, *cells);
}

void remove_linked_parts(PackageEdit& package, const std::string& from, std::string_view type) {
  for (const Relationship& link : package.links(from, type)) {
    package.unlink(from, link.id);
    if (package.has(link.part)) package.remove(link.part);
  }
}

}  // namespace

void settle(Draft& draft, const Edits& edits, const Surroundings& surroundings) {
  refuse_replaced_model_sources(draft.book(), edits);
  if (may_be_out_of_date(draft.book(), edits)) {
    draft.begin_step();
    make_current(draft.book(), edits, surroundings);
  }
  WorkbookEdit& book = draft.book();
  if (!edits.replaced().empty()) remove_linked_parts(book.package(), "", "thumbnail");
  if (edits.changed().empty()) return;
  book.root().ensure("calcPr", kWorkbookOrder).set("fullCalcOnLoad", "1");
  remove_linked_parts(book.package(), book.part(), "calcChain");
}

}  // namespace xlsx
