#include <algorithm>
#include <array>

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/numfmt/typed_number.h"

namespace xlsx::calc {
namespace number_texts {
namespace {

Scalar formatted(Context& context, Scalar value, Scalar format) {
  if (format.is_boolean()) return ErrorCode::kValue;
  const Scalar number = value.is_boolean() ? Scalar(ErrorCode::kValue) : context.as_number(value);
  const Value shown =
      number.is_number() ? Value::of_real(number.number) : Value::of_text(context.text(value));
  const std::optional<std::string> text = context.spelling().write_in_format(shown, context.text(format));
  return text ? context.keep(*text) : ErrorCode::kValue;
}

struct Rounded {
  std::string digits;
  bool is_negative;
};

Rounded rounded(double number, Whole decimals, const Marks& marks, bool has_groups) {
  require(decimals <= 127, ErrorCode::kValue);
  const auto scale = static_cast<int>(std::max<Whole>(decimals, -400));
  Decimal shown = Decimal::from_double_as_shown(std::abs(number));
  shown.round(scale, Rounding::kHalfUp);
  std::string digits = shown.to_text(std::max(scale, 0));
  std::size_t at = std::min(digits.find('.'), digits.size());
  if (at < digits.size()) digits.replace(at, 1, marks.decimal);
  for (std::size_t group = 3; has_groups && at > group; group = marks.has_groups_of_two ? 2 : 3) {
    at -= group;
    digits.insert(at, marks.group);
  }
  require(digits.size() <= 255, ErrorCode::kValue);
  return {digits, number < 0 && !shown.is_zero()};
}

std::string fixed(Context& context, double number, const std::optional<Whole>& decimals,
                  Optional<bool, false> omits_groups) {
  const Rounded text = rounded(number, decimals.value_or(2), context.spelling().marks(), !omits_groups);
  return (text.is_negative ? "-" : "") + text.digits;
}

std::string dollars(Context& context, double number, Optional<Whole, 2> decimals) {
  const std::string& locale = context.options().locale;
  if (!locale.empty() && locale != "en" && locale != "en-US")
    throw Declined{"calls DOLLAR, whose result outside the United States depends on the computer"};
  const Rounded text = rounded(number, decimals, context.spelling().marks(), true);
  return text.is_negative ? "($" + text.digits + ")" : "$" + text.digits;
}

double value_of(Context& context, Scalar value) {
  require(!value.is_boolean(), ErrorCode::kValue);
  return context.number(value);
}

std::string_view first_mark(std::string_view marks) {
  require(!marks.empty(), ErrorCode::kValue);
  return marks.substr(0, first_character(marks).size);
}

Scalar number_value(Context& context, std::string_view text,
                    const std::optional<std::string_view>& decimal_marks,
                    const std::optional<std::string_view>& group_marks) {
  const Marks& usual = context.spelling().marks();
  std::string_view decimal = first_mark(decimal_marks.value_or(usual.decimal));
  const std::string_view group = first_mark(group_marks.value_or(usual.group));
  if (decimal == group && decimal_marks && group_marks) return ErrorCode::kValue;
  // A mark that is given wins over the same mark by default.
  if (decimal == group && group_marks) decimal = {};
  std::string plain;
  bool is_past_point = false;
  for (std::string_view rest = text; !rest.empty();) {
    if (!decimal.empty() && consume(rest, decimal)) {
      plain.push_back('.');
      is_past_point = true;
    } else if (is_ascii_space(rest[0])) {
      rest.remove_prefix(1);
    } else if (consume(rest, group)) {
      if (is_past_point) return ErrorCode::kValue;
    } else {
      plain.push_back(rest[0] == '.' ? '?' : rest[0]);
      rest.remove_prefix(1);
    }
  }
  if (plain.empty()) return 0.0;
  double divisor = 1;
  for (; plain.ends_with("%%"); plain.pop_back()) divisor *= 100;
  if (const auto number = read_typed_number(plain, {.group = "", .currency = usual.currency}))
    return *number / divisor;
  return context.as_number(
      Scalar::of_text(context.spelling().read_moment(plain) ? std::string_view(plain) : ""));
}

Scalar value_to_text(Context& context, Any value, Optional<Whole, 0> is_strict) {
  require(is_strict == 0 || is_strict == 1, ErrorCode::kValue);
  if (value.is_error()) return Scalar::of_text(to_text(value.error));
  if (is_strict == 0 || !value.is_text()) return context.as_text(value);
  std::string quoted = "\"";
  for (const char c : value.text()) quoted.append(c == '"' ? 2 : 1, c);
  return context.keep(quoted + '"');
}

constexpr std::array kFunctions{
    function<formatted>("TEXT"),           function<fixed>("FIXED"),
    function<dollars>("DOLLAR"),           function<value_of>("VALUE"),
    function<number_value>("NUMBERVALUE"), function<value_to_text>("VALUETOTEXT"),
};

}  // namespace
}  // namespace number_texts

std::span<const Function> number_text_functions() { return number_texts::kFunctions; }

}  // namespace xlsx::calc
