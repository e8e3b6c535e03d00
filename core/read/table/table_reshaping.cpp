// The parts of TableReader for forms, `fill_down` and `unpivot`.

#include <algorithm>
#include <utility>

#include "core/read/table/table_reader.h"

namespace xlsx {

bool TableReader::next_form() {
  for (;;) {
    if (table_ != nullptr) finish_sheet();
    for (Policy& policy : policies_) policy.end_sheet(reporter_);
    if (!begin_sheet()) return false;
    rowid_ = first_rowid_ + 1;
    take_details({});
    if (settle_row()) return true;
  }
}

void TableReader::note_values_to_fill(const Row& row) {
  const bool is_new_section = table_->section_number() != section_number_;
  section_number_ = table_->section_number();
  for (FilledSlot& filled : filled_slots_) {
    if (is_new_section) filled.above = {};
    const auto note = [&](const Value& value, std::uint32_t style) {
      if (policies_[filled.slot.index].is_blank(value)) return;
      filled.above = value;
      filled.style = style;
    };
    const SkippedLabels::Cells& skipped = table_->skipped_cells();
    if (const auto cells = skipped.find(filled.slot.sheet_column); cells != skipped.end()) {
      for (const SkippedLabels::HeldCell& cell : cells->second) note(cell.value.get(), cell.style);
    }
    if (const Cell* cell = row.find(filled.slot.sheet_column)) note(cell->value, cell->style);
  }
}

void TableReader::take_filled(const Row& row) {
  for (const FilledSlot& filled : filled_slots_) {
    const Slot& slot = filled.slot;
    const Cell* own = row.find(slot.sheet_column);
    const Cell above{filled.above.get(), filled.style, static_cast<std::uint16_t>(slot.sheet_column)};
    // A formula without a saved result may well have a value of its own, so it is reported and not filled.
    const bool has_own =
        own != nullptr &&
        (own->value.is_blank() ? own->formula != 0 : !policies_[slot.index].is_blank(own->value));
    values_[kFirstColumn + slot.index] =
        judge_cell(slot, row, has_own || above.value.is_blank() ? own : &above);
  }
}

bool TableReader::makes_a_row(const Cell& cell) {
  if (!bound_->unpivot->takes(cell.column)) return false;
  if (!policies_[value_column_].is_blank(cell.value)) return true;
  if (auto problem = results_->check(cell)) {
    unpivoted_column_ = cell.column;
    problem->place = place(value_column_);
    problem->is_warning = true;
    reporter_.report(std::move(*problem));
  }
  return false;
}

bool TableReader::take_cells(const Row& row) {
  for (const Cell& cell : row.cells) {
    if (makes_a_row(cell)) waiting_cells_.push_back(&cell);
  }
  if (waiting_cells_.empty()) {
    if (extras_->is_watching()) extras_->check(row);
    return false;
  }
  std::reverse(waiting_cells_.begin(), waiting_cells_.end());
  take_shared(row);
  if (settle_findings()) return next_cell();
  const std::string shared_reasons = reasons_;
  while (!waiting_cells_.empty()) {
    const Cell& cell = take_waiting_cell();
    if (on_rejected_) {
      judge_unpivoted(cell);
      const std::string own = std::exchange(findings_, {}).reasons();
      reasons_ = own.empty() ? shared_reasons : fmt::format("{}\n{}", shared_reasons, own);
    }
    note_rejected();
  }
  return false;
}

const Cell& TableReader::take_waiting_cell() {
  const Cell& cell = *waiting_cells_.back();
  waiting_cells_.pop_back();
  unpivoted_column_ = cell.column;
  sheets_.reach(Visit::reach_of(row_->number, cell.column));
  rowid_ = first_rowid_ + std::int64_t{row_->number - 1} * kLastColumn + cell.column;
  return cell;
}

void TableReader::judge_unpivoted(const Cell& cell) {
  for (const std::size_t index : unpivoted_columns_) {
    const ColumnSource& source = definition_->columns[index].source;
    Value& out = values_[kFirstColumn + index];
    if (source.origin == Origin::kUnpivotValue) {
      out = judge_cell({cell.column, static_cast<std::uint32_t>(index), {}}, *row_, &cell);
      continue;
    }
    const std::size_t first_finding = findings_.size();
    out = policies_[index].apply(label_for(index), findings_);
    if (findings_.size() > first_finding) findings_.locate(first_finding, place(index));
  }
}

bool TableReader::next_cell() {
  while (!waiting_cells_.empty()) {
    judge_unpivoted(take_waiting_cell());
    if (settle_row()) return true;
  }
  return false;
}

Value TableReader::label_for(std::size_t index) {
  const auto [label, is_new] = labels_.try_emplace(index * (kLastColumn + 1) + unpivoted_column_);
  if (is_new) label->second = bound_->unpivot->label(definition_->columns[index].source, unpivoted_column_);
  return label->second.get();
}

}  // namespace xlsx
