#include "core/calc/changes.h"

#include <algorithm>
#include <utility>

#include "core/calc/comparison.h"

namespace xlsx::calc {

void Changes::reach(std::span<const Range> changed) {
  if (changed.empty()) return;
  if (!index_) index_.emplace(book_);
  const ReaderIndex::Visit visit = [&](const Range& readers) { affect(readers); };
  unfollowed_.assign(changed.begin(), changed.end());
  if (affected_.empty()) {
    index_->visit_readers_of_anything(visit);
    // Any change may be in the way of a spill that is blocked, or make way for it.
    for (const auto& [id, area] : book_.arrays()) {
      const FormulaCell& cell = book_.formula(id);
      const Range first = Range::of_cell(cell.sheet, cell.address);
      if (cell.is_dynamic && area.is_one_cell() &&
          book_.sheet(cell.sheet).find(cell.address)->value.is_error())
        affect(first);
    }
  }
  for (std::uint32_t turn = 1; !unfollowed_.empty(); ++turn) {
    if (turn % 1024 == 0) book_.resources().check_interrupt();
    const Range range = unfollowed_.back();
    unfollowed_.pop_back();
    index_->visit_readers(range, visit);
  }
}

void Changes::note_edited(std::span<const Range> edited) {
  edited_.insert(edited_.end(), edited.begin(), edited.end());
  reach(edited);
  for (const Range& range : edited) {
    const Area& area = range.area;
    if (!book_.may_have_formulas(range.sheet)) continue;
    for (std::uint32_t column = area.left;
         column <= area.right && book_.sheet(range.sheet).column(column) != nullptr; ++column)
      affect({range.sheet, {area.top, column, area.bottom, column}});
  }
  reach(std::exchange(unfollowed_, {}));
}

void Changes::affect(const Range& readers) {
  const std::uint32_t column = readers.area.left;
  const std::size_t earlier = unfollowed_.size();
  for (const Slot& slot :
       book_.sheet(readers.sheet).column(column)->between(readers.area.top, readers.area.bottom)) {
    if (slot.formula == 0 || book_.formula(slot.formula).is_affected) continue;
    FormulaCell& cell = book_.formula(slot.formula);
    affected_.emplace_back(FormulaId{slot.formula}, cell.state);
    cell.is_affected = true;
    make_pending(slot.formula);
    Area* last = unfollowed_.size() > earlier ? &unfollowed_.back().area : nullptr;
    if (last != nullptr && !cell.is_array && last->bottom + 1 == slot.row) {
      last->bottom = slot.row;
    } else {
      unfollowed_.push_back(book_.range_of(slot.formula));
    }
  }
}

void Changes::make_pending(FormulaId id) {
  FormulaCell& cell = book_.formula(id);
  cell.state = State::kPending;
  cell.is_uncalculable = false;
  for (CellColumn& column : book_.sheet(cell.sheet).columns_of(book_.range_of(id).area)) column.forget();
}

bool Changes::was_changed(const Range& range) const {
  const auto meets = [&](const Range& edited) {
    return edited.sheet == range.sheet && overlap_of(edited.area, range.area);
  };
  if (std::ranges::any_of(edited_, meets)) return true;
  return std::ranges::any_of(book_.sheet(range.sheet).columns_of(range.area), [&](CellColumn& column) {
    return std::ranges::any_of(column.between(range.area.top, range.area.bottom),
                               [](const Slot& slot) { return slot.is_changed; });
  });
}

void Changes::write(std::uint32_t sheet, std::uint32_t column, Slot& slot, const Scalar& value,
                    FormulaId formula, bool is_affected) {
  if (slot.value == value && slot.formula == formula) return;
  if (is_affected) {
    memory_.add(sizeof(OldSlot));
    old_slots_.push_back({sheet, column, slot});
  }
  // A result that differs from the saved one in its last bits is no change.
  const bool is_close =
      value.is_number() && slot.value.is_number() && compare_numbers(value.number, slot.value.number) == 0;
  slot.is_changed = slot.is_changed || (slot.value != value && !is_close);
  slot.value = (is_affected ? texts_ : book_.constants()).keep(value);
  slot.formula = formula & kIdMask;
}

void Changes::resize(FormulaId array, const Area& area) {
  Area& filled = book_.arrays().at(array);
  if (book_.formula(array).is_affected) old_areas_.emplace_back(array, filled);
  for (CellColumn& column : book_.sheet(book_.formula(array).sheet).columns_of(hull_of(filled, area)))
    column.forget();
  filled = area;
}

void Changes::rewind() {
  for (auto old = old_slots_.rbegin(); old != old_slots_.rend(); ++old) {
    CellColumn& column = *book_.sheet(old->sheet).column(old->column);
    *column.find(old->slot.row) = old->slot;
    column.forget();
  }
  for (auto old = old_areas_.rbegin(); old != old_areas_.rend(); ++old)
    book_.arrays().at(old->first) = old->second;
  for (const FormulaId id : finished_) make_pending(id);
  old_slots_.clear();
  old_areas_.clear();
  finished_.clear();
  texts_.clear();
  memory_.clear();
}

void Changes::release() {
  rewind();
  for (const auto& [id, state] : affected_) {
    book_.formula(id).is_affected = false;
    // Its cause may have been replaced since.
    const bool is_found_again =
        state == State::kDeclined && !book_.formula(id).program->compiled->reads.empty();
    book_.formula(id).state = is_found_again ? State::kPending : state;
  }
  affected_.clear();
  if (index_) index_->restart();
}

}  // namespace xlsx::calc
