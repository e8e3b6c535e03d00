#include "core/calc/inputs.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/iso.h"
#include "core/base/text.h"
#include "core/calc/cell_scalars.h"

namespace xlsx::calc {
namespace {

std::optional<Value> exact_iso_moment(std::string_view text, DateSystem system) {
  const bool starts_as_a_date = text.size() >= 10 && text[4] == '-' && text[7] == '-' && is_digit(text[9]);
  const std::optional<Value> moment = starts_as_a_date ? parse_iso(text) : std::nullopt;
  if (!moment || !kCalendarKinds.has(moment->kind)) return std::nullopt;
  if (from_serial(to_serial(moment->integer, system), system) != moment->integer) return std::nullopt;
  return Value::of(moment->kind == Kind::kDate ? Kind::kDate : Kind::kTimestamp, moment->integer);
}

Scalar lone_scalar(const Json& input, std::string_view key) {
  return to_scalar(input_value(input, key, DateSystem::k1900), DateSystem::k1900).value();
}

}  // namespace

Json parse_inputs(std::string_view text, std::string_view what) {
  std::optional<Json> inputs = parse_json(text, 3);
  if (!inputs || inputs->is != Json::Is::kObject)
    fail("{} is not a JSON object: {}; json_object() makes one", what, quote_text(shorten(text, 80)));
  return *std::move(inputs);
}

Value input_value(const Json& input, std::string_view key, DateSystem system) {
  constexpr std::size_t kLongestText = 32'767;
  if (input.is == Json::Is::kBoolean) return Value::of_boolean(input.text == "true");
  const std::optional<Value> value = input.value();
  if (!value) {
    fail("the value of {} is {}", quote_text(key),
         input.is == Json::Is::kNumber ? "too large a number" : "not a number, a text, a boolean or null");
  }
  if (value->kind != Kind::kText) return *value;
  if (value->size > kLongestText && count_characters(value->text()) > kLongestText)
    fail("the value of {} is longer than the {} characters that a cell holds", quote_text(key), kLongestText);
  return exact_iso_moment(value->text(), system).value_or(*value);
}

Operand input_operand(const Json& input, Scratch& scratch) {
  if (input.is != Json::Is::kArray) return lone_scalar(input, input.key);
  const std::vector<Json>& rows = input.items;
  const bool has_rows = !rows.empty() && rows[0].is == Json::Is::kArray;
  const std::size_t width = has_rows ? rows[0].items.size() : 1;
  if (rows.empty() || width == 0)
    fail("the value of {} is an empty array, which Excel does not have", quote_text(input.key));
  if (has_rows && std::ranges::any_of(rows, [&](const Json& row) { return row.items.size() != width; }))
    fail("the rows of {} differ in length", quote_text(input.key));
  if (rows.size() * width > kLargestArray)
    fail("the array {} has more than {} values", quote_text(input.key), kLargestArray);
  const Array& array = scratch.new_array(rows.size(), width, rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < width; ++column)
      array.at(row, column) = lone_scalar(has_rows ? rows[row].items[column] : rows[row], input.key);
  }
  return array;
}

}  // namespace xlsx::calc
