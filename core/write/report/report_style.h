#pragma once

#include <cstdint>
#include <vector>

#include "core/write/edit/workbook_edit.h"
#include "core/write/report/column_fit.h"

namespace xlsx {

// What makes a sheet a report. `root` is the root element of the sheet's part.

std::uint32_t report_title_style(StyleBook& styles);
std::uint32_t report_header_style(StyleBook& styles, std::string_view alignment);

/// The first of `fits` is for column `left`.
void set_column_widths(Node& root, const std::vector<ColumnFit>& fits, std::uint32_t left);
/// Widens a column that has a width of its own, if that is less.
void widen_column(Node& root, std::uint32_t column, double width);
void freeze_header(WorkbookEdit& book, Node& root, std::uint32_t header_row);
/// `area` is the header and the data.
void add_filter_buttons(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet, Node& root,
                        const Area& area);
/// Makes a new sheet's columns fit the width of the page.
void fit_to_page(Node& root, const std::vector<ColumnFit>& fits, bool has_chart);
void repeat_header_on_pages(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet,
                            std::uint32_t header_row);

}  // namespace xlsx
