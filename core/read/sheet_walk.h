#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/definition/options.h"
#include "core/workbook/workbook.h"

namespace xlsx {

/// The sheets that `xlsx_cells` or `xlsx_rows` goes through, each with the area to read in it.
class SheetWalk {
 public:
  struct Stop {
    const Sheet* sheet;
    Area area;
  };

  /// Without a sheet, it takes the range's own, or else every worksheet.
  SheetWalk(Source source, const std::optional<SheetChoice>& sheet, const std::optional<std::string>& range,
            Resources& resources);

  /// Null at the end, when the strings are verified and the file is closed. Readers of the stop
  /// before must be gone.
  const Stop* next();
  Workbook& workbook() { return workbook_.value(); }

 private:
  std::optional<Workbook> workbook_;
  std::vector<Stop> stops_;
  std::size_t next_ = 0;
};

}  // namespace xlsx
