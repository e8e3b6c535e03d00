#pragma once

#include <optional>

#include "core/write/list/fill_plan.h"

namespace xlsx {

/// The data that an append goes below, as a read finds it.
struct AppendPlace {
  /// Nothing if there are no values to go below, or if they are an Excel table's.
  std::optional<FillPlan> plan{};
  std::optional<ExcelTable> table{};
  /// The header's first row, or the data's if there is none.
  std::uint32_t first_row = 0;
  bool has_header = false;
};

AppendPlace find_append_place(const FillSite& site, const Area& area);
/// The columns of the data whose top left cell is `corner`, from there down.
Area area_below(const FillSite& site, Address corner);
/// Extends the sheet's filter, if it is the one of that data, to the row `bottom`.
void extend_sheet_filter(const FillSite& site, const AppendPlace& place, std::uint32_t bottom);

}  // namespace xlsx
