#include "core/calc/book.h"

#include <algorithm>

#include "core/intl/unicode.h"

namespace xlsx::calc {

Book::Book(Workbook* workbook, Resources& resources, bool trusts_saved_results)
    : workbook_(workbook),
      resources_(resources),
      trusts_saved_results_(trusts_saved_results),
      memory_(resources, "the cells and formulas to calculate"),
      constants_(resources, "the cells and formulas to calculate") {
  if (workbook == nullptr) return;
  sheets_.resize(workbook->sheets().size());
  for (const DefinedName& name : workbook->defined_names())
    names_.emplace(std::pair(fold_case(name.name), name.scope), &name);
}

Range Book::range_of(FormulaId id) const {
  const FormulaCell& cell = formulas_[id - 1];
  return cell.is_array ? Range{cell.sheet, arrays_.at(id)} : Range::of_cell(cell.sheet, cell.address);
}

Program& Book::add_program(std::uint32_t sheet, Address origin, std::string_view text) {
  Program& program = programs_.emplace_back(Program{sheet, origin, CopiedFormula(text)});
  memory_.add(sizeof program + program.source.bytes());
  return program;
}

Program* Book::find_name(std::string_view name, std::uint32_t sheet) {
  const std::string folded = fold_case(name);
  auto found = names_.find({folded, sheet + 1});
  if (found == names_.end()) found = names_.find({folded, 0});
  if (found == names_.end()) return nullptr;
  Program*& program = name_programs_[{found->second, sheet}];
  if (program == nullptr) {
    program = &add_program(sheet, {1, 1}, found->second->formula);
    program->is_name = true;
  }
  return program;
}

const std::vector<Table>& Book::tables_of(std::uint32_t sheet) {
  if (const auto found = tables_.find(sheet); found != tables_.end()) return found->second;
  std::vector<Table> tables;
  for (ExcelTable& table : workbook_->excel_tables(workbook_->sheets()[sheet]))
    tables.push_back({sheet, std::move(table)});
  return tables_[sheet] = std::move(tables);
}

const Table* Book::find_table(std::string_view name) {
  if (!tables_by_name_) {
    std::unordered_map<std::string, const Table*> by_name;
    for (std::uint32_t sheet = 0; sheet < sheet_count(); ++sheet) {
      for (const Table& table : tables_of(sheet)) by_name.emplace(fold_case(table.definition.name), &table);
    }
    tables_by_name_ = std::move(by_name);
  }
  const auto found = tables_by_name_->find(fold_case(name));
  return found != tables_by_name_->end() ? found->second : nullptr;
}

const Table* Book::table_at(std::uint32_t sheet, Address cell) {
  for (const Table& table : tables_of(sheet)) {
    if (table.definition.area.has_row(cell.row) && table.definition.area.has_column(cell.column))
      return &table;
  }
  return nullptr;
}

std::uint32_t Book::add_reason(const std::string& reason) {
  const auto [entry, is_new] =
      reason_numbers_.try_emplace(reason, static_cast<std::uint32_t>(reasons_.size()));
  if (is_new) {
    reasons_.push_back(&entry->first);
    memory_.add(sizeof *entry + reason.size());
  }
  return entry->second;
}

}  // namespace xlsx::calc
