#include "core/write/follow/edits.h"

#include <algorithm>

namespace xlsx {
namespace {

/// A column of formulas comes cell by cell, between those of the other columns, and is kept as one area.
void add_area(std::vector<Area>& areas, const Area& cells) {
  constexpr std::size_t kMostSearched = 64;
  for (std::size_t back = 1; back <= std::min(areas.size(), kMostSearched); ++back) {
    Area& earlier = areas[areas.size() - back];
    if (earlier.holds(cells)) return;
    if (earlier.left == cells.left && earlier.right == cells.right && earlier.bottom + 1 == cells.top) {
      earlier.bottom = cells.bottom;
      return;
    }
  }
  areas.push_back(cells);
}

}  // namespace

void Edits::note_changed(const SheetEntry& sheet, const Area& cells) {
  if (cells.top <= cells.bottom) add_area(changed_[index_of(sheet)], cells);
}

void Edits::note_replaced(const SheetEntry& sheet, const Area& cells) {
  if (cells.top <= cells.bottom) add_area(replaced_[index_of(sheet)], cells);
  note_changed(sheet, cells);
}

void Edits::protect_given(const WorkbookEdit& book, const SheetEntry& sheet, const Area& replaced) const {
  const auto found = given_.find(index_of(sheet));
  if (found == given_.end()) return;
  for (const Area& cell : found->second) {
    if (replaced.holds(cell))
      book.refuse(
          sheet,
          "values or marks writes this cell, and the rows would then replace it; write it in a later export",
          cell.corner());
  }
}

void Edits::note_move(const SheetEntry& sheet, const RowMove& move) {
  if (move.distance == 0) return;
  for (Areas* noted : {&changed_, &replaced_}) {
    const auto found = noted->find(index_of(sheet));
    if (found == noted->end()) continue;
    std::vector<Area> moved;
    for (const Area& area : found->second) {
      if (const auto now = move.moved(area)) moved.push_back(*now);
    }
    found->second = std::move(moved);
  }
  // Every range that gained or lost rows has one of these.
  const std::uint32_t top = move.distance > 0 ? move.first : move.first - 1;
  note_changed(sheet, {top, move.reach.left, move.first, move.reach.right});
}

void Edits::note_rows(const SheetEntry& sheet, const RowFacts& facts) {
  if (facts.has_formulas) with_formulas_.insert(index_of(sheet));
  lacks_results_ = lacks_results_ || facts.lacks_results;
}

bool any_overlaps(const Edits::Areas& areas, std::uint32_t sheet, const Area& area) {
  const auto found = areas.find(sheet);
  return found != areas.end() && std::ranges::any_of(found->second, [&](const Area& any) {
           return overlap_of(any, area).has_value();
         });
}

}  // namespace xlsx
