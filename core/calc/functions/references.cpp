#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/calc/compiler.h"
#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/formula/r1c1.h"
#include "core/formula/rewrite.h"
#include "core/formula/sheets.h"

namespace xlsx::calc {

/// As LazyMatrix, but it may be a union.
struct Areas : Operand {};

template <>
struct Parameter<Areas> : Required<Takes::kArray> {
  static Areas take(Arguments& from) { return {from.next()}; }
};

namespace references {
namespace {

const Range& range_of(const Operand& reference) {
  Context::unless_error(reference.scalar);
  require(reference.ranges.size() == 1, ErrorCode::kValue);
  return reference.ranges[0];
}

/// Beyond every Whole. `INDEX(a,1)` differs from `INDEX(a,1,)`.
constexpr Whole kNoColumn = std::numeric_limits<Whole>::min();

Grid index(Context& context, const Areas& areas, Whole row, Optional<Whole, kNoColumn> second,
           std::optional<Whole> area) {
  Context::unless_error(areas.scalar);
  const bool has_column = second != kNoColumn;
  Whole column = has_column ? second.value : 0;
  require(row >= 0 && column >= 0 && area.value_or(1) >= 1, ErrorCode::kValue);
  const auto chosen = static_cast<std::size_t>(area.value_or(1) - 1);
  require(chosen < std::max<std::size_t>(areas.ranges.size(), 1), ErrorCode::kReference);
  Grid grid = areas.is_reference() ? context.grid_of(areas.ranges[chosen]) : context.grid_of(areas);
  if (!has_column && grid.rows() == 1) std::swap(row, column);
  require(has_column || row == 0 || grid.columns() == 1 || !grid.is_reference(), ErrorCode::kReference);
  require(std::cmp_less_equal(row, grid.rows()) && std::cmp_less_equal(column, grid.columns()),
          ErrorCode::kReference);
  if (row > 0) grid = grid.row(static_cast<std::size_t>(row - 1));
  return column > 0 ? grid.column(static_cast<std::size_t>(column - 1)) : grid;
}

/// The first and last row or column. A negative size reaches backwards, and a fraction of one is one.
std::pair<std::uint32_t, std::uint32_t> moved_edges(Whole start, double size, std::uint32_t limit) {
  require(size != 0 && std::abs(size) <= limit + 1, ErrorCode::kReference);
  const Whole beyond = std::max<Whole>(static_cast<Whole>(std::abs(size)) - 1, 0);
  const Whole first = size > 0 ? start : start - beyond;
  require(first >= 1 && first + beyond <= limit, ErrorCode::kReference);
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(first + beyond)};
}

Operand offset(Context& context, const Operand& reference, Whole rows, Whole columns,
               std::optional<double> height, std::optional<double> width) {
  const Range& from = range_of(reference);
  const auto [top, bottom] = moved_edges(from.area.top + rows, height.value_or(from.rows()), kLastRow);
  const auto [left, right] =
      moved_edges(from.area.left + columns, width.value_or(from.columns()), kLastColumn);
  return context.reference_to({from.sheet, {top, left, bottom, right}});
}

Operand indirect(Context& context, std::string_view text, Optional<bool, true> is_a1) {
  const Range& own = context.own_cells();
  if (!is_a1) {
    const auto is_a1_cells = [](const syntax::Token& token) {
      return token.kind == syntax::TokenKind::kCells && to_lower(token.text[0]) != 'r' &&
             to_lower(token.text[0]) != 'c';
    };
    require(text.find('[') != std::string_view::npos ||
                std::ranges::none_of(syntax::tokens_of(text), is_a1_cells),
            ErrorCode::kReference);
  }
  const auto range =
      resolve_cells(context.book(), is_a1 ? std::string(text) : syntax::from_r1c1(text, own.corner()),
                    own.sheet, own.corner());
  return range ? context.reference_to(*range) : ErrorCode::kReference;
}

std::string address(Whole row, Whole column, std::optional<Whole> fixing, std::optional<bool> is_a1,
                    std::optional<std::string_view> sheet) {
  const Whole kind = fixing.value_or(1);
  require(kind >= 1 && kind <= 4, ErrorCode::kValue);
  const auto coordinate = [&](Whole place, bool is_fixed, Whole limit, char letter) -> std::string {
    const bool is_distance = !is_fixed && !is_a1.value_or(true);
    require(is_distance ? std::abs(place) < limit : place >= 1 && place <= limit, ErrorCode::kValue);
    if (is_distance) return place == 0 ? std::string(1, letter) : fmt::format("{}[{}]", letter, place);
    if (!is_a1.value_or(true)) return fmt::format("{}{}", letter, place);
    return (is_fixed ? "$" : "") +
           (letter == 'R' ? std::to_string(place) : column_letters(static_cast<std::uint32_t>(place)));
  };
  const std::string rows = coordinate(row, kind <= 2, kLastRow, 'R');
  const std::string columns = coordinate(column, kind % 2 == 1, kLastColumn, 'C');
  std::string cell = is_a1.value_or(true) ? columns + rows : rows + columns;
  if (!sheet) return cell;
  // The brackets around a workbook's name ask for no quotes.
  const std::size_t close = sheet->starts_with('[') ? sheet->find(']') : std::string_view::npos;
  const bool is_plain = close == std::string_view::npos
                            ? sheet->empty()
                            : std::ranges::all_of(sheet->substr(1, close - 1), syntax::is_name_character) &&
                                  !sheet_needs_quotes(sheet->substr(close + 1));
  return fmt::format("{}!{}", is_plain ? std::string(*sheet) : quote_sheet(*sheet), cell);
}

template <bool kOfRows>
Operand numbers(Context& context, const std::optional<Operand>& reference) {
  if (!reference && context.book().workbook() == nullptr)
    throw Declined{"asks for its own cell, and there is no workbook"};
  const Range& range = reference ? range_of(*reference) : context.own_cells();
  const double first = kOfRows ? range.area.top : range.area.left;
  const std::size_t count = kOfRows ? range.rows() : range.columns();
  if (count == 1 || !context.wants_array()) return Scalar(first);
  const Array& all = context.new_array(kOfRows ? count : 1, kOfRows ? 1 : count);
  for (std::size_t i = 0; i < count; ++i) all.values[i] = first + static_cast<double>(i);
  return all;
}

std::size_t count_rows(const LazyMatrix& grid) { return grid.rows(); }
std::size_t count_columns(const LazyMatrix& grid) { return grid.columns(); }

std::size_t count_areas(const Operand& reference) {
  Context::unless_error(reference.scalar);
  require(reference.is_reference(), ErrorCode::kValue);
  return reference.ranges.size();
}

/// Null if the cell has none. The cells of a spill have none but for the first.
const FormulaCell* formula_at(Context& context, std::uint32_t sheet, Address cell) {
  const Slot* slot = context.book().sheet(sheet).find(cell);
  if (slot == nullptr || slot->formula == 0) return nullptr;
  const FormulaCell& formula = context.book().formula(slot->formula);
  return formula.is_dynamic && formula.address != cell ? nullptr : &formula;
}

Scalar has_formula(Context& context, std::uint32_t sheet, Address cell) {
  return formula_at(context, sheet, cell) != nullptr;
}

/// Without the prefixes that a file adds, and with `@` and `#` as Excel shows them.
std::string as_displayed(std::string_view stored) {
  std::string shown;
  // For each open bracket, what closes it.
  std::vector<std::string_view> closers;
  syntax::Lexer lexer(stored);
  for (syntax::Token token = lexer.next(); token.kind != syntax::TokenKind::kEnd; token = lexer.next()) {
    if (token.text.find("[#This Row]") != std::string_view::npos ||
        syntax::sheets_of(token.qualifier).is_in_other_workbook)
      throw Declined{"calls FORMULATEXT for a formula that Excel shows otherwise than it is stored"};
    shown.append(token.space).append(token.qualifier);
    const std::string name =
        token.kind == syntax::TokenKind::kFunction ? syntax::plain_function_name(token.text) : "";
    if (name == "SINGLE" || name == "ANCHORARRAY") {
      lexer.next();
      shown += name == "SINGLE" ? "@" : "";
      closers.emplace_back(name == "SINGLE" ? "" : "#");
    } else if (token.is(")") && !closers.empty()) {
      shown += closers.back();
      closers.pop_back();
    } else {
      if (token.is("(")) closers.emplace_back(")");
      for (const std::string_view prefix : {"_xlfn.", "_xlws.", "_xlpm."}) consume(token.text, prefix);
      shown += consume(token.text, "_xlop.") ? fmt::format("[{}]", token.text) : std::string(token.text);
    }
  }
  return shown;
}

Scalar formula_text(Context& context, std::uint32_t sheet, Address cell) {
  const FormulaCell* formula = formula_at(context, sheet, cell);
  if (formula == nullptr) return ErrorCode::kNotAvailable;
  const Program& program = *formula->program;
  if (program.source.text().empty()) throw Declined{"calls FORMULATEXT for a formula that can't be decoded"};
  const std::string text = as_displayed(
      shift_formula(program.source.text(), static_cast<int>(formula->address.row - program.origin.row),
                    static_cast<int>(formula->address.column - program.origin.column)));
  return context.keep(formula->is_array && !formula->is_dynamic ? "{=" + text + "}" : "=" + text);
}

/// For each cell where an array is wanted, and else for the first. It needs no cell's value.
template <auto kDescribe>
Operand describe_cells(Context& context, const Operand& reference) {
  const Range& range = range_of(reference);
  if (range.area.is_one_cell() || !context.wants_array())
    return kDescribe(context, range.sheet, range.corner());
  const Array& all =
      context.scratch().new_array(range.rows(), range.columns(), context.grid_of(range).distinct_rows());
  for (std::uint32_t row = 0; row < all.stored_rows; ++row) {
    for (std::uint32_t column = 0; column < all.columns; ++column) {
      context.tick();
      all.at(row, column) = kDescribe(context, range.sheet, {range.area.top + row, range.area.left + column});
    }
  }
  return all;
}

constexpr std::array kFunctions{
    function<index>("INDEX"),
    function<offset>("OFFSET", kFindsCells),
    function<indirect>("INDIRECT", kFindsCells),
    function<address>("ADDRESS"),
    function<numbers<true>>("ROW"),
    function<numbers<false>>("COLUMN"),
    function<count_rows>("ROWS"),
    function<count_columns>("COLUMNS"),
    function<count_areas>("AREAS"),
    function<describe_cells<has_formula>>("ISFORMULA"),
    function<describe_cells<formula_text>>("FORMULATEXT"),
};

}  // namespace
}  // namespace references

std::span<const Function> reference_functions() { return references::kFunctions; }

}  // namespace xlsx::calc
