#pragma once

#include <cstdint>

#include "core/write/follow/list_change.h"
#include "core/write/list/list.h"

namespace xlsx {

/// How a list grows or shrinks to take its new records. Rows are those of the new sheet.
struct Room {
  ListChange change;
  /// The rows that get the source's. With none, `last_written` is above `first_written`.
  std::uint32_t first_written;
  std::uint32_t last_written;
  /// Down to this row, the rest of the old records are emptied and keep their formulas.
  std::uint32_t last_emptied;
  /// From there down to this one, the cells leave the list.
  std::uint32_t last_cleared;
  /// The body's new last row.
  std::uint32_t bottom;
};

std::uint32_t first_row_to_write(const FillSite& site, const List& list);

/// It is an Error, which names the obstacle, if there is no room for `count` rows.
Room make_room(const FillSite& site, const List& list, std::uint64_t count);

/// The merges within a row of the body, which new rows get too.
std::vector<Area> merges_in_row(const std::vector<Area>& merges, const Area& body, std::uint32_t row);

/// It is an Error if a move cuts through one of these array formulas.
void refuse_cut_arrays(const FillSite& site, const RowMove& move, const std::vector<Area>& arrays);

}  // namespace xlsx
