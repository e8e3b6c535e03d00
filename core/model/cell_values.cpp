#include "core/model/cell_values.h"

#include <cmath>

#include "core/base/decimal.h"
#include "core/base/iso.h"

namespace xlsx {

Value long_number_cell(double number) {
  const auto shown = Decimal::from_double_as_shown(number).to_integer();
  Value value =
      shown && static_cast<double>(*shown) == number ? Value::of_integer(*shown) : Value::of_real(number);
  value.flags = Value::kFromDouble;
  return value;
}

std::optional<Value> parse_number_cell(std::string_view text) {
  const auto exact = Decimal::parse(text);
  if (!exact) return std::nullopt;
  consume(text, "+");
  if (text.find_first_of(".eE") == std::string_view::npos) {
    const auto integer = exact->to_integer();
    return integer ? Value::of_integer(*integer) : Value::of(Kind::kDecimal, text);
  }
  const auto real = parse_double(text);
  return real ? std::optional(number_cell(*real)) : std::nullopt;
}

Value CellTyper::from_iso(std::string_view text, std::uint32_t style) const {
  std::optional<Value> value = parse_iso(text);
  if (!value) return text_cell(text);
  if (value->kind == Kind::kTimestampTz) {
    // A cell has no zone. Writers add Z to plain clock times; any other offset would be lost.
    if (value->offset() != 0) return text_cell(text);
    value = Value::of(Kind::kTimestamp, value->integer);
  }
  const double serial = static_cast<double>(to_serial(value->integer, date_system_)) / kDay;
  const FormatClass format = style < classes_.size() ? classes_[style].of(serial) : FormatClass::kNumber;
  if (value->kind == Kind::kTimestamp && format == FormatClass::kDate && time_of_day(value->integer) == 0) {
    value->kind = Kind::kDate;
  }
  if (value->kind == Kind::kDate && format == FormatClass::kDateTime) value->kind = Kind::kTimestamp;
  value->flags = Value::kFromIso;
  return *value;
}

void CellTyper::apply_format(Value& number, const StyleClass& style) const {
  if (number.kind == Kind::kDecimal) return;
  const bool is_integer = number.kind == Kind::kInteger;
  const double days = is_integer ? static_cast<double>(number.integer) : number.real;
  const FormatClass format = style.of(days);
  if (format == FormatClass::kNumber) return;
  if (format == FormatClass::kZeroPadded) {
    if (is_integer) number.flags |= Value::kZeroPadded;
    return;
  }
  const auto serial = to_milliseconds(days, kDay);
  if (!serial) return;
  const bool is_within_a_day = *serial >= 0 && *serial < kDay;
  if (is_within_a_day && (format == FormatClass::kTime || format == FormatClass::kDateOrTime)) {
    number = Value::of(Kind::kTime, *serial);
  } else if (format == FormatClass::kElapsed || (format == FormatClass::kTime && *serial < 61 * kDay)) {
    number = Value::of(Kind::kDuration, *serial);
  } else if (const auto moment = from_serial(*serial, date_system_)) {
    const bool is_date =
        (format == FormatClass::kDate || format == FormatClass::kDateOrTime) && *serial % kDay == 0;
    number = Value::of(is_date ? Kind::kDate : Kind::kTimestamp, *moment);
  }
}

}  // namespace xlsx
