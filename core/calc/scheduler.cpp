#include "core/calc/scheduler.h"

#include <algorithm>
#include <utility>

#include "core/calc/compiler.h"

namespace xlsx::calc {

void Scheduler::restart() {
  spilled_through_ = 0;
  evaluator_.forget();
}

void Scheduler::finish(FormulaId id) {
  // Each round settles one more link of a chain of spills.
  constexpr int kMostRounds = 64;
  for (int round = 1;; ++round) {
    const FormulaId spilled_before = spilled_through_;
    concluded_.clear();
    must_repeat_ = has_kept_cycle_ = false;
    run_dynamic_arrays();
    // A sheet that this loads may have more of them.
    if (id != 0 && !must_repeat_) run(id);
    while (run_dynamic_arrays()) {
    }
    if (!must_repeat_) return;
    for (const FormulaId again : concluded_) changes_.make_pending(again);
    changes_.reach(std::exchange(new_spills_, {}));
    evaluator_.forget();
    spilled_through_ = changes_.has_inputs() ? 0 : spilled_before;
    if (round < kMostRounds) continue;
    for (const FormulaId again : concluded_) {
      FormulaCell& cell = book_.formula(again);
      if (!cell.is_dynamic) continue;
      cell.cause = {again, book_.add_reason("spills into cells that it depends on")};
      cell.state = State::kDeclined;
    }
  }
}

bool Scheduler::run_dynamic_arrays() {
  bool has_run = false;
  for (auto array = book_.arrays().upper_bound(spilled_through_); array != book_.arrays().end(); ++array) {
    spilled_through_ = array->first;
    const FormulaCell& cell = book_.formula(array->first);
    // An input may have taken its place.
    if (!cell.is_dynamic || book_.sheet(cell.sheet).find(cell.address)->formula != array->first) continue;
    has_run = true;
    run(array->first);
  }
  return has_run;
}

void Scheduler::run(FormulaId id) {
  for (stack_.push_back(id); !stack_.empty();) {
    const FormulaId top = stack_.back();
    if (top == kRangeMark) {
      advance_range();
    } else if (const State state = book_.formula(top).state;
               state == State::kPending || state == State::kWaiting) {
      step(top);
    } else {
      stack_.pop_back();
    }
  }
}

/// Takes the range's formulas one by one. One that waits or is declined ends that, and the reader then meets
/// it.
void Scheduler::advance_range() {
  Range& rest = ranges_.back();
  const auto is_open = [&](FormulaId id) { return !book_.formula(id).has_result(); };
  for (CellColumn& column : book_.sheet(rest.sheet).columns_of(rest.area)) {
    if (const Slot* open = column.find_open(rest.area.top, rest.area.bottom, is_open)) {
      if (book_.formula(open->formula).state != State::kPending) break;
      return stack_.push_back(open->formula);
    }
    ++rest.area.left;
  }
  ranges_.pop_back();
  stack_.pop_back();
}

void Scheduler::step(FormulaId id) {
  FormulaCell& cell = book_.formula(id);
  cell.state = State::kWaiting;
  if (cell.is_uncalculable) return keep_saved_or_decline(id);
  const Range own =
      cell.is_array && !cell.is_dynamic ? book_.range_of(id) : Range::of_cell(cell.sheet, cell.address);
  const Operand result = evaluator_.run(compile(book_, *cell.program).root, own, cell.is_array);
  if (!context_.is_stopped()) {
    store(id, result);
    return conclude(id, State::kCalculated);
  }
  const Context::Obstacles& obstacles = context_.obstacles();
  if (obstacles.cause) {
    cell.cause = {obstacles.cause->formula != 0 ? obstacles.cause->formula : id, obstacles.cause->reason};
    cell.is_uncalculable = true;
  } else if (obstacles.cycle != 0) {
    mark_cycle(obstacles.cycle);
  } else {
    wait();
  }
}

void Scheduler::wait() {
  const Context::Obstacles& obstacles = context_.obstacles();
  stack_.insert(stack_.end(), obstacles.formulas.rbegin(), obstacles.formulas.rend());
  for (const Range& range : obstacles.ranges) {
    ranges_.push_back(range);
    stack_.push_back(kRangeMark);
  }
}

/// The cycle is `first` and all that waits above it.
void Scheduler::mark_cycle(FormulaId first) {
  const Cause cause{first, book_.add_reason("is part of a cycle")};
  for (auto entry = stack_.rbegin(); entry != stack_.rend(); ++entry) {
    if (*entry == kRangeMark || book_.formula(*entry).state != State::kWaiting) continue;
    FormulaCell& cell = book_.formula(*entry);
    if (!cell.is_uncalculable) cell.cause = cause;
    cell.is_uncalculable = true;
    if (*entry == first) break;
  }
}

/// A formula that can't be calculated keeps its saved result while nothing that it reads has changed.
void Scheduler::keep_saved_or_decline(FormulaId id) {
  FormulaCell& cell = book_.formula(id);
  const Compiled& formula = compile(book_, *cell.program);
  bool is_kept = cell.has_saved_result && !(formula.may_read_anything && cell.is_affected);
  bool is_in_cycle = false;
  const auto is_open = [&](FormulaId read) { return !book_.formula(read).has_result(); };
  for (auto read = formula.reads.begin(); is_kept && read != formula.reads.end(); ++read) {
    for (Range range{read->first_sheet, read->from(cell.address)}; is_kept && range.sheet <= read->last_sheet;
         ++range.sheet) {
      for (CellColumn& column : book_.sheet(range.sheet).columns_of(range.area)) {
        for (std::uint32_t top = range.area.top; is_kept && top <= range.area.bottom;) {
          const Slot* open = column.find_open(top, range.area.bottom, is_open);
          if (open == nullptr) break;
          const State state = book_.formula(open->formula).state;
          if (state == State::kPending) return stack_.push_back(open->formula);
          is_in_cycle |= state == State::kWaiting;
          is_kept = state == State::kWaiting && !cell.is_affected;
          top = open->row + 1;
        }
      }
      is_kept = is_kept && !changes_.was_changed(range);
    }
  }
  has_kept_cycle_ |= is_kept && is_in_cycle;
  if (!is_kept && has_kept_cycle_ && cell.has_saved_result && !cell.is_affected) {
    cell.has_saved_result = false;
    must_repeat_ = true;
  }
  conclude(id, is_kept ? State::kSaved : State::kDeclined);
}

void Scheduler::conclude(FormulaId id, State state) {
  FormulaCell& cell = book_.formula(id);
  cell.state = state;
  concluded_.push_back(id);
  if (cell.is_affected) changes_.note_finished(id);
}

void Scheduler::store(FormulaId id, const Operand& result) {
  const FormulaCell& cell = book_.formula(id);
  if (cell.is_array) return store_array(id, context_.grid_of(result));
  Slot& slot = *book_.sheet(cell.sheet).find(cell.address);
  changes_.write(cell.sheet, cell.address.column, slot,
                 result.scalar.is_blank() ? Scalar(0.0) : result.scalar, id, cell.is_affected);
}

void Scheduler::store_array(FormulaId id, const Grid& values) {
  const FormulaCell& cell = book_.formula(id);
  SheetCells& cells = book_.sheet(cell.sheet);
  const Area before = book_.range_of(id).area;
  Area area = before;
  bool is_blocked = false;
  if (cell.is_dynamic) {
    area.bottom = area.top + static_cast<std::uint32_t>(values.rows() - 1);
    area.right = area.left + static_cast<std::uint32_t>(values.columns() - 1);
    is_blocked = !area.is_one_cell() && !can_spill(id, area);
    if (is_blocked) area = Range::of_cell(cell.sheet, cell.address).area;
  }
  for (std::uint32_t column = area.left; column <= area.right; ++column) {
    for (Slot& slot : cells.fill(column, area.top, area.bottom, book_.memory())) {
      context_.tick();
      const Scalar value =
          is_blocked ? ErrorCode::kSpill : values.stretched_at(slot.row - area.top, column - area.left);
      changes_.write(cell.sheet, column, slot, value.is_blank() ? Scalar(0.0) : value, id, cell.is_affected);
    }
  }
  if (area == before) return;
  for (std::uint32_t column = before.left; column <= before.right; ++column) {
    for (Slot& slot : cells.column(column)->between(area.has_column(column) ? area.bottom + 1 : before.top,
                                                    std::max(before.bottom, area.bottom))) {
      if (slot.formula == id) changes_.write(cell.sheet, column, slot, {}, 0, cell.is_affected);
    }
  }
  changes_.resize(id, area);
  must_repeat_ = true;
  if (cell.is_affected) new_spills_.push_back({cell.sheet, area});
}

bool Scheduler::can_spill(FormulaId id, const Area& area) {
  const std::uint32_t sheet = book_.formula(id).sheet;
  SheetCells& cells = book_.sheet(sheet);
  const auto meets = [&](const Area& other) { return overlap_of(area, other).has_value(); };
  const auto is_in_the_way = [&](const Slot& slot) {
    return slot.formula != id && (slot.formula != 0 || !slot.value.is_blank());
  };
  return area.bottom <= kLastRow && area.right <= kLastColumn && std::ranges::none_of(cells.merges, meets) &&
         std::ranges::none_of(book_.tables_of(sheet),
                              [&](const Table& table) { return meets(table.definition.area); }) &&
         std::ranges::none_of(cells.columns_of(area), [&](CellColumn& column) {
           return std::ranges::any_of(column.between(area.top, area.bottom), is_in_the_way);
         });
}

}  // namespace xlsx::calc
