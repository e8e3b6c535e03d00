#include "core/write/follow/range_follower.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/text.h"
#include "core/formula/rewrite.h"
#include "core/formula/sheets.h"
#include "core/intl/unicode.h"

namespace xlsx {

namespace {

using RangeUse = RangeFollower::Use;

/// Whether a range that takes in all rows of a block stands for them all. One cell, the sum across a row and
/// a running sum do so only by chance.
bool stands_for_all_rows(const Area& area, const syntax::Cells& written, RangeUse use) {
  if (use == RangeUse::kCover) return true;
  const bool is_across = area.top == area.bottom && area.left < area.right;
  if (use == RangeUse::kSeries) return !is_across;
  const bool is_fixed = written.first.row.is_fixed;
  return written.has_colon && is_fixed == written.last.row.is_fixed && (is_fixed || !is_across);
}

Area area_after(Area area, const syntax::Cells& written, const SheetChange::Resize& resize, RangeUse use) {
  const Area& before = resize.before;
  const Area& after = resize.after;
  if (area.right < before.left || area.left > before.right) return area;
  const bool is_within = area.left >= before.left && area.right <= before.right;
  const std::uint32_t totals = resize.has_totals_row ? 1 : 0;
  if (totals > 0 && is_within && area.top == before.bottom + 1 && area.bottom == area.top) {
    area.top = area.bottom = after.bottom + 1;
    return area;
  }
  const std::uint32_t first_row = before.top + (resize.has_header ? 1 : 0);
  const bool has_all_rows =
      area.top <= first_row && area.bottom >= before.bottom && stands_for_all_rows(area, written, use);
  const bool ends_with_block = area.bottom <= before.bottom + totals;
  if (has_all_rows && is_within && ends_with_block) {
    area.bottom = std::max(area.top, after.bottom + (area.bottom - before.bottom));
  } else if (has_all_rows && use != RangeUse::kCalculation) {
    // It covers other cells too, so it never shrinks.
    area.bottom = std::max(area.bottom, after.bottom + (area.bottom > before.bottom ? totals : 0));
  } else if (use == RangeUse::kCalculation || area.top < before.top || area.bottom > before.bottom) {
    return area;
  }
  // A series across the block leaves out the labels in its first column.
  const std::uint32_t first_column = before.left + (use == RangeUse::kSeries ? 1 : 0);
  if (is_within && area.left <= first_column && area.left < area.right && area.right == before.right)
    area.right = std::max(area.left, after.right);
  return area;
}

}  // namespace

RangeFollower::RangeFollower(std::span<const SheetChange> changes) {
  for (const SheetChange& change : changes) {
    for (const SheetChange::Resize& resize : change.resizes) {
      if (resize.before != resize.after) resizes_[fold_case(change.sheet->name)].push_back(resize);
    }
  }
}

std::string RangeFollower::follow(std::string_view formula, std::string_view home, Use use) const {
  std::set<std::uint32_t> changed_heights;
  std::set<std::uint32_t> kept_heights;
  std::string result = rewrite_cells(formula, [&](const syntax::Token& token) {
    const syntax::Sheets sheets = syntax::sheets_of(token.qualifier);
    if (!token.cells.has_corners() || sheets.is_in_other_workbook || sheets.is_deleted) return token.cells;
    const Area old = token.cells.area();
    Area area = old;
    const auto found = resizes_.find(fold_case(sheets.first.empty() ? home : sheets.first));
    if (found != resizes_.end() && sheets.last.empty()) {
      for (const SheetChange::Resize& resize : found->second) {
        if (area == old) area = area_after(old, token.cells, resize, use);
      }
    }
    if (old.top < old.bottom)
      (area.bottom == old.bottom ? kept_heights : changed_heights).insert(old.bottom - old.top);
    return token.cells.moved_to(area);
  });
  // Ranges of one height may be paired row by row, as in SUMPRODUCT, so all of them follow or none does.
  const bool parts_a_pair = std::any_of(changed_heights.begin(), changed_heights.end(),
                                        [&](std::uint32_t height) { return kept_heights.contains(height); });
  if (use == Use::kCalculation && parts_a_pair) return std::string(formula);
  return result;
}

void RangeFollower::follow_text(Node& element, std::string_view home, Use use) const {
  element.set_text(follow(element.text(), home, use));
}

void RangeFollower::follow_attribute(Node& element, std::string_view attribute, std::string_view home) const {
  if (const auto ranges = element.find(attribute)) element.set(attribute, follow(*ranges, home, Use::kCover));
}

void RangeFollower::follow_cell(Node& cell, std::string_view home) const {
  Node* formula = has_resizes() ? cell.child("f") : nullptr;
  if (formula == nullptr) return;
  const std::string old = formula->text();
  const std::string followed = follow(old, home, Use::kCalculation);
  if (followed == old) return;
  if (const auto shared = formula->get("t") == "shared" ? parse_area(formula->get("ref")) : std::nullopt) {
    // The text serves all cells that share it, so it must be right for the last of them too.
    const auto rows = static_cast<int>(shared->bottom - shared->top);
    const auto columns = static_cast<int>(shared->right - shared->left);
    if (follow(shift_formula(old, rows, columns), home, Use::kCalculation) !=
        shift_formula(followed, rows, columns))
      return;
  }
  formula->set_text(followed);
}

void RangeFollower::follow_rules(Node& parent, std::string_view home) const {
  for (Node* element : parent.children()) {
    const std::string_view name = element->name();
    if (name == "customSheetViews") continue;
    if (name == "conditionalFormatting" || name == "dataValidation")
      follow_attribute(*element, "sqref", home);
    if (name == "autoFilter") follow_attribute(*element, "ref", home);
    if (element->child() != nullptr) {
      follow_rules(*element, home);
    } else if (name == "sqref") {
      // A sparkline lies in one cell.
      follow_text(*element, home, parent.name() == "sparkline" ? Use::kCalculation : Use::kCover);
    } else if (name == "f" || name.starts_with("formula")) {
      follow_text(*element, home, Use::kCalculation);
    } else if (name == "cfvo" && element->find("val")) {
      element->set("val", follow(element->get("val"), home, Use::kCalculation));
    }
  }
}

void RangeFollower::follow_chart(Node& parent) const {
  bool has_changed = false;
  for (Node* element : parent.children()) {
    if (element->name() == "tx") {
      // A title or a series' name does not grow.
      for (Node* formula : element->descendants("f")) follow_text(*formula, "", Use::kCalculation);
    } else if (element->name() == "f" || element->name() == "sqref") {
      const std::string old = element->text();
      follow_text(*element, "", Use::kSeries);
      has_changed = has_changed || element->text() != old;
    } else {
      follow_chart(*element);
    }
  }
  if (has_changed) parent.remove_if([](const Node& element) { return element.name().ends_with("Cache"); });
}

}  // namespace xlsx
