#include "core/write/report/chart.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/base/decimal.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/write/edit/cell_xml.h"
#include "core/write/report/chart_xml.h"
#include "core/write/report/report_style.h"

namespace xlsx {

namespace {

/// The name of the chart's frame. Excel keeps it when it saves, so a later export still knows its own.
constexpr std::string_view kOwnChartName = "xlsx_export chart";

/// Drawings are measured in EMU. These are the sizes of a cell that was never resized.
constexpr std::uint32_t kColumnEmu = 609'600;
constexpr std::uint32_t kRowEmu = 190'500;

/// Empty if the sheet has none.
std::string drawing_part_of(PackageEdit& package, SheetEdit& edit) {
  const Node* element = edit.root().child("drawing");
  const std::string part = element != nullptr ? package.target_of(edit.part(), element->get("*:id")) : "";
  return package.has(part) ? part : "";
}

void unlink_drawing(PackageEdit& package, SheetEdit& edit) {
  if (const Node* element = edit.root().child("drawing")) package.unlink(edit.part(), element->get("*:id"));
  edit.root().remove("drawing");
}

std::string add_drawing(WorkbookEdit& book, SheetEdit& edit) {
  unlink_drawing(book.package(), edit);
  // A sheet may be related to a drawing that it does not show, and Excel refuses a second one.
  const Node* in_margins = edit.root().child("drawingHF");
  for (const Relationship& unused : book.package().links(edit.part(), "drawing")) {
    if (in_margins == nullptr || in_margins->get("*:id") != unused.id) book.drop_link(edit.part(), unused);
  }
  std::string part = book.package().free_name("xl/drawings/drawing");
  book.package().add(part, content_type_of("drawing"),
                     fmt::format(R"(<xdr:wsDr xmlns:xdr="{}"/>)", book.dialect().sheet_drawing));
  edit.root().add_in_order(fmt::format(R"(<drawing xmlns:r="{}" r:id="{}"/>)", book.dialect().relationships,
                                       book.link(edit.part(), "drawing", part)),
                           kWorksheetOrder);
  return part;
}

/// The cells that the shapes of a drawing cover, roughly, from the top down.
std::vector<Area> covered_areas(Node& drawing, Node& sheet, bool takes_only_charts) {
  constexpr double kEmuPerDigit = 66'675;
  const std::vector<double> widths = column_widths_of(sheet);
  const auto place = [](Node* corner, std::string_view name) {
    const Node* number = corner != nullptr ? corner->child(name) : nullptr;
    return std::min(number != nullptr ? parse_integer<std::uint32_t>(trim(number->text())).value_or(0) : 0,
                    kLastRow) +
           1;
  };
  std::vector<Area> areas;
  for (const std::string_view kind : {"twoCellAnchor", "oneCellAnchor"}) {
    for (Node* anchor : drawing.descendants(kind)) {
      if (takes_only_charts && anchor->descendants("chart").empty()) continue;
      Area area{place(anchor->child("from"), "row"), place(anchor->child("from"), "col"),
                place(anchor->child("to"), "row"), place(anchor->child("to"), "col")};
      if (const Node* size = anchor->child("ext")) {
        area.bottom = area.top + parse_integer<std::uint32_t>(size->get("cy")).value_or(0) / kRowEmu;
        double rest = parse_double(size->get("cx")).value_or(0) / kEmuPerDigit;
        for (area.right = area.left; area.right < kLastColumn; ++area.right) {
          rest -= widths[std::min<std::size_t>(area.right, widths.size()) - 1];
          if (rest <= 0.1) break;
        }
      }
      areas.push_back(area);
    }
  }
  std::ranges::sort(areas, {}, &Area::top);
  return areas;
}

/// It starts below the header, which may be frozen, and moves down past any shape in its way.
Area place_chart(Node& drawing, Node& sheet, const ChartPlan& plan, std::uint32_t last_column) {
  constexpr std::uint32_t kWidth = 9;
  constexpr std::uint64_t kHeight = 18;
  // A taller one would be cut by the end of a page.
  constexpr std::uint64_t kGreatestHeight = 26;
  const std::uint64_t bars =
      plan.request.chart->is == ExportRequest::Chart::Is::kBar ? plan.data.row_count() + 6 : 0;
  const auto height = static_cast<std::uint32_t>(std::clamp(bars, kHeight, kGreatestHeight));
  const std::uint32_t left = std::min(last_column + 2, kLastColumn - kWidth);
  std::uint32_t top = plan.area.top;
  for (const Area& other : covered_areas(drawing, sheet, false)) {
    if (other.left < left + kWidth && other.right >= left && other.top < top + height && other.bottom >= top)
      top = std::min(other.bottom + 2, kLastRow - height);
  }
  return {top, left, top + height - 1, left + kWidth - 1};
}

std::uint32_t free_shape_id(Node& drawing) {
  std::uint32_t last = 1;
  for (const Node* shape : drawing.descendants("cNvPr"))
    last = std::max(last, parse_integer<std::uint32_t>(shape->get("id")).value_or(0));
  return last + 1;
}

/// Excel gives a chart parts for its style and colours when it saves.
void remove_chart_part(PackageEdit& package, const std::string& part) {
  for (const std::string_view type : {"chartStyle", "chartColorStyle", "chartUserShapes"}) {
    const std::string own = package.linked_part(part, type);
    if (!own.empty()) package.remove(own);
  }
  package.remove(part);
}

}  // namespace

void add_chart(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet, SheetEdit& edit,
               const ExportRequest& request, const ChartData& chart, const Area& data,
               const RecordRuns& records, std::uint32_t last_column) {
  if (chart.row_count() == 0) return;
  const PackageDialect& dialect = book.dialect();
  const ChartPlan plan{request, chart,   chart.series(), sheet.name,
                       data,    records, dialect,        book.date_system()};
  if (plan.series.empty()) return;
  PackageEdit& package = book.package();
  std::string drawing_part = drawing_part_of(package, edit);
  if (drawing_part.empty()) drawing_part = add_drawing(book, edit);
  const std::string part = package.free_name("xl/charts/chart");
  package.add_finished(part, content_type_of("drawingml.chart"), chart_xml(plan));
  Node& drawing = package.root(drawing_part);
  const Area place = place_chart(drawing, edit.root(), plan, last_column);
  drawing.append(fmt::format(
      R"(<oneCellAnchor><from><col>{0}</col><colOff>0</colOff><row>{1}</row><rowOff>95250</rowOff></from><ext cx="{2}" cy="{3}"/>)"
      R"(<graphicFrame macro=""><nvGraphicFramePr><cNvPr id="{4}" name="{5}" descr="{6}"/><cNvGraphicFramePr/></nvGraphicFramePr>)"
      R"(<xfrm xmlns:a="{7}"><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xfrm><a:graphic xmlns:a="{7}"><a:graphicData uri="{8}">)"
      R"(<c:chart xmlns:c="{8}" xmlns:r="{9}" r:id="{10}"/></a:graphicData></a:graphic></graphicFrame><clientData/></oneCellAnchor>)",
      place.left - 1, place.top - 1, (place.right + 1 - place.left) * kColumnEmu,
      (place.bottom + 1 - place.top) * kRowEmu, free_shape_id(drawing), kOwnChartName,
      escape_string(chart_caption(plan)), dialect.drawing, dialect.chart, dialect.relationships,
      book.link(drawing_part, "chart", part)));
}

std::vector<Area> chart_areas(WorkbookEdit& book, SheetEdit& edit) {
  const std::string part = drawing_part_of(book.package(), edit);
  return part.empty() ? std::vector<Area>() : covered_areas(book.package().root(part), edit.root(), true);
}

void remove_own_chart(WorkbookEdit& book, SheetEdit& edit) {
  PackageEdit& package = book.package();
  const std::string part = drawing_part_of(package, edit);
  if (part.empty() || package.linked_part(part, "chart").empty()) return;
  Node& drawing = package.root(part);
  drawing.remove_if([&](Node& anchor) {
    Node* frame = anchor.child("graphicFrame");
    if (frame == nullptr) return false;
    const std::vector<Node*> names = frame->descendants("cNvPr");
    const std::vector<Node*> charts = frame->descendants("chart");
    if (names.empty() || charts.empty() || names[0]->get("name") != kOwnChartName) return false;
    const std::string id = charts[0]->get("*:id");
    const std::string chart = package.target_of(part, id);
    if (package.has(chart)) remove_chart_part(package, chart);
    package.unlink(part, id);
    return true;
  });
  if (drawing.child() != nullptr) return;
  unlink_drawing(package, edit);
  package.remove(part);
}

}  // namespace xlsx
