#include "core/calc/evaluator.h"

#include <algorithm>
#include <utility>

namespace xlsx::calc {

Operand Evaluator::run(const Expression& formula, const Range& own_cells, bool is_array,
                       std::span<const Operand> locals) {
  context_.begin(own_cells);
  is_array_formula_ = is_array;
  depth_ = 0;
  arguments_.clear();
  locals_.assign(locals.begin(), locals.end());
  first_local_ = 0;
  try {
    const Operand result = value_of(formula, is_array);
    return result.array != nullptr && !is_array ? Operand(result.array->at(0, 0)) : result;
  } catch (const Declined& declined) {
    context_.decline({0, context_.book().add_reason(declined.reason)});
    return {};
  }
}

Operand Evaluator::evaluate(const Expression& expression, bool is_array) {
  // Through names, expressions can nest deeper than those of any one formula.
  constexpr int kDeepest = 400;
  if (expression.is == Expression::Is::kConstant) return expression.constant;
  if (expression.is == Expression::Is::kCells) return reference(expression.cells);
  if (++depth_ > kDeepest) throw Declined{"is nested too deep"};
  const Operand result = evaluate_nested(expression, is_array);
  --depth_;
  return result;
}

Operand Evaluator::evaluate_nested(const Expression& expression, bool is_array) {
  if (expression.is == Is::kOperation) return operation(expression, is_array);
  if (expression.is == Is::kNegation || expression.is == Is::kPercent) return unary(expression, is_array);
  // Operators go on, to find all the cells that they wait for. What lies in a call may not be needed.
  if (context_.is_stopped()) return {};
  switch (expression.is) {
    case Is::kCall: return call(expression, is_array);
    case Is::kName: return name(*expression.name);
    case Is::kLocal: return locals_[first_local_ + expression.index];
    case Is::kIfs:
    case Is::kSwitch: return cases(expression, is_array);
    case Is::kLet: return let(expression, is_array);
    case Is::kSingle: return single(evaluate(expression.parts[0], false));
    case Is::kSpill: return spill(evaluate(expression.parts[0], is_array));
    case Is::kDeclined: context_.decline({0, expression.index}); return {};
    case Is::kOwnRow: {
      const Address own = context_.own_cells().corner();
      const Area body = expression.cells.from(own);
      if (!body.has_row(own.row)) return ErrorCode::kValue;
      return context_.reference_to({expression.cells.first_sheet, {own.row, body.left, own.row, body.right}});
    }
    default: return choice(expression, is_array);
  }
}

Operand Evaluator::value_of(const Expression& expression, bool is_array) {
  if (const RelativeRange& cells = expression.cells;
      expression.is == Expression::Is::kCells && cells.first_sheet == cells.last_sheet) {
    const Area area = cells.from(context_.own_cells().corner());
    if (area.is_one_cell()) return context_.read(cells.first_sheet, {area.top, area.left});
  }
  const Operand operand = evaluate(expression, is_array);
  return operand.is_reference() ? dereference(operand, is_array) : operand;
}

Operand Evaluator::dereference(const Operand& operand, bool is_array) {
  if (!operand.is_reference()) return operand;
  if (operand.ranges.size() > 1) return ErrorCode::kValue;
  const Range& range = operand.ranges[0];
  if (!is_array || range.area.is_one_cell()) return intersect(range);
  return context_.settle(range) ? operand : Operand();
}

Scalar Evaluator::intersect(const Range& range) {
  const Address own = context_.own_cells().corner();
  const Address cell{range.rows() == 1 ? range.area.top : own.row,
                     range.columns() == 1 ? range.area.left : own.column};
  if (!range.area.has_row(cell.row) || !range.area.has_column(cell.column)) return ErrorCode::kValue;
  return context_.read(range.sheet, cell);
}

Operand Evaluator::reference(const RelativeRange& cells) {
  const Area area = cells.from(context_.own_cells().corner());
  const std::span<Range> ranges = context_.scratch().new_ranges(cells.last_sheet - cells.first_sheet + 1);
  for (std::uint32_t sheet = cells.first_sheet; Range & range : ranges) range = {sheet++, area};
  return std::span<const Range>(ranges);
}

/// Excel calculates a name as an array formula.
Operand Evaluator::name(const Program& program) {
  context_.tick();
  const std::size_t outer_locals = std::exchange(first_local_, locals_.size());
  const bool was_array_formula = std::exchange(is_array_formula_, true);
  const Operand result = evaluate(program.compiled->root, true);
  is_array_formula_ = was_array_formula;
  first_local_ = outer_locals;
  return result;
}

Operand Evaluator::single(const Operand& operand) {
  if (operand.array != nullptr) return operand.array->at(0, 0);
  if (operand.ranges.size() != 1 || operand.ranges[0].area.is_one_cell()) return operand;
  return intersect(operand.ranges[0]);
}

Operand Evaluator::spill(const Operand& first_cell) {
  if (first_cell.scalar.is_error()) return first_cell;
  if (first_cell.ranges.size() != 1 || !first_cell.ranges[0].area.is_one_cell()) return ErrorCode::kReference;
  const Range& cell = first_cell.ranges[0];
  const Scalar value = context_.read(cell.sheet, cell.corner());
  const Slot* slot = context_.book().sheet(cell.sheet).find(cell.corner());
  if (slot == nullptr || slot->formula == 0 || value == Scalar(ErrorCode::kSpill))
    return ErrorCode::kReference;
  const Range filled = context_.book().range_of(slot->formula);
  return filled.corner() == cell.corner() ? context_.reference_to(filled) : Operand(ErrorCode::kReference);
}

const Array& Evaluator::array_spanning(std::span<const Grid> grids) {
  std::size_t rows = 1;
  std::size_t columns = 1;
  for (const Grid& grid : grids) {
    rows = std::max(rows, grid.rows());
    columns = std::max(columns, grid.columns());
  }
  std::size_t distinct = 1;
  for (const Grid& grid : grids) {
    if (grid.rows() > 1)
      distinct = std::max(distinct, grid.rows() == rows ? grid.distinct_rows() : grid.rows() + 1);
  }
  return context_.scratch().new_array(rows, columns, distinct);
}

}  // namespace xlsx::calc
