#include "core/read/cells/cell_cursor.h"

#include <algorithm>
#include <utility>

namespace xlsx {

CellCursor::CellCursor(Workbook& workbook, const Sheet& sheet, const Area& area, const Comments* comments,
                       AreaFinder* links, bool tracks_formulas)
    : resources_(workbook.resources()),
      reader_(workbook.open_rows(sheet, {})),
      area_(area),
      comments_(comments != nullptr && !comments->all().empty() ? comments : nullptr),
      links_(links),
      tracks_formulas_(tracks_formulas),
      formulas_(resources_) {}

Address CellCursor::next_comment(Address from) const {
  if (comments_ != nullptr) {
    if (const auto found = comments_->all().lower_bound(from); found != comments_->all().end())
      return found->first;
  }
  return {kLastTextRow + 1, 0};
}

bool CellCursor::next() {
  while (!next_in_row()) {
    if (!next_row()) return false;
  }
  return true;
}

bool CellCursor::next_in_row() {
  const std::uint32_t least = column_ + 1;
  cell_ = next_cell_ < row_.cells.size() ? &row_.cells[next_cell_] : nullptr;
  column_ = cell_ != nullptr ? cell_->column : kLastColumn + 1;
  if (column_ > least) {
    if (const Address comment = next_comment({row_.number, least}); comment.row == row_.number)
      column_ = std::min(column_, comment.column);
    if (links_ != nullptr) column_ = std::min(column_, links_->next_covered_column(least));
  }
  if (cell_ != nullptr && cell_->column == column_) {
    ++next_cell_;
  } else {
    cell_ = nullptr;
  }
  return column_ <= area_.right;
}

bool CellCursor::next_row() {
  do {
    if (waiting_ == nullptr && !is_at_end_) is_at_end_ = (waiting_ = reader_->next()) == nullptr;
    std::uint32_t number = std::min(waiting_ != nullptr ? waiting_->number : kLastTextRow + 1,
                                    next_comment({row_.number + 1, 0}).row);
    if (links_ != nullptr) number = std::min(number, links_->next_crossed_row());
    if (number > area_.last_row()) {
      reader_->skip_rest();
      return false;
    }
    if (waiting_ != nullptr && waiting_->number == number) {
      row_ = *std::exchange(waiting_, nullptr);
    } else {
      resources_.check_interrupt();
      row_ = {number, false, {}, {}};
    }
    if (tracks_formulas_) formulas_.note(row_);
    if (links_ != nullptr) links_->move_to(number);
  } while (row_.number < area_.top);
  if (area_.left > 1) row_ = row_.clipped(area_.left, area_.right);
  column_ = area_.left - 1;
  next_cell_ = 0;
  return true;
}

}  // namespace xlsx
