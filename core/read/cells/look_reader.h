#pragma once

#include <optional>
#include <string>

#include "core/definition/column.h"
#include "core/model/area_finder.h"
#include "core/model/sheet_looks.h"
#include "core/model/workbook.h"
#include "core/policy/problem_log.h"

namespace xlsx {

/// Gives the looks of a sheet's cells as values, from the top down. Making one takes a pass over the sheet.
class LookReader {
 public:
  LookReader(Workbook& workbook, const Sheet& sheet, Reporter& reporter);

  [[nodiscard]] const SheetLooks& looks() const { return looks_; }
  /// `part` is a colour, a trait of the font, or the indent.
  OwnedValue read(Origin part, Address address);

 private:
  OwnedValue color(std::optional<std::uint32_t> rgb, Address address);

  Place place_;
  Reporter& reporter_;
  SheetLooks looks_;
  /// Empty once the warning was given.
  std::optional<AreaFinder> conditional_areas_;
};

}  // namespace xlsx
