#include "core/write/report/report_style.h"

#include <array>
#include <cmath>
#include <string>

#include "core/base/error.h"
#include "core/base/text.h"

namespace xlsx {

std::uint32_t report_title_style(StyleBook& styles) {
  return styles.derive(0, {.is_bold = true, .font_size = 14, .font_color = "1F3864"});
}

std::uint32_t report_header_style(StyleBook& styles, std::string_view alignment) {
  return styles.derive(0, {.is_bold = true,
                           .font_color = "1F3864",
                           .fill_color = "DDE7F3",
                           .line_below = "thin",
                           .horizontal = std::string(alignment),
                           // The filter button stands at the right end of the cell.
                           .indent = alignment == "right" ? std::optional(2) : std::nullopt});
}

void set_column_widths(Node& root, const std::vector<ColumnFit>& fits, std::uint32_t left) {
  root.remove("cols");
  Node& columns = root.ensure("cols", kWorksheetOrder);
  for (const ColumnFit& fit : fits)
    columns.append(
        fmt::format(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", left++, fit.width()));
}

void widen_column(Node& root, std::uint32_t column, double width) {
  const std::string number = std::to_string(column);
  for (Node* run : root.descendants("col")) {
    const double old = parse_double(run->get("width")).value_or(0);
    if (run->get("min") == number && run->get("max") == number && old > 0 && old < width)
      run->set("width", fmt::to_string(width));
  }
}

void freeze_header(WorkbookEdit& book, Node& root, std::uint32_t header_row) {
  constexpr auto kViewOrder =
      std::to_array<std::string_view>({"pane", "selection", "pivotSelection", "extLst"});
  // Frozen rows that fill the window leave nothing to scroll.
  constexpr std::uint32_t kMostFrozenRows = 20;
  if (header_row > kMostFrozenRows) return;
  book.root().ensure("bookViews", kWorkbookOrder).ensure("workbookView", {});
  Node& views = root.ensure("sheetViews", kWorksheetOrder);
  if (views.child("sheetView") == nullptr) views.append(R"(<sheetView workbookViewId="0"/>)");
  Node& view = *views.child("sheetView");
  view.unset("topLeftCell");
  view.remove("pane");
  view.remove("selection");
  view.add_in_order(
      fmt::format(R"(<pane ySplit="{}" topLeftCell="A{}" activePane="bottomLeft" state="frozen"/>)",
                  header_row, header_row + 1),
      kViewOrder);
  view.add_in_order(
      fmt::format(R"(<selection pane="bottomLeft" activeCell="A{0}" sqref="A{0}"/>)", header_row + 1),
      kViewOrder);
}

void add_filter_buttons(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet, Node& root,
                        const Area& area) {
  root.ensure("autoFilter", kWorksheetOrder).set("ref", to_text(area));
  book.set_local_name(sheet, "_xlnm._FilterDatabase", absolute_reference(sheet.name, area));
}

void fit_to_page(Node& root, const std::vector<ColumnFit>& fits, bool has_chart) {
  constexpr double kUprightPage = 90;
  // A page that holds more is too small to read.
  constexpr double kFullestPage = 260;
  constexpr double kChartWidth = 80;
  double width = has_chart ? kChartWidth : 0;
  for (const ColumnFit& fit : fits) width += fit.width();
  root.add_in_order(R"(<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>)", kWorksheetOrder);
  root.add_in_order(
      R"(<pageMargins left="0.5" right="0.5" top="0.75" bottom="0.75" header="0.3" footer="0.3"/>)",
      kWorksheetOrder);
  root.add_in_order(
      fmt::format(R"(<pageSetup fitToWidth="{}" fitToHeight="0" orientation="{}"/>)",
                  std::ceil(width / kFullestPage), width > kUprightPage ? "landscape" : "portrait"),
      kWorksheetOrder);
}

void repeat_header_on_pages(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet,
                            std::uint32_t header_row) {
  book.set_local_name(sheet, "_xlnm.Print_Titles",
                      fmt::format("{0}!${1}:${1}", quote_text(sheet.name), header_row));
}

}  // namespace xlsx
