#include <cmath>
#include <map>

#include "core/base/text.h"
#include "core/calc/inputs.h"
#include "ext/function/auxiliary_data.h"
#include "ext/function/open_workbooks.h"
#include "ext/host/one_workbook.h"

namespace xlsx {
namespace {

bool has_inputs(const Call& call, std::size_t position) {
  return call.arguments.size() > position && !call.value(position).is_blank();
}

OwnedValue cell_value(const Call& call) {
  if (call.value(0).is_blank() || call.value(1).is_blank()) return {};
  if (is_pattern_source(call.value(0), call.connection.limits(Rules(call.connection.settings())))) {
    fail_pattern(call.value(0), call.function,
                 fmt::format("f.path, xlsx_value(f.path{})", repeated_argument(call.value(1))));
  }
  const std::string reference = call.text(1, "the reference");
  return with_workbook(call, [&](Workbook& workbook, KeptWorkbook& kept) {
    if (!has_inputs(call, 2)) return read_referenced_value(workbook, reference, kept.job.reporter);
    if (!kept.what_if) kept.what_if.emplace(workbook);
    return kept.what_if->value(reference, call.text(2, "the third argument"));
  });
}

/// The formulas that a statement has given to xlsx_calc.
class LoneFormulas {
 public:
  calc::Operand result(const Call& call, const std::string& formula, const Json& inputs) {
    if (!job_ || settings_version_ != call.connection.settings_version()) start(call);
    std::vector<std::string> key{formula};
    std::vector<calc::Operand> values;
    arrays_->clear();
    for (const Json& input : inputs.items) {
      key.push_back(input.key);
      values.push_back(calc::input_operand(input, *arrays_));
    }
    constexpr std::size_t kMostKept = 32;
    if (formulas_.size() == kMostKept && !formulas_.contains(key)) formulas_.clear();
    const calc::Options options{job_->workbooks.options().surroundings};
    return formulas_.try_emplace(key, formula, std::span(key).subspan(1), job_->resources, options)
        .first->second.result(values);
  }

 private:
  void start(const Call& call) {
    formulas_.clear();
    arrays_.reset();
    job_.emplace(call.connection, call.problems(), Settings(), ProblemList::Phase::kRead,
                 statement_start(call.context));
    job_->hide_progress();
    arrays_.emplace(job_->resources, "the inputs");
    settings_version_ = call.connection.settings_version();
  }

  std::uint64_t settings_version_ = 0;
  std::optional<Job> job_;
  std::optional<calc::Scratch> arrays_;
  /// By the formula and the names of its inputs.
  std::map<std::vector<std::string>, calc::LoneFormula> formulas_;
};

Value to_sql_value(const calc::Scalar& result) {
  if (result.is_error()) return Value::of_text(to_text(result.error));
  if (result.is_text()) return Value::of_text(result.text());
  const bool is_whole = std::abs(result.number) < 0x1p53 && result.number == std::trunc(result.number);
  return is_whole ? Value::of_integer(static_cast<std::int64_t>(result.number))
                  : Value::of_real(result.number);
}

std::string to_json_value(const calc::Scalar& result) {
  const Value value = to_sql_value(result);
  if (value.kind == Kind::kText) return to_json_string(value.text());
  if (result.is_boolean()) return value.integer != 0 ? "true" : "false";
  return value.kind == Kind::kReal ? fmt::to_string(value.real) : fmt::to_string(value.integer);
}

OwnedValue to_json_rows(const calc::Array& array, std::size_t longest) {
  std::string json = "[";
  for (std::size_t row = 0; row < array.rows; ++row) {
    json += row > 0 ? ",[" : "[";
    for (std::size_t column = 0; column < array.columns; ++column) {
      if (column > 0) json += ',';
      json += to_json_value(array.at(row, column));
      if (json.size() > longest) fail("the array is longer than the {} bytes that SQLite takes", longest);
    }
    json += ']';
  }
  return Value::of(Kind::kJson, json += ']');
}

OwnedValue calculate(const Call& call) {
  if (call.value(0).is_blank()) return {};
  const std::string formula = call.text(0, "the formula");
  const std::string inputs_text = has_inputs(call, 1) ? call.text(1, "the second argument") : "{}";
  return about(call.function, [&]() -> OwnedValue {
    const Json inputs = calc::parse_inputs(inputs_text, "the second argument");
    const calc::Operand result =
        auxiliary_data<LoneFormulas>(call.context, kLoneFormulas).result(call, formula, inputs);
    if (result.array == nullptr) return to_sql_value(result.scalar);
    if (result.array->rows == 1 && result.array->columns == 1) return to_sql_value(result.array->at(0, 0));
    return to_json_rows(*result.array, static_cast<std::size_t>(
                                           sqlite3_limit(call.connection.db(), SQLITE_LIMIT_LENGTH, -1)));
  });
}

}  // namespace

void add_formula_functions(const std::shared_ptr<Connection>& connection) {
  add_function(connection, {"xlsx_value", "source, reference [, inputs]", 2, 3, Function::Reach::kDirectOnly,
                            cell_value});
  add_function(connection, {"xlsx_calc", "formula [, inputs]", 1, 2, Function::Reach::kHarmless, calculate});
}

}  // namespace xlsx
