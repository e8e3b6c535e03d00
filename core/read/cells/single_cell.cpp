#include "core/read/cells/single_cell.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/layout/rows/notes.h"
#include "core/model/cell_values.h"
#include "core/model/names.h"
#include "core/model/results.h"
#include "core/read/cells/text_doubts.h"

namespace xlsx {

std::optional<Problem> ResultChecker::check(std::uint32_t row, const Cell& cell) {
  constexpr std::string_view kAdvice = "; open the workbook in a spreadsheet program and save it";
  if (stands_for_rich_value(cell.value)) {
    return Problem{
        Code::kAmbiguous, Action::kKept,
        fmt::format("the cell holds a picture or another rich value, for which the file stores only {}",
                    cell.value.text())};
  }
  if (cell.formula == 0) return std::nullopt;
  if (cell.value.is_blank()) {
    const std::string cause = workbook_.why_declined(sheet_, {row, cell.column});
    return Problem{Code::kNoResult, Action::kNulled,
                   advised(cause.empty() ? "the formula has no saved result, so it is blank"
                                         : "the cell is blank, because " + cause,
                           kAdvice)};
  }
  if (workbook_.file().options.calculate != Calculate::kNever || has_saved_result(workbook_, cell))
    return std::nullopt;
  return Problem{Code::kNoResult, Action::kKept,
                 advised("the formula's saved result of 0 may be a placeholder", kAdvice)};
}

void ResultChecker::warn(const Row& row, const Cell& cell, Reporter& reporter) {
  if (const auto problem = check(row.number, cell)) {
    reporter.report(warning_about(row.clipped(cell.column, cell.column), place_of(workbook_, sheet_),
                                  problem->code, problem->action, problem->message));
  }
}

HeldRow read_cell(Workbook& workbook, const Sheet& sheet, Address address, Reporter& reporter) {
  warn_of_guessed_reading(workbook, sheet, {address.row, address.column, address.row, address.column},
                          reporter);
  const auto rows = workbook.open_rows(sheet, {});
  const Row* row = rows->next();
  while (row != nullptr && row->number < address.row) row = rows->next();
  if (row == nullptr || row->number > address.row) return {};
  HeldRow held(row->clipped(address.column, address.column));
  if (const Cell* cell = held.row().find(address.column))
    ResultChecker(workbook, sheet).warn(held.row(), *cell, reporter);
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

SheetCell find_one_cell(Workbook& workbook, std::string_view reference, std::string_view advice) {
  const Target target = resolve_reference(workbook, reference, nullptr);
  if (!target.area.is_one_cell())
    fail("{}: {} is more than one cell{}", workbook.label(), quote_text(reference), advice);
  const std::vector<Sheet>& sheets = workbook.sheets();
  const auto first = std::find_if(sheets.begin(), sheets.end(), std::mem_fn(&Sheet::is_visible_worksheet));
  if (target.sheet == nullptr && first == sheets.end())
    workbook.fail_no_sheet("there is no visible worksheet");
  return {target.sheet != nullptr ? target.sheet : &*first, {target.area.top, target.area.left}};
}

OwnedValue read_referenced_value(Workbook& workbook, std::string_view reference, Reporter& reporter) {
  const SheetCell cell = find_one_cell(workbook, reference);
  const HeldRow held = read_cell(workbook, *cell.sheet, cell.address, reporter);
  return held.row().cells.empty() ? Value() : as_stored(held.row().cells[0].value);
}

}  // namespace xlsx
