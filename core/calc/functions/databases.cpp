#include <algorithm>
#include <array>
#include <vector>

#include "core/calc/comparison.h"
#include "core/calc/compiler.h"
#include "core/calc/functions/adapter.h"
#include "core/calc/functions/criterion.h"
#include "core/calc/functions/families.h"

namespace xlsx::calc {
namespace databases {
namespace {

/// A header that is a number or a boolean goes by its text.
std::optional<std::size_t> find_column(Context& context, const Grid& database, const Scalar& name) {
  if (name.is_blank() || name.is_error()) return std::nullopt;
  const std::string_view wanted = context.text(name);
  const Grid headers = context.settled(database.row(0));
  for (std::size_t column = 0; column < headers.size(); ++column) {
    const Scalar header = context.as_text(headers.at(column));
    if (header.is_text() && are_equal_texts(header.text(), wanted)) return column;
  }
  return std::nullopt;
}

std::size_t column_of_field(Context& context, const Grid& database, const Operand& field) {
  const Grid cell = context.settled(context.grid_of(field));
  require(cell.size() == 1, ErrorCode::kValue);
  const Scalar name = Context::unless_error(cell.at(0));
  if (name.is_text()) {
    const auto column = find_column(context, database, name);
    require(column.has_value(), ErrorCode::kValue);
    return *column;
  }
  require(name.number >= 1 && name.number < static_cast<double>(database.columns() + 1), ErrorCode::kValue);
  return static_cast<std::size_t>(name.number) - 1;
}

/// Under a header that names no column, Excel calculates the cell's formula anew for each record.
bool computed_criterion(Context& context, const Grid& cell) {
  const Slot* slot = cell.is_reference() ? cell.cells().find(cell.range().corner()) : nullptr;
  if (slot != nullptr && slot->formula != 0) {
    const auto moves = [](const RelativeRange& read) { return !read.top.is_fixed || !read.bottom.is_fixed; };
    const Compiled& formula = compile(context.book(), *context.book().formula(slot->formula).program);
    if (!cell.at(0).is_text() && std::ranges::any_of(formula.reads, moves))
      throw Declined{"selects records by a formula"};
  }
  return !cell.at(0).is_text() && cell.at(0).number != 0;
}

/// The tests of one row of criteria, which a record must all pass.
using Tests = std::vector<std::pair<Grid, Criterion>>;

std::vector<Tests> alternatives_of(Context& context, const Grid& database, const Grid& criteria) {
  std::vector<Tests> alternatives;
  const std::size_t rows = std::max<std::size_t>(criteria.distinct_rows(), 2);
  for (std::size_t row = 1; row < rows; ++row) {
    Tests tests;
    bool can_hold = true;
    criteria.row(row).for_each_filled([&](const Scalar& written, std::size_t /*row*/, std::size_t place) {
      context.tick();
      if (written.is_text() && written.size == 0) return;
      if (const auto column = find_column(context, database, criteria.at(0, place))) {
        tests.emplace_back(context.settled(database.column(*column)),
                           Criterion(context, written, Criterion::Extent::kStart));
      } else {
        can_hold = computed_criterion(context, criteria.part(row, place, 1, 1)) && can_hold;
      }
    });
    if (can_hold) alternatives.push_back(std::move(tests));
  }
  return alternatives;
}

/// Calls `visit(row, count)` for the records that are selected. The blank ones at the end come in one call.
template <typename Visit>
void for_each_record(Context& context, const Grid& database, const Grid& criteria, Visit visit) {
  require(database.rows() > 1 && criteria.rows() > 1, ErrorCode::kValue);
  const std::vector<Tests> alternatives = alternatives_of(context, database, criteria);
  const std::size_t rows =
      database.is_reference() ? std::max<std::size_t>(database.distinct_rows(), 2) : database.rows();
  for (std::size_t row = 1; row < rows; ++row) {
    const auto passes = [&](const Tests& tests) {
      context.tick();
      return std::ranges::all_of(
          tests, [&](const auto& test) { return test.second.matches(context, test.first.at(row)); });
    };
    if (std::ranges::any_of(alternatives, passes)) visit(row, row + 1 < rows ? 1 : database.rows() - row);
  }
}

/// The field's values in the selected records, without blanks.
std::vector<Scalar> selected(Context& context, const Grid& database, const Operand& field,
                             const Grid& criteria) {
  const Grid values = context.settled(database.column(column_of_field(context, database, field)));
  std::vector<Scalar> found;
  for_each_record(context, database, criteria, [&](std::size_t row, std::size_t /*count*/) {
    if (!values.at(row).is_blank()) found.push_back(values.at(row));
  });
  return found;
}

Scalar only_value(Context& context, const Cells& database, const Operand& field, const Grid& criteria) {
  const std::vector<Scalar> found = selected(context, database, field, criteria);
  require(found.size() <= 1);
  return found.empty() ? ErrorCode::kValue : found[0];
}

constexpr auto kAggregates = std::to_array<std::string_view>(
    {"COUNT", "COUNTA", "SUM", "AVERAGE", "MAX", "MIN", "PRODUCT", "STDEV", "STDEVP", "VAR", "VARP"});

/// What the function of that name gives for the selected values. Without a field, the two that count give the
/// records.
template <std::size_t kAggregate>
Operand aggregate(Context& context, const Cells& database, const Operand& field, const Grid& criteria) {
  if (field.is_omitted && kAggregates[kAggregate].starts_with("COUNT")) {
    std::size_t records = 0;
    for_each_record(context, database, criteria,
                    [&](std::size_t /*row*/, std::size_t count) { records += count; });
    return Scalar(static_cast<double>(records));
  }
  const std::vector<Scalar> found = selected(context, database, field, criteria);
  const Array& values = context.new_array(std::max<std::size_t>(found.size(), 1), 1);
  std::ranges::copy(found, values.values);
  const Function* function = find_function(kAggregates[kAggregate]);
  if (function == nullptr) throw Declined{"calls a function that is not calculated"};
  return function->invoke(context, std::array{Operand(values)});
}

constexpr std::array kFunctions{
    function<only_value>("DGET"),      function<aggregate<0>>("DCOUNT"),   function<aggregate<1>>("DCOUNTA"),
    function<aggregate<2>>("DSUM"),    function<aggregate<3>>("DAVERAGE"), function<aggregate<4>>("DMAX"),
    function<aggregate<5>>("DMIN"),    function<aggregate<6>>("DPRODUCT"), function<aggregate<7>>("DSTDEV"),
    function<aggregate<8>>("DSTDEVP"), function<aggregate<9>>("DVAR"),     function<aggregate<10>>("DVARP"),
};

}  // namespace
}  // namespace databases

std::span<const Function> database_functions() { return databases::kFunctions; }

}  // namespace xlsx::calc
