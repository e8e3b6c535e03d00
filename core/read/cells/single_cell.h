#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/model/workbook.h"
#include "core/policy/problem_log.h"

namespace xlsx {

/// Tells which cells of a workbook have a stored value that can't be trusted: a formula's result, or the
/// error that stands for a picture.
class ResultChecker {
 public:
  ResultChecker(Workbook& workbook, const Sheet& sheet) : workbook_(workbook), sheet_(sheet) {}

  /// What to log about the cell, if anything. The first formula whose result is 0 may cost a pass over the
  /// workbook.
  std::optional<Problem> check(std::uint32_t row, const Cell& cell);
  /// Logs that as a warning.
  void warn(const Row& row, const Cell& cell, Reporter& reporter);

 private:
  Workbook& workbook_;
  const Sheet& sheet_;
};

/// The row that holds a cell, with that cell alone or none. It reads no further than it must, and
/// warns of a result that can't be trusted.
HeldRow read_cell(Workbook& workbook, const Sheet& sheet, Address address, Reporter& reporter);

/// Logs that the formula of a cell was asked for and could not be decoded.
void warn_of_undecodable_formula(const Workbook& workbook, const Sheet& sheet, Address address,
                                 Reporter& reporter);

struct SheetCell {
  const Sheet* sheet;
  Address address;
};

/// `B2` in the first visible worksheet, `Jan!B2`, or a name for one cell. `advice` ends the Error for several
/// cells.
SheetCell find_one_cell(Workbook& workbook, std::string_view reference,
                        std::string_view advice = "; xlsx_cells reads a range");

OwnedValue read_referenced_value(Workbook& workbook, std::string_view reference, Reporter& reporter);

}  // namespace xlsx
