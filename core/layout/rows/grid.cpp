#include "core/layout/rows/grid.h"

namespace xlsx {

Grid::Grid(Workbook& workbook, const Sheet& sheet, const Area& area, bool fills_merged, bool trims)
    : RowWindow(workbook.resources()),
      workbook_(workbook),
      sheet_(sheet),
      area_(area),
      is_whole_width_(area.left == 1 && area.right == kLastColumn),
      trims_(trims),
      reader_(workbook.open_rows(sheet, {})),
      formulas_(workbook.resources()) {
  if (fills_merged) filler_.emplace(*reader_, merges(), area, workbook.resources());
}

Grid::Grid(Grid& whole, std::unique_ptr<RowSource> rows, const Area& area)
    : RowWindow(whole.workbook_.resources()),
      workbook_(whole.workbook_),
      sheet_(whole.sheet_),
      whole_(&whole),
      area_(area),
      is_whole_width_(false),
      trims_(whole.trims_),
      reader_(std::move(rows)),
      formulas_(workbook_.resources()) {}

const std::vector<Area>& Grid::merges() {
  if (whole_ != nullptr) return whole_->merges();
  if (!outline_with_merges_) outline_with_merges_ = workbook_.read_outline(sheet_, {.merges = true});
  return outline_with_merges_->merges();
}

bool Grid::is_blank(const Row& row) const {
  for (const Cell& cell : row.cells) {
    // A cell with no value is here for its formula, whose missing result is to be reported.
    if (!cell.value.has(Value::kUntrimmed) || !(trims_ ? trim(cell.value.text()) : cell.value.text()).empty())
      return false;
  }
  return true;
}

const Row* Grid::read() {
  while (!is_past_area_) {
    const Row* row = filler_ ? filler_->next() : reader_->next();
    is_past_area_ = row == nullptr || row->number > area_.last_row();
    if (is_past_area_) break;
    if (!row->formulas.empty()) formulas_.note(*row);
    if (row->is_hidden) {
      hidden_rows_.resize(row->number + 1);
      hidden_rows_[row->number] = true;
    }
    if (!is_whole_width_) row = &(clipped_ = row->clipped(area_.left, area_.right));
    if (row->number >= area_.top && !is_blank(*row)) return row;
  }
  return nullptr;
}

}  // namespace xlsx
