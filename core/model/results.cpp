#include "core/model/results.h"

namespace xlsx {
namespace {

bool are_all_results_zero(Workbook& workbook) {
  for (const Sheet& sheet : workbook.sheets()) {
    if (!sheet.is_worksheet()) continue;
    const auto rows = workbook.open_stored_rows(sheet, {});
    while (const Row* row = rows->next()) {
      for (const Cell& cell : row->cells) {
        if (cell.formula != 0 && !cell.value.is_blank() &&
            !is_zero_result(cell.value, workbook.date_system()))
          return false;
      }
    }
  }
  return true;
}

}  // namespace

bool has_only_placeholder_results(Workbook& workbook) {
  if (!workbook.asks_for_recalculation()) return false;
  std::optional<bool>& known = workbook.memo().are_all_results_zero;
  if (!known) known = are_all_results_zero(workbook);
  return *known;
}

}  // namespace xlsx
