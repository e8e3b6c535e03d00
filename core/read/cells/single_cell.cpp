#include "core/read/cells/single_cell.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/layout/rows/notes.h"
#include "core/model/cell_values.h"
#include "core/model/names.h"
#include "core/model/results.h"
#include "core/read/cells/text_doubts.h"

namespace xlsx {

std::optional<Problem> ResultChecker::check(const Cell& cell) {
  constexpr std::string_view kAdvice = "; open the workbook in a spreadsheet program and save it";
  if (stands_for_rich_value(cell.value)) {
    return Problem{
        Code::kAmbiguous, Action::kKept,
        fmt::format("the cell holds a picture or another rich value, for which the file stores only {}",
                    cell.value.text())};
  }
  if (cell.formula == 0) return std::nullopt;
  if (cell.value.is_blank()) {
    return Problem{Code::kNoResult, Action::kNulled,
                   advised("the formula has no saved result, so it is blank", kAdvice)};
  }
  if (!workbook_.asks_for_recalculation() || !is_zero_result(cell.value, workbook_.date_system()))
    return std::nullopt;
  if (!has_only_placeholder_results(workbook_)) return std::nullopt;
  return Problem{Code::kNoResult, Action::kKept,
                 advised("the formula's saved result of 0 may be a placeholder", kAdvice)};
}

HeldRow read_cell(Workbook& workbook, const Sheet& sheet, Address address, Reporter& reporter) {
  warn_of_guessed_encoding(workbook, sheet, {address.row, address.column, address.row, address.column},
                           reporter);
  const auto rows = workbook.open_rows(sheet, {});
  const Row* row = rows->next();
  while (row != nullptr && row->number < address.row) row = rows->next();
  if (row == nullptr || row->number > address.row) return {};
  HeldRow held(row->clipped(address.column, address.column));
  const Cell* cell = held.row().find(address.column);
  if (const auto problem = cell != nullptr ? ResultChecker(workbook).check(*cell) : std::nullopt) {
    reporter.report(warning_about(held.row(), place_of(workbook, sheet), problem->code, problem->action,
                                  problem->message));
  }
  return held;
}

void warn_of_undecodable_formula(const Workbook& workbook, const Sheet& sheet, Address address,
                                 Reporter& reporter) {
  Place place = place_of(workbook, sheet);
  place.row = address.row;
  place.column = address.column;
  reporter.warn(Code::kInvalid, Action::kNulled, std::move(place),
                "the formula can't be decoded, so its text is NULL; its saved result is not affected");
}

OwnedValue read_referenced_value(Workbook& workbook, std::string_view reference, Reporter& reporter) {
  const Target target = resolve_reference(workbook, reference, nullptr);
  if (!target.area.is_one_cell()) {
    fail("{}: {} is more than one cell; xlsx_cells reads a range", workbook.label(), quote_text(reference));
  }
  const std::vector<Sheet>& sheets = workbook.sheets();
  const auto first = std::find_if(sheets.begin(), sheets.end(), std::mem_fn(&Sheet::is_visible_worksheet));
  if (target.sheet == nullptr && first == sheets.end())
    workbook.fail_no_sheet("there is no visible worksheet");
  const HeldRow held = read_cell(workbook, target.sheet != nullptr ? *target.sheet : *first,
                                 {target.area.top, target.area.left}, reporter);
  return held.row().cells.empty() ? Value() : as_stored(held.row().cells[0].value);
}

}  // namespace xlsx
