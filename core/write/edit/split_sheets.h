#pragma once

#include <string>
#include <vector>

#include "core/write/edit/row_groups.h"
#include "core/write/edit/workbook_edit.h"

namespace xlsx {

// Which sheet belongs to which value of `split_by`. Each sheet records its value in a hidden name, which
// spreadsheet programs keep. The name's formula is one text: the marks of the sheet's name, of the column
// and of the value, and then the value as a message shows it.

/// The name of each group's sheet. It is an Error if two values would share one, now or with an earlier
/// split.
std::vector<std::string> name_split_sheets(const WorkbookEdit& book, const RowGroups& groups);

void record_split(WorkbookEdit& book, const SheetEntry& sheet, std::string_view column, const Value& value);
/// Nothing unless a split by a column of that name made the sheet. Else its record, for restore_split().
std::optional<std::string> split_record_of(const WorkbookEdit& book, const SheetEntry& sheet,
                                           std::string_view column);
void restore_split(WorkbookEdit& book, const SheetEntry& sheet, const std::string& record);
void forget_split(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet);

}  // namespace xlsx
