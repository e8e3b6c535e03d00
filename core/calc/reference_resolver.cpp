#include "core/calc/reference_resolver.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/calc/comparison.h"
#include "core/calc/compiler.h"

namespace xlsx::calc {
namespace {

Expression error_constant(ErrorCode code) { return {.constant = code}; }

Edge fixed_edge(std::uint32_t place) { return {static_cast<std::int32_t>(place)}; }

std::optional<std::uint32_t> find_table_column(const ExcelTable& table, std::string_view name) {
  for (const bool is_exact : {true, false}) {
    const auto found = std::ranges::find_if(table.columns, [&](std::string_view column) {
      return is_exact ? are_equal_texts(column, name) : are_equal_texts(trim(column), trim(name));
    });
    if (found != table.columns.end())
      return table.area.left + static_cast<std::uint32_t>(found - table.columns.begin());
  }
  return std::nullopt;
}

}  // namespace

const RelativeRange* plain_cells(const Expression& expression) {
  if (expression.is == Expression::Is::kName) return plain_cells(expression.name->compiled->root);
  const bool is_plain =
      expression.is == Expression::Is::kCells && expression.cells.first_sheet == expression.cells.last_sheet;
  return is_plain ? &expression.cells : nullptr;
}

Expression ReferenceResolver::declined(const std::string& reason) {
  return {.is = Expression::Is::kDeclined, .index = book_.add_reason(reason)};
}

std::optional<std::uint32_t> ReferenceResolver::find_sheet(const std::string& name) const {
  if (name.empty()) return program_.sheet;
  const Sheet* sheet = book_.workbook()->find_sheet(name);
  return sheet != nullptr ? std::optional(sheet->position - 1) : std::nullopt;
}

Edge ReferenceResolver::edge(const syntax::Coordinate& coordinate, bool is_row, bool is_last) const {
  if (coordinate.place == 0) return fixed_edge(!is_last ? 1 : is_row ? kLastRow : kLastColumn);
  if (coordinate.is_fixed) return fixed_edge(coordinate.place);
  auto distance =
      static_cast<std::int32_t>(coordinate.place - (is_row ? program_.origin.row : program_.origin.column));
  // A name is written for A1, so the row above is the last row of the sheet.
  const Address last = book_.workbook()->last_cell();
  const auto size = static_cast<std::int32_t>(is_row ? last.row : last.column);
  if (program_.is_name && distance > size / 2) distance -= size;
  return {distance, false};
}

Expression ReferenceResolver::resolve(const syntax::Token& token) {
  const syntax::Sheets sheets = syntax::sheets_of(token.qualifier);
  if (sheets.is_deleted) return error_constant(ErrorCode::kReference);
  if (sheets.is_in_other_workbook) return declined("refers to another workbook");
  if (token.kind == syntax::TokenKind::kBrackets) {
    const auto reference = syntax::parse_table_reference(token.text);
    return reference ? table(*reference) : error_constant(ErrorCode::kReference);
  }
  const std::optional<std::uint32_t> first = find_sheet(sheets.first);
  const std::optional<std::uint32_t> last = sheets.last.empty() ? first : find_sheet(sheets.last);
  // Excel takes a sheet that the workbook lacks for another workbook.
  if (!first || !last)
    return declined(fmt::format("refers to {}, which is no sheet of the workbook",
                                quote_text(first ? sheets.last : sheets.first)));
  if (token.kind == syntax::TokenKind::kName) return name(token.text, *first);
  const syntax::Cells& cells = token.cells;
  return {.is = Expression::Is::kCells,
          .cells = {std::min(*first, *last), std::max(*first, *last), edge(cells.first.row, true, false),
                    edge(cells.first.column, false, false), edge(cells.last.row, true, true),
                    edge(cells.last.column, false, true)}};
}

Expression ReferenceResolver::name(std::string_view text, std::uint32_t sheet) {
  if (Program* program = book_.find_name(text, sheet)) {
    if (program->is_being_compiled)
      return declined(fmt::format("uses the name {}, which is part of a cycle", text));
    compile(book_, *program);
    return {.is = Expression::Is::kName, .name = program};
  }
  if (book_.find_table(text) != nullptr) return table({.table = std::string(text), .has_body = true});
  if (text.starts_with('\'') || text.starts_with("_xl"))
    return declined(fmt::format("uses {}, which is not calculated", text));
  return error_constant(ErrorCode::kName);
}

Expression ReferenceResolver::table(const syntax::TableReference& reference) {
  const Table* found = reference.table.empty() ? book_.table_at(program_.sheet, program_.origin)
                                               : book_.find_table(reference.table);
  if (found == nullptr)
    return declined(
        fmt::format("refers to the table {}, which the workbook lacks", quote_text(reference.table)));
  const ExcelTable& table = found->definition;
  Area area = table.area;
  if (!reference.first_column.empty()) {
    const auto first = find_table_column(table, reference.first_column);
    const auto last = find_table_column(table, reference.last_column);
    if (!first || !last) {
      return declined(fmt::format("refers to the column {}, which the table {} lacks",
                                  quote_text(first ? reference.last_column : reference.first_column),
                                  table.name));
    }
    area.left = std::min(*first, *last);
    area.right = std::max(*first, *last);
  }
  const std::uint32_t body_top = table.area.top + (table.has_header ? 1 : 0);
  const std::uint32_t body_bottom = table.area.bottom - (table.has_totals ? 1 : 0);
  if (!reference.has_header) area.top = reference.has_body ? body_top : body_bottom + 1;
  if (!reference.has_totals) area.bottom = reference.has_body ? body_bottom : body_top - 1;
  if (area.top > area.bottom) return error_constant(ErrorCode::kReference);
  return {.is = reference.is_own_row ? Expression::Is::kOwnRow : Expression::Is::kCells,
          .cells = {found->sheet, found->sheet, fixed_edge(area.top), fixed_edge(area.left),
                    fixed_edge(area.bottom), fixed_edge(area.right)}};
}

}  // namespace xlsx::calc
