#include "core/write/report/highlights.h"

#include <algorithm>

#include "core/write/edit/cell_xml.h"
#include "core/write/edit/elements.h"

namespace xlsx {
namespace {

using HighlightIs = ExportRequest::Highlight::Is;

std::string cells_of_highlight(const ExportRequest::Highlight& highlight, const Area& data,
                               const RecordRuns& records) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> spans;
  for (const std::size_t position : highlight.columns) {
    const std::uint32_t column = data.left + static_cast<std::uint32_t>(position);
    if (spans.empty() || spans.back().second + 1 != column) spans.emplace_back(column, column);
    spans.back().second = column;
  }
  std::vector<std::pair<std::uint32_t, std::uint32_t>> runs = records.runs();
  if (!records.is_whole() || runs.size() * spans.size() > RecordRuns::kMostKept) {
    if (highlight.is != HighlightIs::kWhen)
      fail("highlight: bars and scales can leave out at most {} subtotals; use fewer groups",
           RecordRuns::kMostKept);
    runs = {{data.top, data.bottom}};
  }
  if (runs.empty()) runs = {{data.top, data.top}};
  std::vector<std::string> areas;
  for (const auto& [top, bottom] : runs) {
    for (const auto& [left, right] : spans) areas.push_back(to_text(Area{top, left, bottom, right}));
  }
  return join(areas, " ");
}

std::string rule_of_highlight(WorkbookEdit& book, const ExportRequest::Highlight& highlight, const Area& data,
                              std::uint32_t priority) {
  if (highlight.is == HighlightIs::kBars) {
    // A bar that starts at the least value would mislead by its length.
    return fmt::format(
        R"xml(<cfRule type="dataBar" priority="{}"><dataBar minLength="0" maxLength="100"><cfvo type="num" val="0"/>)xml"
        R"(<cfvo type="max"/><color rgb="FF{}"/></dataBar></cfRule>)",
        priority, highlight.color.value_or(highlight.fill.value_or("9DC3E6")));
  }
  if (highlight.is == HighlightIs::kScale) {
    return fmt::format(
        R"(<cfRule type="colorScale" priority="{}"><colorScale><cfvo type="min"/><cfvo type="max"/>)"
        R"(<color rgb="FFFFFFFF"/><color rgb="FF{}"/></colorScale></cfRule>)",
        priority, highlight.fill.value_or(highlight.color.value_or("8FB8E0")));
  }
  const std::string formula = highlight.when->spelled([&](std::size_t column) {
    return '$' + to_text(Address{data.top, data.left + static_cast<std::uint32_t>(column)});
  });
  return fmt::format(
      R"(<cfRule type="expression" dxfId="{}" priority="{}"><formula>{}</formula></cfRule>)",
      book.styles().add_differential(
          {.is_bold = highlight.is_bold, .font_color = highlight.color, .fill_color = highlight.fill}),
      priority, escape_string(formula));
}

}  // namespace

void add_highlights(WorkbookEdit& book, Node& root, const ExportRequest& request, const Area& data,
                    const RecordRuns& records) {
  if (request.highlights.empty() || data.top > kLastRow) return;
  // A report that is written again would otherwise gather a copy of its rules each time.
  root.remove_if([&](Node& element) {
    const std::string cells =
        element.name() == "conditionalFormatting" && element.descendants("extLst").empty()
            ? element.get("sqref")
            : "";
    return !cells.empty() && std::ranges::all_of(split_words(cells), [&](std::string_view area) {
      return Area{data.top, data.left, kLastRow - 1, data.right}.holds(parse_area(area).value_or(Area{})) &&
             (request.range ? parse_area(area)->bottom <= data.bottom : true);
    });
  });
  std::uint32_t priority = 0;
  for (const Node* rule : root.descendants("cfRule"))
    priority = std::max(priority, number_in(*rule, "priority"));
  for (const ExportRequest::Highlight& highlight : request.highlights) {
    root.add_in_order(fmt::format(R"(<conditionalFormatting sqref="{}">{}</conditionalFormatting>)",
                                  cells_of_highlight(highlight, data, records),
                                  rule_of_highlight(book, highlight, data, ++priority)),
                      kWorksheetOrder);
  }
}

}  // namespace xlsx
