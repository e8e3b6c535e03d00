#pragma once

#include <cstdint>
#include <string_view>

#include "core/model/workbook.h"
#include "core/policy/problem_log.h"

namespace xlsx {

/// Warns once if the sheet's name, or a cell of `area`, was read in an encoding that nothing names, or if
/// the delimiter is in doubt.
void warn_of_guessed_reading(Workbook& workbook, const Sheet& sheet, const Area& area, Reporter& reporter);
/// The same for one text from outside the cells, such as a name or a comment.
void warn_of_guessed_text(const Workbook& workbook, const Sheet& sheet, std::string_view text,
                          Reporter& reporter);

/// Logs that the text that a cell shows was asked for, and its format is in a calendar that is not supported.
void warn_of_missing_calendar(Workbook& workbook, const Sheet& sheet, std::uint32_t row, const Cell& cell,
                              Reporter& reporter);
/// What is said of such a format.
Message missing_calendar_message(std::string_view code);

}  // namespace xlsx
