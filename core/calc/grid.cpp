#include "core/calc/grid.h"

#include <algorithm>

namespace xlsx::calc {

std::size_t Grid::distinct_rows() const {
  const Area& area = range_.area;
  if (array_ != nullptr)
    return std::min<std::size_t>(rows(), std::max(array_->stored_rows, area.top + 1) - area.top);
  std::size_t filled = 0;
  for (CellColumn& column : cells_->columns_of(area)) {
    const std::span<Slot> slots = column.between(area.top, area.bottom);
    if (!slots.empty()) filled = std::max<std::size_t>(filled, slots.back().row - area.top + 1);
  }
  return std::min(rows(), filled + 1);
}

Grid Grid::part(std::size_t row, std::size_t column, std::size_t height, std::size_t width) const {
  Grid part = *this;
  Area& area = part.range_.area;
  area.top += static_cast<std::uint32_t>(row);
  area.left += static_cast<std::uint32_t>(column);
  area.bottom = area.top + static_cast<std::uint32_t>(height - 1);
  area.right = area.left + static_cast<std::uint32_t>(width - 1);
  return part;
}

}  // namespace xlsx::calc
