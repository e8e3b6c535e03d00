#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/write/edit/workbook_edit.h"
#include "core/write/report/column_fit.h"

namespace xlsx {

// What makes a sheet a report. `root` is the root element of the sheet's part.

std::uint32_t report_title_style(StyleBook& styles);
std::uint32_t report_header_style(StyleBook& styles, std::string_view alignment, bool wraps);

/// The first of `widths` is for column `left`. A column that is given none keeps its width, and 0 hides it.
void set_column_widths(Node& root, const std::vector<std::optional<double>>& widths, std::uint32_t left,
                       bool only_widens);
/// The width of each column, from A to the last that is not as wide as usual, and then the usual one.
std::vector<double> column_widths_of(Node& root);
/// Widens a column that has a width of its own, if that is less.
void widen_column(Node& root, std::uint32_t column, double width);

// A sheet that has frozen rows, a filter, a page set-up or print titles keeps them.

void freeze_header(WorkbookEdit& book, Node& root, std::uint32_t header_row);
/// `area` is the header and the data.
void add_filter_buttons(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet, Node& root,
                        const Area& area);
/// Makes the columns fit the width of the page.
void fit_to_page(Node& root, std::uint32_t last_column, bool has_chart);
/// Keeps the end of a page out of a chart that stands beside a block from row `top` on: a short sheet is
/// fitted to one page, and in a long one the block starts a new page. `last_row` is the last that has a cell.
void keep_chart_on_one_page(Node& root, std::uint32_t top, const Area& chart, std::uint32_t last_row);
void repeat_header_on_pages(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet,
                            std::uint32_t header_row);

}  // namespace xlsx
