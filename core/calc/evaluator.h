#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/calc/context.h"
#include "core/calc/function.h"
#include "core/calc/program.h"

namespace xlsx::calc {

/// Calculates one formula from the results that other cells have now.
class Evaluator {
 public:
  explicit Evaluator(Context& context) : context_(context) {}

  /// The result is one value, unless the formula `is_array`; a range in it is settled. It lasts until the
  /// next call, and means nothing if the context is then stopped. `locals` are the values of the formula's
  /// own names.
  Operand run(const Expression& formula, const Range& own_cells, bool is_array,
              std::span<const Operand> locals = {});

  /// Must be called when a value that may have been read changes.
  void forget() {
    if (!remembered_.empty()) remembered_ = {};
  }

 private:
  // Where `is_array` is false, a range that stands for one value gives its cell in line with the formula.
  Operand evaluate(const Expression& expression, bool is_array);
  Operand evaluate_nested(const Expression& expression, bool is_array);
  /// One value, an array, or one settled range of several cells.
  Operand value_of(const Expression& expression, bool is_array);
  Operand dereference(const Operand& operand, bool is_array);
  Scalar intersect(const Range& range);
  Operand reference(const RelativeRange& cells);
  Operand name(const Program& program);
  Operand spill(const Operand& first_cell);
  Operand single(const Operand& operand);

  // operators.cpp
  Operand operation(const Expression& expression, bool is_array);
  Operand reference_operation(const Expression& expression, bool is_array);
  Operand combine_references(syntax::Operator how, const Operand& left, const Operand& right);
  Operand unary(const Expression& expression, bool is_array);
  Scalar apply(syntax::Operator how, const Scalar& left, const Scalar& right, bool snaps_to_zero);

  // calls.cpp
  /// With `may_give_references`, OFFSET and INDIRECT may give an array of them, which has an array and
  /// ranges.
  Operand call(const Expression& expression, bool is_array, bool may_give_references = false);
  Operand argument(const Expression& expression, Takes takes, bool is_array);
  Operand call_for_each(const Function& function, std::span<Operand> arguments, bool may_give_references);
  Operand call_or_recall(const Function& function, std::span<const Operand> arguments);
  Operand invoke(const Function& function, std::span<const Operand> arguments);
  Operand choice(const Expression& expression, bool is_array);
  Operand cases(const Expression& expression, bool is_array);
  Operand let(const Expression& expression, bool is_array);

  /// An array of `element(row, column)`, as large as the largest of `grids`.
  template <typename Element>
  Operand for_each_element(std::span<const Grid> grids, Element element) {
    const Array& array = array_spanning(grids);
    for (std::size_t row = 0; row < array.stored_rows && !context_.is_stopped(); ++row) {
      for (std::size_t column = 0; column < array.columns; ++column) {
        context_.tick();
        array.at(row, column) = element(row, column);
      }
    }
    return array;
  }
  const Array& array_spanning(std::span<const Grid> grids);

  Context& context_;
  bool is_array_formula_ = false;
  int depth_ = 0;
  /// The arguments of the calls that are under way.
  std::vector<Operand> arguments_;
  std::vector<Operand> locals_;
  std::size_t first_local_ = 0;
  /// The results of calls over large ranges, by their function and arguments.
  std::unordered_map<std::string, Scalar> remembered_;
  std::string key_;
};

}  // namespace xlsx::calc
