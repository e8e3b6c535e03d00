#include "core/format/xlsx/row_list.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/xml/parser.h"

namespace xlsx {

void RowList::clear() {
  heads.clear();
  cells.clear();
  texts.clear();
  formulas.clear();
  text.clear();
}

bool RowList::begin_row(std::string_view number, Marks marks) {
  begin_row(parse_integer<std::uint32_t>(number).value_or(0), marks);
  return number.data() == nullptr || (open_row.number >= 1 && open_row.number <= kLastRow);
}

bool RowList::begin_cell(std::string_view address) {
  open_cell = address.data() == nullptr ? Address{0, open_cell.column + 1}
                                        : parse_address(address).value_or(Address{});
  return open_cell.column >= 1 && open_cell.column <= kLastColumn;
}

bool RowList::end_cell(const Value& value, std::uint32_t style, const std::optional<Formula>& formula) {
  if (value.is_blank() && !formula) return true;
  if (open_row.number == 0) open_row.number = open_cell.row;
  const bool is_hollow = !formula && Cell{value}.is_hollow();
  if (open_cell.row != 0 && open_cell.row != open_row.number) return is_hollow;
  while (open_cell.column <= last_filled_column) {
    if (is_hollow || !cells.back().is_hollow()) return is_hollow;
    cells.pop_back();
    texts.pop_back();
    last_filled_column = cells.size() > open_row.first_cell ? cells.back().column : 0;
  }
  last_filled_column = open_cell.column;
  style_bits |= style;
  if (formula) formulas.push_back(*formula);
  add({value, style, static_cast<std::uint16_t>(open_cell.column),
       static_cast<std::uint16_t>(formula ? formulas.size() - open_row.first_formula : 0)});
  return true;
}

void RowList::add(const Cell& cell) {
  if (cell.value.kind == Kind::kSharedString || kKindsWithBytes.has(cell.value.kind))
    texts.push_back(static_cast<std::uint32_t>(cells.size()));
  cells.push_back(cell);
}

void RowList::end_row() {
  // Copying a struct whole just after its fields were set would stall the processor.
  Head& head = heads.emplace_back();
  head.number = open_row.number;
  head.marks = open_row.marks;
  head.first_cell = open_row.first_cell;
  head.cell_count = static_cast<std::uint32_t>(cells.size()) - open_row.first_cell;
  head.first_formula = open_row.first_formula;
  head.formula_count = static_cast<std::uint32_t>(formulas.size()) - open_row.first_formula;
}

RowList::Marks make_marks(std::string_view hidden, std::string_view height, std::string_view level) {
  return {is_xml_true(hidden) || is_xml_zero(height),
          std::min(parse_integer<std::uint8_t>(level).value_or(0), Row::kDeepestLevel)};
}

Formula make_formula(std::string_view type, std::string_view shared_index, std::string_view area,
                     std::string_view text, bool has_cell_metadata) {
  Formula formula;
  formula.text = text.substr(text.starts_with('=') ? 1 : 0);
  if (type == "shared")
    formula.shared_index = parse_integer<std::uint32_t>(shared_index).value_or(Formula::kNotShared);
  if (type == "array" || type == "dataTable") formula.array_area = area;
  formula.is_dynamic = has_cell_metadata && type == "array" && !formula.array_area.empty();
  return formula;
}

}  // namespace xlsx
