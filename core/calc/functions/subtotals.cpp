#include <algorithm>
#include <array>
#include <vector>

#include "core/calc/compiler.h"
#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"

namespace xlsx::calc {
namespace subtotals {
namespace {

/// By the numbers of AGGREGATE, less one. Those from LARGE on take a second argument.
constexpr auto kNames = std::to_array<std::string_view>(
    {"AVERAGE", "COUNT", "COUNTA", "MAX", "MIN", "PRODUCT", "STDEV", "STDEVP", "SUM", "VAR", "VARP", "MEDIAN",
     "MODE", "LARGE", "SMALL", "PERCENTILE", "QUARTILE", "PERCENTILE.EXC", "QUARTILE.EXC"});
constexpr Whole kLastSubtotal = 11;
constexpr Whole kLarge = 14;

/// What is left out.
struct Skips {
  bool subtotals;
  bool filtered_rows;
  bool hidden_rows;
  bool errors;
};

bool skips_cell(Context& context, const Skips& skips, SheetCells& cells, Address cell) {
  if (skips.filtered_rows && std::ranges::binary_search(cells.hidden_rows, cell.row)) {
    const auto hides = [&](const Area& filter) { return cell.row > filter.top && cell.row <= filter.bottom; };
    if (skips.hidden_rows || std::ranges::any_of(cells.filters, hides)) return true;
  }
  const FormulaId id = cells.find(cell)->formula;
  return skips.subtotals && id != 0 &&
         compile(context.book(), *context.book().formula(id).program).is_subtotal;
}

/// A column of the values that count, or of one blank.
const Array& kept_values(Context& context, std::span<const Operand> operands, const Skips& skips) {
  std::vector<Scalar> kept;
  const auto add = [&](const Grid& grid) {
    const Address corner = grid.range().corner();
    grid.for_each_filled([&](const Scalar& value, std::size_t row, std::size_t column) {
      context.tick();
      const Address cell{corner.row + static_cast<std::uint32_t>(row),
                         corner.column + static_cast<std::uint32_t>(column)};
      if (!(skips.errors && value.is_error()) &&
          !(grid.is_reference() && skips_cell(context, skips, grid.cells(), cell)))
        kept.push_back(value);
    });
  };
  for (const Operand& operand : operands) {
    if (!operand.is_reference()) add(context.grid_of(operand));
    for (const Range& range : operand.ranges) {
      require(range.sheet == operand.ranges[0].sheet, ErrorCode::kValue);
      add(context.grid_of(range));
    }
  }
  const Array& values = context.new_array(std::max<std::size_t>(kept.size(), 1), 1);
  std::ranges::copy(kept, values.values);
  return values;
}

/// With no workbook, arrays stand in for references.
void require_references(const Context& context, std::span<const Operand> operands) {
  for (const Operand& operand : operands) {
    Context::unless_error(operand.scalar);
    require(operand.is_reference() || context.book().workbook() == nullptr, ErrorCode::kValue);
  }
}

const Function& numbered(Whole number) {
  return *find_function(kNames[static_cast<std::size_t>(number - 1)]);
}

Operand subtotal(Context& context, Whole code, Operands ranges) {
  const Whole number = code > 100 ? code - 100 : code;
  require(number >= 1 && number <= kLastSubtotal, ErrorCode::kValue);
  require_references(context, ranges);
  const Skips skips{.subtotals = true, .filtered_rows = true, .hidden_rows = code > 100, .errors = false};
  return numbered(number).invoke(context, std::array{Operand(kept_values(context, ranges, skips))});
}

Operand aggregate(Context& context, Whole number, Whole option, Matrices rest) {
  require(number >= 1 && number <= std::ssize(kNames) && option >= 0 && option <= 7, ErrorCode::kValue);
  const Skips skips{.subtotals = option < 4,
                    .filtered_rows = option % 2 == 1,
                    .hidden_rows = option % 2 == 1,
                    .errors = option % 4 >= 2};
  if (number < kLarge) {
    require_references(context, rest);
    return numbered(number).invoke(context, std::array{Operand(kept_values(context, rest, skips))});
  }
  require(rest.size() == 2, ErrorCode::kValue);
  const Operand values = kept_values(context, rest.first(1), skips);
  const Grid places = context.grid_of(rest[1]);
  if (places.is_reference() && places.size() > 1 && !context.wants_array())
    throw Declined{"calls AGGREGATE with a range for its last argument"};
  const Array& results = context.new_array(places.rows(), places.columns());
  for (std::size_t i = 0; i < places.size(); ++i) {
    context.resources().check_interrupt();
    try {
      results.values[i] = numbered(number).invoke(context, std::array{values, Operand(places.at(i))}).scalar;
    } catch (const Fault& fault) {
      results.values[i] = fault.code;
    }
  }
  return context.to_operand(Grid(results));
}

constexpr std::array kFunctions{
    function<subtotal>("SUBTOTAL", kSubtotals | kTakesEachReference),
    function<aggregate>("AGGREGATE", kSubtotals),
};

}  // namespace
}  // namespace subtotals

std::span<const Function> subtotal_functions() { return subtotals::kFunctions; }

}  // namespace xlsx::calc
