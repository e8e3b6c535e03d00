#include <array>
#include <cmath>

#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"

namespace xlsx::calc {
namespace information {
namespace {

template <Type kType>
bool is_of_type(Any value) {
  return value.type == kType;
}

bool is_no_text(Any value) { return !value.is_text(); }
bool is_not_available(Any value) { return value.is_error() && value.error == ErrorCode::kNotAvailable; }
bool is_other_error(Any value) { return value.is_error() && value.error != ErrorCode::kNotAvailable; }
bool is_reference(const Operand& operand) { return operand.is_reference(); }
bool is_even(Lone<double> number) { return std::fmod(std::trunc(number.value), 2) == 0; }
bool is_odd(Lone<double> number) { return !is_even(number); }
Scalar not_available() { return ErrorCode::kNotAvailable; }

Scalar error_type(Any value) {
  return value.is_error() ? Scalar(static_cast<double>(value.error)) : Scalar(ErrorCode::kNotAvailable);
}

/// Of a range it takes the first cell, wherever the formula lies.
Operand number_in(Context& context, const Operand& operand) {
  const auto converted = [](const Scalar& value) {
    return value.is_error() ? value : Scalar(value.is_text() ? 0.0 : value.number);
  };
  if (operand.is_reference())
    return converted(context.read(operand.ranges[0].sheet, operand.ranges[0].corner()));
  if (operand.is_scalar()) return converted(operand.scalar);
  const Array& values = *operand.array;
  const Array& numbers = context.scratch().new_array(values.rows, values.columns, values.stored_rows);
  std::transform(values.values, values.values + std::size_t{values.stored_rows} * values.columns,
                 numbers.values, converted);
  return numbers;
}

int type_of(Context& context, const Operand& operand) {
  constexpr std::array kCodes{1, 1, 2, 4, 16};
  constexpr int kArrayCode = 64;
  const auto code_of = [&](const Scalar& value) { return kCodes[static_cast<std::size_t>(value.type)]; };
  if (!operand.is_reference()) return operand.is_scalar() ? code_of(operand.scalar) : kArrayCode;
  if (operand.ranges.size() > 1) return code_of(ErrorCode::kValue);
  const Range& range = operand.ranges[0];
  if (context.wants_array() && !range.area.is_one_cell()) return kArrayCode;
  const Address own = context.own_cells().corner();
  const Address cell{range.rows() == 1 ? range.area.top : own.row,
                     range.columns() == 1 ? range.area.left : own.column};
  const bool is_in_line = range.area.has_row(cell.row) && range.area.has_column(cell.column);
  return code_of(is_in_line ? context.read(range.sheet, cell) : ErrorCode::kValue);
}

constexpr std::array kFunctions{
    function<is_of_type<Type::kBlank>>("ISBLANK"),
    function<is_of_type<Type::kNumber>>("ISNUMBER"),
    function<is_of_type<Type::kText>>("ISTEXT"),
    function<is_of_type<Type::kBoolean>>("ISLOGICAL"),
    function<is_of_type<Type::kError>>("ISERROR"),
    function<is_no_text>("ISNONTEXT"),
    function<is_not_available>("ISNA"),
    function<is_other_error>("ISERR"),
    function<is_reference>("ISREF"),
    function<is_even>("ISEVEN"),
    function<is_odd>("ISODD"),
    function<not_available>("NA"),
    function<error_type>("ERROR.TYPE"),
    function<number_in>("N", kTakesEachReference),
    function<type_of>("TYPE"),
};

}  // namespace
}  // namespace information

std::span<const Function> information_functions() { return information::kFunctions; }

}  // namespace xlsx::calc
