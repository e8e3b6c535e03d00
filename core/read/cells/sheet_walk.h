#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/definition/options.h"
#include "core/model/workbook.h"
#include "core/policy/problem_log.h"

namespace xlsx {

/// The sheets that `xlsx_cells` or `xlsx_rows` goes through, each with the area to read in it.
class SheetWalk {
 public:
  struct Stop {
    const Sheet* sheet;
    Area area;
  };

  /// Without a sheet, it takes the range's own, or else every worksheet.
  SheetWalk(std::shared_ptr<Workbook> workbook, const std::optional<SheetChoice>& sheet,
            const std::optional<std::string>& range, Reporter& reporter);

  /// Moves to the next sheet. At the end it verifies the shared strings, releases the workbook and gives
  /// null. Destroy any reader of the previous sheet first.
  const Stop* next();
  Workbook& workbook() { return *workbook_; }

 private:
  std::shared_ptr<Workbook> workbook_;
  Reporter& reporter_;
  std::vector<Stop> stops_;
  std::size_t next_ = 0;
};

}  // namespace xlsx
