#include "core/write/follow/refresh.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "core/base/text.h"
#include "core/opc/escapes.h"
#include "core/opc/parts.h"
#include "core/write/edit/fill_cells.h"
#include "core/write/edit/schema.h"
#include "core/write/edit/sheet_edit.h"
#include "core/write/follow/pivot_caches.h"

namespace xlsx {

namespace {

void drop_value(Node& cell) {
  cell.remove("v");
  cell.remove("is");
  cell.unset("t");
  cell.unset("vm");
}

/// The cells that an `f` element with these attributes fills, if it is an array formula or a data table.
std::optional<Area> array_area(std::string_view type, std::string_view ref) {
  return type == "array" || type == "dataTable" ? parse_area(ref) : std::nullopt;
}

void follow_names(WorkbookEdit& book, const RangeFollower& follower) {
  for (Node* name : book.defined_names()) {
    const std::string formula = name->text();
    const bool is_plain = std::ranges::none_of(syntax::tokens_of(formula), [](const syntax::Token& token) {
      return token.kind > syntax::TokenKind::kCells && token.kind != syntax::TokenKind::kSign;
    });
    follower.follow_text(*name, "", is_plain ? RangeFollower::Use::kCover : RangeFollower::Use::kCalculation);
  }
}

void follow_charts_and_tables(PackageEdit& package, const WorkbookEdit::SheetEntry& sheet,
                              const RangeFollower& follower, std::set<const Node*>& done) {
  const auto first_visit = [&](const std::string& part) -> Node* {
    if (!package.has(part) || package.was_streamed(part)) return nullptr;
    Node* root = &package.root(part);
    return done.insert(root).second ? root : nullptr;
  };
  for (const Relationship& drawing : package.links(sheet.part, "drawing")) {
    for (const Relationship& link : package.links(drawing.part)) {
      if (Node* chart = link.type == "chart" || link.type == "chartEx" ? first_visit(link.part) : nullptr)
        follower.follow_chart(*chart);
    }
  }
  for (const Relationship& link : package.links(sheet.part, "table")) {
    Node* table = first_visit(link.part);
    if (table == nullptr) continue;
    for (Node* formula : table->descendants("calculatedColumnFormula"))
      follower.follow_text(*formula, sheet.name, RangeFollower::Use::kCalculation);
  }
}

/// What a pass over a sheet in the original found.
struct SheetContents {
  bool has_formulas = false;
  bool has_rules_to_follow = false;
};

SheetContents survey_sheet(PackageEdit& package, const WorkbookEdit::SheetEntry& sheet,
                           const RangeFollower& follower, Dependencies& dependencies, PivotCaches& pivots) {
  SheetContents survey;
  bool is_in_rows = false;
  Address cell;
  const bool needs_addresses = pivots.reads(sheet.index);
  const auto open = [&](const Element& element) {
    const std::string_view name = element.name();
    if (name == "sheetData") is_in_rows = true;
    if (!is_in_rows || !needs_addresses) return;
    if (name == "row") {
      cell = {parse_integer<std::uint32_t>(element.get("r")).value_or(cell.row + 1), 0};
    } else if (name == "c") {
      cell = parse_address(element.get("r")).value_or(Address{cell.row, cell.column + 1});
    } else if (name == "f") {
      const Area own{cell.row, cell.column, cell.row, cell.column};
      pivots.note_cells({sheet.index, array_area(element.get("t"), element.get("ref")).value_or(own)},
                        sheet.index);
    }
  };
  const auto close = [&](const Element& element, std::string_view text) {
    const std::string_view name = element.name();
    if (name == "sheetData") is_in_rows = false;
    if (name == "f" && is_in_rows) {
      survey.has_formulas = true;
      dependencies.add_formula(sheet.index, unescaped(text), sheet.index);
    } else if ((name == "f" || name.starts_with("formula")) && follower.has_resizes()) {
      if (follower.follow(text, sheet.name, RangeFollower::Use::kCalculation) != text)
        survey.has_rules_to_follow = true;
    }
  };
  visit_part(*package.original(), sheet.part, "a sheet", {open, close});
  return survey;
}

void rewrite_sheet(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet, const RangeFollower& follower,
                   bool is_stale) {
  SheetEdit edit(book.package(), sheet.part);
  book.strings().note_rewritten(edit);
  if (follower.has_resizes()) follower.follow_rules(edit.root(), sheet.name);
  StoredRows rows(book.package(), sheet.part);
  ZipWriter& zip = edit.begin_rows();
  ResultDropper dropper;
  while (Node* row = rows.next()) {
    for (Node* cell : row->children("c")) {
      if (is_stale) {
        dropper.drop(*cell);
        follower.follow_cell(*cell, sheet.name);
      }
      book.strings().note_kept(*cell);
      const std::uint32_t column = stored_column(*cell);
      edit.cover({rows.number(), column, rows.number(), column});
    }
    row->write(zip.buffer());
    zip.flush_if_full();
  }
  edit.finish();
}

void ask_for_full_calculation(WorkbookEdit& book) {
  book.root().ensure("calcPr", kWorkbookOrder).set("fullCalcOnLoad", "1");
  for (const Relationship& link : book.package().links(book.part(), "calcChain")) {
    book.package().unlink(book.part(), link.id);
    if (!link.part.empty()) book.package().remove(link.part);
  }
}

}  // namespace

void ResultDropper::drop(Node& cell) {
  if (const Node* formula = cell.child("f")) {
    drop_value(cell);
    if (const auto area = array_area(formula->get("t"), formula->get("ref"))) {
      // Arrays do not overlap, so those that start in its columns have ended.
      arrays_.erase(arrays_.lower_bound(area->left), arrays_.upper_bound(area->right));
      arrays_.emplace(area->left, *area);
    }
  } else if (const auto address = arrays_.empty() ? std::nullopt : parse_address(cell.get("r"))) {
    const auto next = arrays_.upper_bound(address->column);
    if (next == arrays_.begin()) return;
    const Area& area = std::prev(next)->second;
    if (area.has_row(address->row) && area.has_column(address->column)) drop_value(cell);
  }
}

void follow_resizes_in_sheet(Node& root, const SheetChange& change) {
  const RangeFollower follower({&change, 1});
  if (follower.has_resizes()) follower.follow_rules(root, change.sheet->name);
}

void refresh_dependents(WorkbookEdit& book, const std::vector<SheetChange>& changes) {
  if (changes.empty()) return;
  PackageEdit& package = book.package();
  const RangeFollower follower(changes);
  if (follower.has_resizes()) {
    follow_names(book, follower);
    std::set<const Node*> done;
    for (const WorkbookEdit::SheetEntry& sheet : book.sheets()) {
      if (!sheet.part.empty()) follow_charts_and_tables(package, sheet, follower, done);
    }
  }

  Dependencies dependencies(book);
  PivotCaches pivots(book, follower, dependencies);
  for (const SheetChange& change : changes) {
    dependencies.add(change.sheet->index, dependencies.any_change());
    pivots.note_cells({change.sheet->index, change.changed}, dependencies.any_change());
  }
  std::vector<SheetContents> surveys(book.sheets().size());
  for (const WorkbookEdit::SheetEntry& sheet : book.sheets()) {
    if (!sheet.is_worksheet || sheet.is_new || !package.has(sheet.part)) continue;
    // A sheet that is written already matters only for the formulas in a pivot table's source.
    if (!package.was_streamed(sheet.part) || pivots.reads(sheet.index))
      surveys[sheet.index] = survey_sheet(package, sheet, follower, dependencies, pivots);
  }

  const std::vector<bool> is_stale = dependencies.find_stale();
  for (const WorkbookEdit::SheetEntry& sheet : book.sheets()) {
    const bool has_stale_results = is_stale[sheet.index] && surveys[sheet.index].has_formulas;
    if ((has_stale_results || surveys[sheet.index].has_rules_to_follow) && !package.was_streamed(sheet.part))
      rewrite_sheet(book, sheet, follower, has_stale_results);
  }
  pivots.refresh(is_stale);
  ask_for_full_calculation(book);
}

}  // namespace xlsx
