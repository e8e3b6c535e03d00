#include "core/write/report/report_style.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/write/edit/elements.h"

namespace xlsx {

std::uint32_t report_title_style(StyleBook& styles) {
  return styles.derive(0, {.is_bold = true, .font_size = 14, .font_color = "1F3864"});
}

std::uint32_t report_header_style(StyleBook& styles, std::string_view alignment, bool wraps) {
  return styles.derive(0, {.is_bold = true,
                           .font_color = "1F3864",
                           .fill_color = "DDE7F3",
                           .line_below = "thin",
                           .horizontal = std::string(alignment),
                           // The filter button stands at the right end of the cell.
                           .indent = alignment == "right" ? std::optional(2) : std::nullopt,
                           .wraps = wraps});
}

std::vector<double> column_widths_of(Node& root) {
  constexpr double kUsualWidth = 9.14;
  const Node* format = root.child("sheetFormatPr");
  const double usual =
      parse_double(format != nullptr ? format->get("defaultColWidth") : "").value_or(kUsualWidth);
  std::vector<double> widths;
  for (const Node* run : items_of(root, "cols")) {
    const std::uint32_t last = std::min(number_in(*run, "max"), kLastColumn);
    const std::size_t first = std::max<std::size_t>(number_in(*run, "min"), widths.size() + 1);
    if (first > last) continue;
    widths.resize(first - 1, usual);
    widths.resize(last, is_set(*run, "hidden") ? 0 : parse_double(run->get("width")).value_or(usual));
  }
  widths.push_back(usual);
  return widths;
}

void set_column_widths(Node& root, const std::vector<std::optional<double>>& widths, std::uint32_t left,
                       bool only_widens) {
  if (std::ranges::none_of(widths, [](const auto& width) { return width.has_value(); })) return;
  const std::vector<double> old_widths = column_widths_of(root);
  Node& list = root.ensure("cols", kWorksheetOrder);
  // By their last columns.
  std::map<std::uint32_t, Node> runs;
  for (Node* run : list.children("col")) runs.emplace(number_in(*run, "max"), std::exchange(*run, Node()));
  const auto split_after = [&](std::uint32_t column) {
    const auto run = runs.upper_bound(column);
    if (run == runs.end() || number_in(run->second, "min") > column) return;
    runs.emplace(column, run->second).first->second.set("max", std::to_string(column));
    run->second.set("min", std::to_string(column + 1));
  };
  for (std::uint32_t column = left; const std::optional<double>& width : widths) {
    const double old = old_widths[std::min<std::size_t>(column, old_widths.size()) - 1];
    if (width && (*width == 0 || *width > old || !only_widens)) {
      split_after(column - 1);
      split_after(column);
      Node& run = runs.try_emplace(column, Node::parse_element(fmt::format(R"(<{1}col min="{0}" max="{0}"/>)",
                                                                           column, list.prefix())))
                      .first->second;
      run.set("width", fmt::to_string(*width > 0 ? *width : std::max(old, 9.0)));
      run.set("customWidth", "1");
      if (*width == 0) run.set("hidden", "1");
    }
    ++column;
  }
  for (auto& [last, run] : runs) list.adopt(std::move(run));
  if (list.child() == nullptr) list.erase();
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
  if (!root.descendants("pane").empty()) return;
  book.root().ensure("bookViews", kWorkbookOrder).ensure("workbookView", {});
  Node& views = root.ensure("sheetViews", kWorksheetOrder);
  if (views.child("sheetView") == nullptr) views.append(R"(<sheetView workbookViewId="0"/>)");
  Node& view = *views.child("sheetView");
  view.unset("topLeftCell");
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
  if (root.child("autoFilter") != nullptr) return;
  root.ensure("autoFilter", kWorksheetOrder).set("ref", to_text(area));
  book.set_local_name(sheet, "_xlnm._FilterDatabase", absolute_reference(sheet.name, area));
}

void fit_to_page(Node& root, std::uint32_t last_column, bool has_chart) {
  constexpr double kUprightPage = 90;
  // A page that holds more is too small to read.
  constexpr double kFullestPage = 260;
  constexpr double kChartWidth = 90;
  constexpr auto kPropertiesOrder = std::to_array<std::string_view>({"tabColor", "outlinePr", "pageSetUpPr"});
  if (root.child("pageSetup") != nullptr || !root.descendants("pageSetUpPr").empty()) return;
  const std::vector<double> widths = column_widths_of(root);
  double width = 0;
  for (std::size_t column = 0; column < last_column; ++column)
    width += widths[std::min(column, widths.size() - 1)];
  root.ensure("sheetPr", kWorksheetOrder).ensure("pageSetUpPr", kPropertiesOrder).set("fitToPage", "1");
  if (root.child("pageMargins") == nullptr) {
    root.add_in_order(
        R"(<pageMargins left="0.5" right="0.5" top="0.75" bottom="0.75" header="0.3" footer="0.3"/>)",
        kWorksheetOrder);
  }
  root.add_in_order(
      fmt::format(R"(<pageSetup fitToWidth="{}" fitToHeight="0" orientation="{}"/>)",
                  std::max(1.0, std::ceil(width / kFullestPage)),
                  width + (has_chart ? kChartWidth : 0) > kUprightPage ? "landscape" : "portrait"),
      kWorksheetOrder);
}

void keep_chart_on_one_page(Node& root, std::uint32_t top, const Area& chart, std::uint32_t last_row) {
  constexpr std::uint32_t kRowsOnAnyPage = 31;
  constexpr std::uint32_t kRowsOnFullestPage = 70;
  if (chart.bottom <= kRowsOnAnyPage) return;
  Node* setup = root.child("pageSetup");
  const bool fits_pages =
      setup != nullptr && (setup->get("fitToHeight") == "0" || setup->get("fitToHeight") == "1");
  const bool is_short = std::max(last_row, chart.bottom) <= kRowsOnFullestPage;
  if (fits_pages) setup->set("fitToHeight", is_short ? "1" : "0");
  if ((fits_pages && is_short) || top == 1) return;
  Node& breaks = root.ensure("rowBreaks", kWorksheetOrder);
  const std::vector<Node*> earlier = breaks.children("brk");
  if (!earlier.empty() && number_in(*earlier.back(), "id") >= top - 1) return;
  breaks.append(fmt::format(R"(<brk id="{}" max="16383" man="1"/>)", top - 1));
  breaks.set("count", std::to_string(earlier.size() + 1));
  breaks.set("manualBreakCount", std::to_string(number_in(breaks, "manualBreakCount") + 1));
}

void repeat_header_on_pages(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet,
                            std::uint32_t header_row) {
  if (!book.local_name(sheet, "_xlnm.Print_Titles").empty()) return;
  book.set_local_name(sheet, "_xlnm.Print_Titles",
                      fmt::format("{0}!${1}:${1}", quote_text(sheet.name), header_row));
}

}  // namespace xlsx
