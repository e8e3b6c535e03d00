#include "core/calc/cell_scalars.h"

#include "core/base/decimal.h"
#include "core/model/cell_values.h"

namespace xlsx::calc {

std::optional<Scalar> to_scalar(const Value& cell, DateSystem system) {
  switch (cell.kind) {
    case Kind::kBlank: return Scalar();
    case Kind::kBoolean: return cell.integer != 0;
    case Kind::kInteger: return static_cast<double>(cell.integer);
    case Kind::kReal: return cell.real;
    case Kind::kDecimal: return parse_double(cell.text());
    case Kind::kText: return Scalar::of_text(cell.text());
    case Kind::kError: return stands_for_rich_value(cell) ? std::nullopt : parse_error_code(cell.text());
    case Kind::kDate:
    case Kind::kTimestamp: return static_cast<double>(to_serial(cell.integer, system)) / kDay;
    case Kind::kTime:
    case Kind::kDuration: return static_cast<double>(cell.integer) / kDay;
    default: return std::nullopt;
  }
}

Value to_cell_value(const Scalar& result, Workbook& workbook, std::uint32_t style) {
  Value value = to_cell_value(result);
  if (result.is_number()) CellTyper(workbook, {}).apply_style(value, style);
  return value;
}

Value to_cell_value(const Scalar& result) {
  switch (result.type) {
    case Type::kNumber: return number_cell(result.number);
    case Type::kText: return text_cell(result.text());
    case Type::kBoolean: return Value::of_boolean(result.number != 0);
    case Type::kError: return Value::of(Kind::kError, to_text(result.error));
    default: return {};
  }
}

}  // namespace xlsx::calc
