// The parts of TableReader that give a rejected row as the sheet has it.

#include "core/read/table/table_reader.h"

namespace xlsx {

bool TableReader::settle_findings() {
  if (findings_.is_empty()) return true;
  if (on_rejected_) reasons_ = findings_.reasons();
  return findings_.settle(reporter_);
}

void TableReader::note_rejected() {
  ++rejected_rows_;
  if (!on_rejected_) return;
  is_telling_of_rejection_ = true;
  on_rejected_(*this, reasons_);
  is_telling_of_rejection_ = false;
}

Cell TableReader::cell_read_by(std::size_t index) {
  const ColumnSource& source = definition_->columns[index].source;
  if (source.is_unpivoted() && source.origin != Origin::kUnpivotValue) return {label_for(index)};
  for (const DetailColumn& detail : detail_columns_) {
    if (detail.index == index) return {detail.input.get()};
  }
  const std::uint32_t column = source.is_unpivoted() ? unpivoted_column_ : bound_->columns[index];
  const bool reads_cell = source.is_unpivoted() || definition_->columns[index].reads_value();
  const Cell* own = reads_cell && row_ != nullptr ? row_->find(column) : nullptr;
  for (const FilledSlot& filled : filled_slots_) {
    if (filled.slot.index == index && !filled.above.get().is_blank())
      return {filled.above.get(), filled.style};
  }
  return own != nullptr ? *own : Cell();
}

std::vector<OwnedValue> TableReader::cells_as_any() {
  if (!any_policy_) {
    Settings settings = inherited_;
    settings.set(Setting::kErrorCells, "convert");
    settings.set(Setting::kOnError, "keep");
    any_policy_.emplace(Demands{Type()}, Rules(settings), Provenance{true});
  }
  any_policy_->set_workbook_system(table_->workbook().date_system());
  std::vector<OwnedValue> cells;
  cells.reserve(definition_->columns.size());
  for (const Column& column : definition_->columns) {
    const Cell cell = cell_read_by(cells.size());
    // A code must keep its zeros, since the row may be corrected and loaded again.
    const bool is_code = cell.value.has(Value::kZeroPadded) && column.type->family() == Family::kText;
    const auto padded = is_code ? padded_text(cell, table_->workbook().styles()) : std::nullopt;
    Findings ignored;
    cells.emplace_back(padded ? Value::of_text(*padded) : any_policy_->apply(cell.value, ignored));
  }
  return cells;
}

}  // namespace xlsx
