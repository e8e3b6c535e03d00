#include "core/calc/sheet_cells.h"

#include <algorithm>

namespace xlsx::calc {

std::size_t CellColumn::search(std::uint32_t row) const {
  const std::size_t from_start = row - slots_.front().row;
  if (from_start < slots_.size() && slots_[from_start].row == row) return from_start;
  return static_cast<std::size_t>(std::ranges::lower_bound(slots_, row, {}, &Slot::row) - slots_.begin());
}

std::span<Slot> CellColumn::fill(std::uint32_t top, std::uint32_t bottom, Reservation& memory) {
  const std::size_t count = bottom - top + 1;
  if (count == 1 && (slots_.empty() || top > slots_.back().row)) {
    memory.add(sizeof(Slot));
    return {&slots_.emplace_back(Slot{.row = top}), 1};
  }
  const std::size_t start = position_of(top);
  std::size_t present = between(top, bottom).size();
  if (present < count) {
    memory.add((count - present) * sizeof(Slot));
    slots_.insert(slots_.begin() + static_cast<std::ptrdiff_t>(start + present), count - present, Slot());
    for (std::size_t i = count; i-- > 0;) {
      const auto row = static_cast<std::uint32_t>(top + i);
      const bool is_present = present > 0 && slots_[start + present - 1].row == row;
      slots_[start + i] = is_present ? slots_[start + --present] : Slot{.row = row};
    }
  }
  return std::span(slots_).subspan(start, count);
}

void CellColumn::forget() {
  settled_top_ = settled_end_ = 0;
  memos_ = {};
}

void CellColumn::note_settled(std::uint32_t top, std::uint32_t end) {
  if (top <= settled_end_ && end >= settled_top_) {
    top = std::min(top, settled_top_);
    end = std::max(end, settled_end_);
  }
  if (end - top < settled_end_ - settled_top_) return;
  settled_top_ = top;
  settled_end_ = end;
}

std::span<Slot> SheetCells::fill(std::uint32_t column, std::uint32_t top, std::uint32_t bottom,
                                 Reservation& memory) {
  if (column > columns.size()) {
    memory.add((column - columns.size()) * sizeof(CellColumn));
    columns.resize(column);
  }
  return columns[column - 1].fill(top, bottom, memory);
}

}  // namespace xlsx::calc
