#pragma once

#include "core/model/workbook.h"

namespace xlsx {

/// Whether a cell was stored as the number 0, whatever its format makes of that.
inline bool is_zero_result(const Value& value, DateSystem system) {
  if (kCalendarKinds.has(value.kind)) return to_serial(value.integer, system) == 0;
  return (value.kind == Kind::kInteger || kClockKinds.has(value.kind)) && value.integer == 0;
}

/// Whether a formula's saved 0 may be a stand-in: the workbook asks to be recalculated, and no
/// formula in it has any other result. The first call for a workbook may read every sheet.
bool has_only_placeholder_results(Workbook& workbook);

/// Whether the stored cell of a formula has a result, and not just a placeholder.
inline bool has_saved_result(Workbook& workbook, const Cell& cell) {
  if (cell.value.is_blank()) return false;
  return !workbook.asks_for_recalculation() || !is_zero_result(cell.value, workbook.date_system()) ||
         !has_only_placeholder_results(workbook);
}

}  // namespace xlsx
