#include "core/calc/calculator.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/calc/compiler.h"
#include "core/calc/scheduler.h"

namespace xlsx::calc {

struct Calculator::Parts {
  Parts(Workbook& workbook, const Options& options)
      : book(&workbook, workbook.resources(), options.trusts_saved_results),
        scheduler(book, options, changes) {}

  [[nodiscard]] std::string place(std::uint32_t sheet, Address cell) const {
    return book.workbook()->sheets()[sheet].name + '!' + to_text(cell);
  }

  Book book;
  Changes changes{book};
  Scheduler scheduler;
  std::vector<Range> input_cells;
};

Calculator::Calculator(Workbook& workbook, const Options& options)
    : parts_(std::make_unique<Parts>(workbook, options)) {}

Calculator::~Calculator() = default;

Outcome Calculator::outcome(std::uint32_t sheet, Address cell) {
  Book& book = parts_->book;
  SheetCells& cells = book.sheet(sheet);
  // Spills decide which formula the cell has, and may move its slot.
  parts_->scheduler.finish(0);
  const Slot* slot = cells.find(cell);
  if (slot != nullptr && slot->formula != 0 && !book.formula(slot->formula).has_result()) {
    parts_->scheduler.finish(slot->formula);
    slot = cells.find(cell);
  }
  if (slot == nullptr) return {};
  if (slot->formula == 0) return {slot->value, {}, !slot->is_changed, slot->is_changed};
  const FormulaCell& formula = book.formula(slot->formula);
  if (formula.has_result()) return {slot->value, {}, !slot->is_changed, formula.is_affected};
  const FormulaCell& origin = book.formula(formula.cause.formula);
  const std::string place = parts_->place(origin.sheet, origin.address);
  const std::string& reason = book.reason(formula.cause.reason);
  return {{},
          &origin == &formula ? fmt::format("the formula in {} {}", place, reason)
                              : fmt::format("the formula needs {}, which {}", place, reason),
          false,
          formula.is_affected};
}

void Calculator::assume(std::span<const Input> inputs) {
  Book& book = parts_->book;
  Changes& changes = parts_->changes;
  const auto cell_of = [](const Input& input) { return Range::of_cell(input.sheet, input.cell); };
  if (std::ranges::equal(inputs, parts_->input_cells, {}, cell_of)) {
    changes.rewind();
  } else {
    changes.release();
    parts_->scheduler.restart();
    parts_->input_cells.clear();
    // A spill must have its size before it is known who reads it.
    for (std::uint32_t sheet = 0; sheet < book.sheet_count(); ++sheet) book.sheet(sheet);
    parts_->scheduler.finish(0);
    for (const Input& input : inputs) {
      const Slot* slot = book.sheet(input.sheet).find(input.cell);
      if (slot != nullptr && slot->formula != 0 && !book.range_of(slot->formula).area.is_one_cell()) {
        fail("{} can't be an input, because it lies within the array formula or spill in {}",
             parts_->place(input.sheet, input.cell), to_text(book.range_of(slot->formula).area));
      }
    }
    std::ranges::transform(inputs, std::back_inserter(parts_->input_cells), cell_of);
    changes.reach(parts_->input_cells);
  }
  for (const Input& input : inputs) {
    SheetCells& cells = book.sheet(input.sheet);
    Slot& slot = cells.fill(input.cell.column, input.cell.row, input.cell.row, book.memory())[0];
    changes.write(input.sheet, input.cell.column, slot, input.value, 0, true);
    cells.column(input.cell.column)->forget();
  }
  parts_->scheduler.restart();
}

void Calculator::note_edited(std::span<const Range> edited) {
  parts_->changes.note_edited(edited);
  parts_->scheduler.restart();
}

void Calculator::note_lacks_formulas(std::uint32_t sheet) { parts_->book.note_lacks_formulas(sheet); }

void Calculator::note_unknown(std::span<const Range> cells, const std::string& reason) {
  parts_->changes.reach(cells);
  for (const Range& range : cells) parts_->book.make_unknown(range, reason);
  parts_->scheduler.restart();
}

Area Calculator::filled_area(std::uint32_t sheet, Address cell) {
  SheetCells& cells = parts_->book.sheet(sheet);
  parts_->scheduler.finish(0);
  const Slot* slot = cells.find(cell);
  return (slot != nullptr && slot->formula != 0 ? parts_->book.range_of(slot->formula)
                                                : Range::of_cell(sheet, cell))
      .area;
}

std::vector<Area> Calculator::array_areas(std::uint32_t sheet) {
  Book& book = parts_->book;
  book.sheet(sheet);
  parts_->scheduler.finish(0);
  std::vector<Area> areas;
  for (const auto& [id, area] : book.arrays()) {
    if (book.formula(id).sheet == sheet) areas.push_back(area);
  }
  return areas;
}

void Calculator::for_each_difference(std::uint32_t sheet,
                                     const std::function<void(Address, const Outcome&)>& visit) {
  SheetCells& cells = parts_->book.sheet(sheet);
  parts_->scheduler.finish(0);
  for (std::uint32_t column = 1; column <= cells.columns.size(); ++column) {
    for (std::uint32_t row = 1;; ++row) {
      const std::span<Slot> rest = cells.column(column)->between(row, kLastRow);
      const auto next =
          std::ranges::find_if(rest, [](const Slot& slot) { return slot.formula != 0 || slot.is_changed; });
      if (next == rest.end()) break;
      row = next->row;
      if (const Outcome found = outcome(sheet, {row, column}); !found.is_as_saved)
        visit({row, column}, found);
    }
  }
}

struct LoneFormula::Parts {
  Parts(Resources& resources, const Options& options)
      : book(nullptr, resources, true), context(book, options) {}

  Book book;
  Context context;
  Evaluator evaluator{context};
  Compiled compiled;
};

LoneFormula::LoneFormula(std::string_view formula, std::span<const std::string> names, Resources& resources,
                         const Options& options)
    : parts_(std::make_unique<Parts>(resources, options)) {
  formula = trim(formula);
  consume(formula, "=");
  parts_->compiled = compile_alone(parts_->book, formula, names);
}

LoneFormula::~LoneFormula() = default;

Operand LoneFormula::result(std::span<const Operand> inputs) {
  const Operand result =
      parts_->evaluator.run(parts_->compiled.root, Range::of_cell(0, {1, 1}), true, inputs);
  if (parts_->context.is_stopped())
    fail("the formula {}", parts_->book.reason(parts_->context.obstacles().cause.value().reason));
  return result;
}

}  // namespace xlsx::calc
