#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/read/cells/single_cell.h"
#include "core/source/calculated_rows.h"

namespace xlsx {

/// A workbook as a function. It keeps its model, so a call calculates only what lies between the inputs and
/// the cell.
class WhatIf {
 public:
  explicit WhatIf(Workbook& workbook)
      : workbook_(workbook),
        calculation_(workbook, workbook.file().options.calculate != Calculate::kAlways) {}

  /// The value of a cell if those that the JSON object `inputs` names had its values. A declined result is an
  /// Error.
  OwnedValue value(std::string_view reference, std::string_view inputs);

 private:
  struct Asked {
    SheetCell cell;
    std::uint32_t style = 0;
    OwnedValue stored{};
  };

  const Asked& asked(std::string_view reference);
  const SheetCell& input_cell(const std::string& key);

  Workbook& workbook_;
  Calculation calculation_;
  std::map<std::string, Asked, std::less<>> asked_;
  std::map<std::string, SheetCell> input_cells_;
  std::vector<calc::Input> inputs_;
};

}  // namespace xlsx
