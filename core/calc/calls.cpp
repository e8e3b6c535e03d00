#include <algorithm>
#include <cmath>
#include <utility>

#include "core/calc/evaluator.h"

namespace xlsx::calc {
namespace {

bool takes_one_value(Takes takes) { return takes == Takes::kValue || takes == Takes::kLoneValue; }

template <typename Plain>
void append_bytes(std::string& key, const Plain& plain) {
  key.append(reinterpret_cast<const char*>(&plain), sizeof(Plain));  // NOLINT(bugprone-sizeof-expression)
}

/// The values of such an array are errors, or positions among its ranges.
bool is_array_of_references(const Operand& operand) {
  return operand.array != nullptr && operand.is_reference();
}

/// What IF and its like make of their first argument: the number of the argument to give, or else the result.
struct Pick {
  std::size_t part = 0;
  Scalar result{};
};

Pick pick_part(Context& context, const Expression& call, const Scalar& first) {
  if (call.is == Is::kIfError || call.is == Is::kIfNotAvailable) {
    const bool is_caught =
        first.is_error() && (call.is == Is::kIfError || first.error == ErrorCode::kNotAvailable);
    return {is_caught ? 1U : 0U, first};
  }
  const Scalar selector = call.is == Is::kIf ? Context::as_boolean(first) : context.as_number(first);
  if (selector.is_error()) return {0, selector};
  if (call.is == Is::kIf)
    return selector.number != 0 ? Pick{1} : Pick{call.parts.size() > 2 ? 2U : 0U, false};
  if (selector.number < 1 || selector.number >= static_cast<double>(call.parts.size()))
    return {0, ErrorCode::kValue};
  return {static_cast<std::size_t>(selector.number)};
}

}  // namespace

Operand Evaluator::argument(const Expression& expression, Takes takes, bool is_array) {
  if (takes == Takes::kValue) return value_of(expression, is_array);
  const Operand operand = evaluate(expression, is_array || takes == Takes::kArray);
  if (takes != Takes::kLoneValue || !operand.is_reference()) return operand;
  return operand.ranges[0].area.is_one_cell() ? dereference(operand, false) : Operand(ErrorCode::kValue);
}

Operand Evaluator::call(const Expression& expression, bool is_array, bool may_give_references) {
  const Function& function = *expression.function;
  const std::size_t start = arguments_.size();
  bool is_for_each = false;
  for (const Expression& part : expression.parts) {
    const Takes takes = function.takes(arguments_.size() - start);
    const bool takes_references = takes == Takes::kCells && function.has(kTakesEachReference) &&
                                  part.is == Is::kCall && part.function->has(kFindsCells);
    const Operand operand = takes_references ? call(part, is_array, true) : argument(part, takes, is_array);
    is_for_each |= takes_one_value(takes) ? !operand.is_scalar() : is_array_of_references(operand);
    arguments_.push_back(operand);
  }
  Operand result;
  if (!context_.is_stopped()) {
    const std::span<Operand> arguments = std::span(arguments_).subspan(start);
    context_.want_array(is_array);
    result = is_for_each             ? call_for_each(function, arguments, may_give_references)
             : expression.may_repeat ? call_or_recall(function, arguments)
                                     : invoke(function, arguments);
  }
  arguments_.resize(start);
  return result;
}

Operand Evaluator::call_for_each(const Function& function, std::span<Operand> arguments,
                                 bool may_give_references) {
  std::vector<std::pair<Operand*, std::span<const Range>>> varied;
  std::vector<Grid> grids;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    Operand& given = arguments[i];
    const bool has_references = is_array_of_references(given);
    if (!has_references && (!takes_one_value(function.takes(i)) || given.is_scalar())) continue;
    varied.emplace_back(&given, has_references ? given.ranges : std::span<const Range>());
    grids.push_back(has_references ? Grid(*given.array) : context_.grid_of(given));
  }
  const auto call_at = [&](std::size_t row, std::size_t column) {
    for (std::size_t i = 0; i < grids.size(); ++i) {
      const auto& [given, references] = varied[i];
      const Scalar value = grids[i].stretched_at(row, column);
      *given = references.empty() || value.is_error()
                   ? Operand(value)
                   : Operand(references.subspan(static_cast<std::size_t>(value.number), 1));
    }
    return function.has(kReadsWholeRanges) ? call_or_recall(function, arguments)
                                           : invoke(function, arguments);
  };
  // An array of one value, as ROW() gives, leaves a reference or an array whole.
  if (std::ranges::all_of(grids, [](const Grid& grid) { return grid.size() == 1; })) return call_at(0, 0);
  std::vector<Range> found;
  Operand all = for_each_element(grids, [&](std::size_t row, std::size_t column) {
    const Operand result = call_at(row, column);
    if (result.array != nullptr) return result.array->at(0, 0);
    if (!result.is_reference()) return result.scalar;
    if (!function.has(kFindsCells)) return context_.read(result.ranges[0].sheet, result.ranges[0].corner());
    if (!may_give_references)
      throw Declined{"calls " + std::string(function.name) +
                     " with an array, which gives an array of references"};
    found.push_back(result.ranges[0]);
    return Scalar(static_cast<double>(found.size() - 1));
  });
  const std::span<Range> kept = context_.scratch().new_ranges(found.size());
  std::ranges::copy(found, kept.begin());
  all.ranges = kept;
  return all;
}

Operand Evaluator::call_or_recall(const Function& function, std::span<const Operand> arguments) {
  constexpr std::uint64_t kFewCells = 64;
  constexpr std::size_t kMostRemembered = 1 << 16;
  constexpr std::size_t kLongestKey = 400;
  const auto is_large = [](const Operand& any) {
    return any.is_reference() && std::uint64_t{any.ranges[0].rows()} * any.ranges[0].columns() > kFewCells;
  };
  const auto is_an_array = [](const Operand& any) { return any.array != nullptr; };
  if (std::ranges::none_of(arguments, is_large) || std::ranges::any_of(arguments, is_an_array))
    return invoke(function, arguments);

  key_.clear();
  append_bytes(key_, &function);
  for (const Operand& argument : arguments) {
    const Scalar& value = argument.scalar;
    append_bytes(key_,
                 std::array<std::uint32_t, 3>{static_cast<std::uint32_t>(argument.ranges.size()), value.size,
                                              static_cast<std::uint32_t>(value.type) << 16U |
                                                  static_cast<std::uint32_t>(value.error) << 8U |
                                                  static_cast<std::uint32_t>(argument.is_omitted)});
    for (const Range& range : argument.ranges) append_bytes(key_, range);
    if (value.is_text()) key_ += value.text();
    if (!value.is_text() && !argument.is_reference()) append_bytes(key_, value.number);
  }
  if (const auto found = remembered_.find(key_); found != remembered_.end()) return found->second;
  const Operand result = invoke(function, arguments);
  if (result.is_scalar() && !result.scalar.is_text() && !context_.is_stopped() &&
      key_.size() <= kLongestKey) {
    if (remembered_.size() == kMostRemembered) remembered_.clear();
    remembered_.emplace(key_, result.scalar);
  }
  return result;
}

Operand Evaluator::invoke(const Function& function, std::span<const Operand> arguments) {
  constexpr std::size_t kTurnsOfRanges = 256;
  context_.tick(function.has(kReadsWholeRanges) ? kTurnsOfRanges : 1);
  try {
    return function.invoke(context_, arguments);
  } catch (const Fault& fault) {
    return fault.code;
  } catch (const Stopped&) {
    return {};
  }
}

Operand Evaluator::choice(const Expression& expression, bool is_array) {
  const std::vector<Expression>& parts = expression.parts;
  // Within SUMPRODUCT and its like, these work on whole ranges only in an array formula.
  const bool tests_arrays = expression.is == Expression::Is::kChoose ? is_array : is_array_formula_;
  const Operand first = value_of(parts[0], tests_arrays);
  if (context_.is_stopped()) return {};
  const auto given = [](const Operand& part) { return part.is_omitted ? Operand(Scalar(0.0)) : part; };
  if (first.is_scalar() || (first.array != nullptr && first.array->rows == 1 && first.array->columns == 1)) {
    const Pick pick =
        pick_part(context_, expression, first.is_scalar() ? first.scalar : first.array->at(0, 0));
    return pick.part == 0 ? Operand(pick.result) : given(evaluate(parts[pick.part], is_array));
  }
  std::vector<Grid> grids{context_.grid_of(first)};
  for (const Expression& part : std::span(parts).subspan(1))
    grids.push_back(context_.grid_of(given(value_of(part, true))));
  if (context_.is_stopped()) return {};
  return for_each_element(grids, [&](std::size_t row, std::size_t column) {
    const Pick pick = pick_part(context_, expression, grids[0].stretched_at(row, column));
    return pick.part == 0 ? pick.result : grids[pick.part].stretched_at(row, column);
  });
}

/// With single values to test, the result is one argument as it is, which may be a reference.
Operand Evaluator::cases(const Expression& expression, bool is_array) {
  std::span<const Expression> rest = expression.parts;
  const bool is_switch = expression.is == Is::kSwitch;
  const Operand wanted = is_switch ? value_of(rest[0], is_array) : Operand();
  if (wanted.scalar.is_error()) return wanted;
  for (rest = rest.subspan(is_switch ? 1 : 0); rest.size() > 1; rest = rest.subspan(2)) {
    const Operand test = value_of(rest[0], is_array);
    if (context_.is_stopped()) return {};
    if (!wanted.is_scalar() || !test.is_scalar()) return call(expression, is_array);
    const Scalar holds = is_switch ? apply(syntax::Operator::kEqual, wanted.scalar, test.scalar, false)
                                   : Context::as_boolean(test.scalar);
    if (holds.is_error()) return holds;
    if (holds.number != 0) return evaluate(rest[1], is_array);
  }
  return is_switch && !rest.empty() ? evaluate(rest[0], is_array) : ErrorCode::kNotAvailable;
}

Operand Evaluator::let(const Expression& expression, bool is_array) {
  const std::size_t outer = locals_.size();
  for (const Expression& part : std::span(expression.parts).first(expression.parts.size() - 1)) {
    const Operand value = evaluate(part, is_array);
    locals_.push_back(value);
  }
  const Operand result = evaluate(expression.parts.back(), is_array);
  locals_.resize(outer);
  return result;
}

}  // namespace xlsx::calc
