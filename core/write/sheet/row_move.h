#pragma once

#include <cstdint>
#include <optional>

#include "core/base/address.h"

namespace xlsx {

/// Rows that are inserted into a sheet or removed from it. By default, none.
struct RowMove {
  /// The first of them.
  std::uint32_t first = 1;
  /// How far the rows below them move down. It is negative if they are removed.
  int distance = 0;
  /// The cells that take part: the whole sheet, or an Excel table down to its totals row.
  Area reach{};

  [[nodiscard]] bool moves_whole_rows() const { return distance != 0 && reach == Area{}; }
  [[nodiscard]] bool removes(std::uint32_t row) const {
    return row >= first && std::int64_t{row} + distance < first;
  }
  /// Where a row comes to be, which may be beyond the sheet. A removed one gives way to the next that stays.
  [[nodiscard]] std::uint32_t row_after(std::uint32_t row) const;
  /// As Excel moves a reference. Nothing if all its cells are gone.
  [[nodiscard]] std::optional<Area> moved(Area area) const;
};

}  // namespace xlsx
