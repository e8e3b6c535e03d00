#include <array>
#include <cmath>

#include "core/calc/arithmetic.h"
#include "core/calc/comparison.h"
#include "core/calc/evaluator.h"

namespace xlsx::calc {
namespace {

using syntax::Operator;

Scalar arithmetic(Operator how, double a, double b, bool snaps_to_zero) {
  switch (how) {
    case Operator::kAdd: return snaps_to_zero ? add_and_snap(a, b) : a + b;
    case Operator::kSubtract: return snaps_to_zero ? add_and_snap(a, -b) : a - b;
    case Operator::kMultiply: return a * b;
    case Operator::kDivide: return b == 0 ? Scalar(ErrorCode::kDivision) : Scalar(a / b);
    default: return power(a, b);
  }
}

bool holds(Operator how, const Scalar& a, const Scalar& b) {
  if (how == Operator::kEqual || how == Operator::kUnequal)
    return are_equal(a, b) == (how == Operator::kEqual);
  const int order = compare(a, b);
  switch (how) {
    case Operator::kLess: return order < 0;
    case Operator::kAtMost: return order <= 0;
    case Operator::kGreater: return order > 0;
    default: return order >= 0;
  }
}

}  // namespace

Scalar Evaluator::apply(Operator how, const Scalar& left, const Scalar& right, bool snaps_to_zero) {
  if (how >= Operator::kAdd) {
    const Scalar a = context_.as_number(left);
    if (a.is_error()) return a;
    const Scalar b = context_.as_number(right);
    return b.is_error() ? b : arithmetic(how, a.number, b.number, snaps_to_zero);
  }
  if (left.is_error()) return left;
  if (right.is_error()) return right;
  if (how != Operator::kJoin) return holds(how, left, right);
  return context_.keep(std::string(context_.text(left)).append(context_.text(right)));
}

Operand Evaluator::operation(const Expression& expression, bool is_array) {
  const std::vector<Expression>& parts = expression.parts;
  const Operator kind = parts.back().joined_by;
  if (kind == Operator::kUnion || kind >= Operator::kIntersection)
    return reference_operation(expression, is_array);
  Operand left = value_of(parts[0], is_array);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const Operand right = value_of(parts[i], is_array);
    if (context_.is_stopped()) continue;
    const Operator how = parts[i].joined_by;
    const bool snaps = expression.snaps_to_zero && i + 1 == parts.size();
    if (left.is_scalar() && right.is_scalar()) {
      left.scalar = apply(how, left.scalar, right.scalar, snaps);
      continue;
    }
    const std::array sides{context_.grid_of(left), context_.grid_of(right)};
    left = for_each_element(sides, [&](std::size_t row, std::size_t column) {
      return apply(how, sides[0].stretched_at(row, column), sides[1].stretched_at(row, column), snaps);
    });
  }
  // A lone `+` makes values of a reference.
  if (!left.is_reference() || context_.is_stopped()) return left;
  const Grid cells = context_.grid_of(left);
  return for_each_element({&cells, 1},
                          [&](std::size_t row, std::size_t column) { return cells.at(row, column); });
}

Operand Evaluator::unary(const Expression& expression, bool is_array) {
  const auto change = [&](const Scalar& value) {
    const Scalar number = context_.as_number(value);
    if (number.is_error()) return number;
    return Scalar(expression.is == Expression::Is::kNegation ? -number.number : number.number / 100);
  };
  const Operand operand = value_of(expression.parts[0], is_array);
  if (context_.is_stopped()) return {};
  if (operand.is_scalar()) return change(operand.scalar);
  const Grid grid = context_.grid_of(operand);
  return for_each_element({&grid, 1},
                          [&](std::size_t row, std::size_t column) { return change(grid.at(row, column)); });
}

Operand Evaluator::reference_operation(const Expression& expression, bool is_array) {
  Operand left = evaluate(expression.parts[0], is_array);
  for (const Expression& part : std::span(expression.parts).subspan(1)) {
    const Operand right = evaluate(part, is_array);
    if (context_.is_stopped()) return {};
    left = combine_references(part.joined_by, left, right);
  }
  return left;
}

Operand Evaluator::combine_references(Operator how, const Operand& left, const Operand& right) {
  for (const Operand* side : {&left, &right}) {
    if (!side->is_reference()) return side->scalar.is_error() ? side->scalar.error : ErrorCode::kValue;
  }
  const std::size_t both = left.ranges.size() + right.ranges.size();
  const std::span<Range> ranges = context_.scratch().new_ranges(
      how == Operator::kIntersection ? left.ranges.size() * right.ranges.size() + 1 : both);
  std::ranges::copy(right.ranges, std::ranges::copy(left.ranges, ranges.begin()).out);
  const std::uint32_t sheet = ranges[0].sheet;
  if (std::ranges::any_of(ranges.first(both), [&](const Range& range) { return range.sheet != sheet; }))
    return ErrorCode::kValue;
  if (how == Operator::kUnion) return std::span<const Range>(ranges);
  if (how == Operator::kRange) {
    for (const Range& range : ranges) ranges[0].area = hull_of(ranges[0].area, range.area);
    return std::span<const Range>(ranges.first(1));
  }
  std::size_t count = 0;
  for (const Range& a : left.ranges) {
    for (const Range& b : right.ranges) {
      if (const std::optional<Area> shared = overlap_of(a.area, b.area)) ranges[count++] = {sheet, *shared};
    }
  }
  return count > 0 ? Operand(std::span<const Range>(ranges.first(count))) : Operand(ErrorCode::kNull);
}

}  // namespace xlsx::calc
