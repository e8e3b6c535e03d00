#include "core/write/follow/list_change.h"

#include <algorithm>

namespace xlsx {

std::optional<Area> ListChange::moved(const Area& area) const {
  if (area.top == area.bottom && area.shares_column(before.records)) {
    for (const auto row : {&Extent::header_row, &Extent::totals_row}) {
      if (area.top == before.*row && after.*row != 0 && before.*row != after.*row)
        return Area{after.*row, area.left, after.*row, area.right};
    }
  }
  return move.moved(area);
}

bool ListChange::is_covered_by(const Area& area) const {
  return area.shares_column(before.records) && area.top <= before.records.top &&
         area.bottom >= before.records.bottom;
}

std::optional<Area> ListChange::followed(const Area& area, bool covers_body) const {
  std::optional<Area> result = moved(area);
  if (!result || !is_covered_by(area)) return result;
  if (before.records.top != after.records.top) {
    const bool starts_at_header = area.top == before.header_row && after.header_row != 0;
    result->top = starts_at_header                 ? after.header_row
                  : area.top == before.records.top ? after.records.top
                                                   : std::min(area.top, after.records.top);
  }
  const bool is_wider = area.left < before.records.left || area.right > before.records.right;
  const bool may_shrink =
      area.bottom == before.records.bottom && !(is_flanked && is_wider) && !(keeps_spare_rows && covers_body);
  const bool ends_at_totals = area.bottom == before.totals_row && after.totals_row != 0;
  const std::uint32_t last = ends_at_totals ? after.totals_row : after.records.bottom;
  result->bottom =
      std::max(result->top, may_shrink || ends_at_totals ? last : std::max(result->bottom, last));
  return result;
}

}  // namespace xlsx
