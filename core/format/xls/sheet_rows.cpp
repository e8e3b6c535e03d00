#include "core/format/xls/sheet_rows.h"

#include <algorithm>
#include <utility>

#include "core/format/xls/sheet_details.h"

namespace xlsx {

SortedRows::SortedRows(CellRecords& records, Resources& resources)
    : memory_(resources, "a sheet whose rows are out of order") {
  while (records.read_stretch()) {
    const Row row = records.stretch();
    for (Cell cell : row.cells) {
      memory_.add(2 * sizeof(Placed) + cell.value.size);
      cell.value = text_.keep(cell.value);
      cells_.push_back({cell, row.number, static_cast<std::uint32_t>(formulas_.size())});
      if (const Formula* formula = row.formula_of(cell)) {
        memory_.add(sizeof(Formula) + formula->bytes());
        formulas_.push_back(formula->kept_in(text_));
      }
    }
  }
  std::ranges::stable_sort(cells_, {}, [](const Placed& placed) {
    return Address{placed.row, placed.cell.column};
  });
}

std::optional<Row> SortedRows::next() {
  if (next_ == cells_.size()) return std::nullopt;
  const std::uint32_t number = cells_[next_].row;
  row_cells_.clear();
  row_formulas_.clear();
  while (next_ < cells_.size() && cells_[next_].row == number) {
    const Placed& placed = cells_[next_++];
    const bool is_written_again = next_ < cells_.size() && cells_[next_].row == number &&
                                  cells_[next_].cell.column == placed.cell.column;
    if (is_written_again) continue;
    Cell& cell = row_cells_.emplace_back(placed.cell);
    if (cell.formula == 0) continue;
    row_formulas_.push_back(formulas_[placed.formula]);
    cell.formula = static_cast<std::uint16_t>(row_formulas_.size());
  }
  return Row{number, false, row_cells_, row_formulas_};
}

XlsRows::XlsRows(std::shared_ptr<const SheetSurvey> survey, const StyleRecords& styles, StringTable& strings,
                 CellTyper typer, Resources& resources, SheetOutline::Wanted wanted, Worker* worker)
    : RowSource(resources, wanted),
      survey_(std::move(survey)),
      resources_(resources),
      records_(*survey_, styles, strings, typer),
      worker_(worker) {
  read_outline_records(*survey_, *outline());
}

bool XlsRows::read_with_cells() {
  if (survey_->are_rows_in_order()) {
    // A read that wants only the top of a sheet starts no thread.
    constexpr std::size_t kStretchesBeforeAThread = 500;
    constexpr std::uint64_t kSizeWorthAThread = 1 << 20;
    if (stretches_read_++ == kStretchesBeforeAThread && worker_ != nullptr &&
        survey_->size() >= kSizeWorthAThread && CellsAhead::can_follow(records_))
      cells_ahead_.emplace(records_, *worker_);
    if (cells_ahead_) return cells_ahead_->read_stretch(ahead_);
    if (!records_.read_stretch()) return false;
    const Row stretch = records_.stretch();
    // Copying it whole would stall the processor.
    ahead_.number = stretch.number;
    ahead_.cells = stretch.cells;
    ahead_.formulas = stretch.formulas;
    return true;
  }
  if (!sorted_) sorted_.emplace(records_, resources_);
  resources_.check_interrupt();
  const std::optional<Row> row = sorted_->next();
  if (row) ahead_ = *row;
  return row.has_value();
}

const Row* XlsRows::next() {
  if (is_skipped_) return nullptr;
  is_ahead_waiting_ = is_ahead_waiting_ || read_with_cells();
  const std::vector<std::uint32_t>& hidden = survey_->hidden_rows();
  const std::uint32_t hidden_row = next_hidden_ < hidden.size() ? hidden[next_hidden_] : kLastRow;
  Row* row = &ahead_;
  if (is_ahead_waiting_ && ahead_.number <= hidden_row) {
    is_ahead_waiting_ = false;
  } else if (next_hidden_ < hidden.size()) {
    row = &empty_;
    row->number = hidden_row;
  } else {
    return nullptr;
  }
  row->is_hidden = row->number == hidden_row;
  row->outline_level = survey_->outline_level(row->number);
  if (row->is_hidden) ++next_hidden_;
  return row;
}

}  // namespace xlsx
