#include "core/write/sheet/row_move.h"

#include <algorithm>

namespace xlsx {

std::uint32_t RowMove::row_after(std::uint32_t row) const {
  if (row < first || row > reach.bottom) return row;
  return removes(row) ? first : static_cast<std::uint32_t>(static_cast<int>(row) + distance);
}

std::optional<Area> RowMove::moved(Area area) const {
  if (distance == 0 || area.left < reach.left || area.right > reach.right) return area;
  if (removes(area.top) && removes(area.bottom)) return std::nullopt;
  // A range that reaches the end of the sheet goes on reaching it.
  if (area.bottom < kLastRow || area.top == area.bottom)
    area.bottom = removes(area.bottom) ? first - 1 : row_after(area.bottom);
  area.top = row_after(area.top);
  if (area.top > kLastRow) return std::nullopt;
  area.bottom = std::clamp(area.bottom, area.top, kLastRow);
  return area;
}

}  // namespace xlsx
