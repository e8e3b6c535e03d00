#include "core/layout/rows/merge_filler.h"

#include <algorithm>
#include <utility>

#include "core/layout/rows/row_window.h"

namespace xlsx {

MergeFiller::MergeFiller(RowSource& reader, const std::vector<Area>& merges, const Area& area,
                         Resources& resources)
    : reader_(reader),
      merges_(merges),
      area_(area),
      resources_(resources),
      memory_(resources, "the values under merges") {}

const Row* MergeFiller::next() {
  if (waiting_ == nullptr && !is_at_end_) {
    waiting_ = reader_.next();
    is_at_end_ = waiting_ == nullptr;
  }
  // A row that the file lacks is filled too, if a merge with a value crosses it.
  const std::uint32_t following = row_.number + 1;
  if (following <= lowest_bottom_ && (waiting_ == nullptr || waiting_->number > following)) {
    resources_.check_interrupt();
    return fill({following, false, {}, {}});
  }
  return waiting_ != nullptr ? fill(*std::exchange(waiting_, nullptr)) : nullptr;
}

void MergeFiller::note_anchors(const Row& row) {
  std::erase_if(anchors_, [&](const auto& entry) { return entry.second.bottom < row.number; });
  for (const AreaSweep::Entry& merge : merges_.crossing()) {
    const Cell* first = merge.area.top == row.number ? row.find(merge.area.left) : nullptr;
    if (first == nullptr || first->value.is_blank()) continue;
    anchors_[merge.index] = {first->value, first->style, merge.area.bottom};
    lowest_bottom_ = std::max(lowest_bottom_, merge.area.bottom);
  }
}

void MergeFiller::cover(Cell& own, const Cell& copy) {
  if (is_filled(own) && area_.has_row(row_.number) && plain_text(own.value) != plain_text(copy.value)) {
    memory_.add(sizeof(Covered) + own.value.size);
    covered_.push_back({{row_.number, own.column}, own.value});
  }
  own = copy;
}

const Row* MergeFiller::fill(const Row& row) {
  row_ = row;
  merges_.move_to(row.number);
  if (merges_.crossing().empty()) return &row_;
  note_anchors(row);

  cells_.clear();
  auto own = row.cells.begin();
  std::uint32_t column = area_.left;
  for (const AreaSweep::Entry& merge : merges_.crossing()) {
    const auto anchor = anchors_.find(merge.index);
    if (anchor == anchors_.end()) continue;
    Cell copy{anchor->second.value.get(), anchor->second.style, 0, 0};
    copy.value.flags |= Value::kCopied;
    for (column = std::max(column, merge.area.left); column <= std::min(merge.area.right, area_.right);
         ++column) {
      while (own != row.cells.end() && own->column <= column) cells_.push_back(*own++);
      copy.column = static_cast<std::uint16_t>(column);
      if (cells_.empty() || cells_.back().column != column) {
        cells_.push_back(copy);
      } else if (row.number != merge.area.top || column != merge.area.left) {
        cover(cells_.back(), copy);
      }
    }
  }
  cells_.insert(cells_.end(), own, row.cells.end());
  row_.cells = cells_;
  return &row_;
}

}  // namespace xlsx
