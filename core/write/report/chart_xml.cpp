#include "core/write/report/chart_xml.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/write/edit/cell_xml.h"
#include "core/write/edit/workbook_edit.h"

namespace xlsx {

namespace {

using ChartKind = ExportRequest::Chart::Is;

constexpr auto kSeriesColors = std::to_array<std::string_view>(
    {"2F6DB5", "E8833A", "4C9F70", "C8504F", "8A6BBE", "E3B33C", "4BACC6", "8C6D5A", "D983B0", "8A939B"});
/// Beyond this many rows, labels and markers crowd each other.
constexpr std::uint64_t kFewPoints = 16;

std::string solid_fill(std::string_view color) {
  return fmt::format(R"(<a:solidFill><a:srgbClr val="{}"/></a:solidFill>)", color);
}
std::string series_fill(std::size_t index) { return solid_fill(kSeriesColors[index % kSeriesColors.size()]); }
std::string hairline(std::string_view color) {
  return fmt::format(R"(<a:ln w="9525">{}</a:ln>)", solid_fill(color));
}

std::string chart_font(std::string_view element, int points, bool is_bold) {
  return fmt::format(R"(<a:{0} sz="{1}00" b="{2:d}">{3}</a:{0}>)", element, points, is_bold,
                     solid_fill("404040"));
}

std::string label_font() {
  return fmt::format("<c:txPr><a:bodyPr/><a:p><a:pPr>{}</a:pPr></a:p></c:txPr>",
                     chart_font("defRPr", 9, false));
}

std::string chart_title(std::string_view text, int points, bool is_bold, bool is_upright = false) {
  constexpr std::size_t kLongestTitle = 120;
  return fmt::format(
      R"(<c:title><c:tx><c:rich><a:bodyPr{}/><a:p><a:pPr>{}</a:pPr><a:r>{}<a:t>{}</a:t></a:r></a:p></c:rich></c:tx><c:overlay val="0"/></c:title>)",
      is_upright ? R"( rot="-5400000" vert="horz")" : "", chart_font("defRPr", points, is_bold),
      chart_font("rPr", points, is_bold), escape_string(shorten(collapse_spaces(text), kLongestTitle)));
}

class ChartWriter {
 public:
  explicit ChartWriter(const ChartPlan& plan)
      : plan_(plan),
        kind_(plan.request.chart->is),
        x_(plan.request.chart->x),
        is_stacked_(plan.request.chart->is_stacked) {}

  [[nodiscard]] std::string xml() const {
    const bool has_legend = kind_ == ChartKind::kPie ? has_labels() : plan_.series.size() > 1;
    const std::string legend =
        fmt::format(R"(<c:legend><c:legendPos val="{}"/><c:overlay val="0"/>{}</c:legend>)",
                    kind_ == ChartKind::kPie ? "r" : "b", label_font());
    return fmt::format(
        R"(<c:chartSpace xmlns:c="{}" xmlns:a="{}"><c:date1904 val="{:d}"/><c:roundedCorners val="0"/>)"
        R"(<c:chart>{}<c:autoTitleDeleted val="0"/><c:plotArea><c:layout/>{}{}<c:spPr><a:noFill/></c:spPr></c:plotArea>{})"
        R"(<c:plotVisOnly val="{:d}"/><c:dispBlanksAs val="gap"/></c:chart><c:spPr>{}{}</c:spPr></c:chartSpace>)",
        plan_.dialect.chart, plan_.dialect.drawing, plan_.date_system == DateSystem::k1904,
        chart_title(chart_caption(plan_), 13, true), plot(),
        kind_ == ChartKind::kPie ? "" : label_axis() + value_axis(), has_legend ? legend : "",
        !draws_hidden_cells(), solid_fill("FFFFFF"), hairline("D9D9D9"));
  }

 private:
  [[nodiscard]] bool has_labels() const { return plan_.series[0] != x_; }
  /// A hidden column, or a group that is folded, would otherwise leave the chart.
  [[nodiscard]] bool draws_hidden_cells() const {
    return !plan_.request.subtotals.empty() ||
           std::ranges::any_of(plan_.request.written,
                               [](const ExportRequest::Column& column) { return column.width == 0.0; });
  }
  [[nodiscard]] bool has_few_points() const { return plan_.data.row_count() <= kFewPoints; }
  [[nodiscard]] bool has_text_labels() const {
    const KindSet kinds = plan_.data.column(x_).kinds;
    return kinds.has(Kind::kText) || kinds.has(Kind::kBoolean);
  }
  [[nodiscard]] const std::string& name_of(std::size_t column) const {
    return plan_.request.written[column].name;
  }

  [[nodiscard]] std::string format_of(std::size_t column) const {
    const KindSet kinds = plan_.data.column(column).kinds;
    if (const auto& asked = plan_.request.written[column].format) return *asked;
    if (kinds.has(Kind::kTimestamp)) return "yyyy-mm-dd hh:mm";
    if (kinds.has(Kind::kDate))
      return plan_.data.is_monthly() && plan_.data.is_timeline() ? "yyyy-mm" : "yyyy-mm-dd";
    if (kinds.has(Kind::kTime)) return "hh:mm";
    return kinds.has(Kind::kDuration) ? "[h]:mm:ss" : "General";
  }

  /// Ticks that lie far apart are whole, and read better with separators.
  [[nodiscard]] std::string scale_format(const std::vector<std::size_t>& columns) const {
    constexpr double kWideSpan = 1000;
    constexpr double kTooLong = 1e15;
    const ChartData::Column& first = plan_.data.column(columns[0]);
    std::string format = format_of(columns[0]);
    if (!std::ranges::all_of(columns, [&](std::size_t other) { return format_of(other) == format; }))
      format = "General";
    const double span = first.greatest - first.least;
    return (format == "General" || format == "#,##0.00") && span >= kWideSpan && span < kTooLong ? "#,##0"
                                                                                                 : format;
  }

  /// Labels move to the edge only where negative values would cover them.
  [[nodiscard]] std::string_view label_place(bool is_for_values) const {
    const auto has_negatives = [&](std::size_t column) { return plan_.data.column(column).least < 0; };
    const bool is_covered = is_for_values ? kind_ == ChartKind::kScatter && has_negatives(x_)
                                          : std::ranges::any_of(plan_.series, has_negatives);
    return is_covered ? "low" : "nextTo";
  }

  [[nodiscard]] std::string number_text(const Value& value) const {
    if (value.kind == Kind::kReal) return fmt::to_string(value.real);
    if (kNumberKinds.has(value.kind)) return plain_text(value);
    if (!kCalendarKinds.has(value.kind) && !kClockKinds.has(value.kind)) return "";
    const std::int64_t serial =
        kCalendarKinds.has(value.kind) ? to_serial(value.integer, plan_.date_system) : value.integer;
    return fmt::to_string(static_cast<double>(serial) / kDay);
  }

  [[nodiscard]] std::string reference(
      std::size_t column, const std::vector<std::pair<std::uint32_t, std::uint32_t>>& runs) const {
    // Excel allows 8,192 characters for the labels, the values and the name of a series together.
    constexpr std::size_t kLongestReference = 3900;
    const std::uint32_t place = plan_.area.left + static_cast<std::uint32_t>(column);
    std::vector<std::string> areas;
    areas.reserve(runs.size());
    for (const auto& [top, bottom] : runs)
      areas.push_back(absolute_reference(plan_.sheet, {top, place, bottom, place}));
    const std::string text = areas.size() == 1 ? areas[0] : '(' + join(areas, ",") + ')';
    if (text.size() > kLongestReference)
      fail(
          "chart: there are too many subtotals for a chart to leave out; chart a query that has a row for "
          "each group");
    return fmt::format("<c:f>{}</c:f>", escape_string(text));
  }

  /// A column's cells, with their values for viewers that do not look into the sheet.
  [[nodiscard]] std::string cells(std::string_view element, std::size_t column, bool is_text) const {
    const std::vector<OwnedValue>& values = plan_.data.column(column).values;
    std::string cache =
        is_text ? "" : fmt::format("<c:formatCode>{}</c:formatCode>", escape_string(format_of(column)));
    cache += fmt::format(R"(<c:ptCount val="{}"/>)", values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Value value = values[i].get();
      if (value.is_blank()) continue;
      std::string text = is_text ? plain_text(value) : number_text(value);
      if (value.kind == Kind::kBoolean) text = upper_ascii(text);
      if (!text.empty())
        cache += fmt::format(R"(<c:pt idx="{}"><c:v>{}</c:v></c:pt>)", i, escape_string(text));
    }
    const std::string_view type = is_text ? "str" : "num";
    return fmt::format("<c:{0}><c:{1}Ref>{2}{3}</c:{1}Ref></c:{0}>", element, type,
                       reference(column, plan_.records.runs()),
                       values.empty() ? "" : fmt::format("<c:{0}Cache>{1}</c:{0}Cache>", type, cache));
  }

  [[nodiscard]] std::string series_name(std::size_t column) const {
    std::string name = fmt::format("<c:v>{}</c:v>", escape_string(name_of(column)));
    if (!plan_.request.has_header) return name;
    return fmt::format(
        R"(<c:strRef>{}<c:strCache><c:ptCount val="1"/><c:pt idx="0">{}</c:pt></c:strCache></c:strRef>)",
        reference(column, {{plan_.area.top - 1, plan_.area.top - 1}}), name);
  }

  [[nodiscard]] std::string slices() const {
    constexpr std::uint64_t kMostColoredSlices = 1000;
    std::string xml;
    for (std::size_t i = 0; i < std::min(plan_.data.row_count(), kMostColoredSlices); ++i)
      xml += fmt::format(R"(<c:dPt><c:idx val="{}"/><c:bubble3D val="0"/><c:spPr>{}{}</c:spPr></c:dPt>)", i,
                         series_fill(i), hairline("FFFFFF"));
    if (!has_few_points()) return xml;
    return xml +
           fmt::format(
               R"(<c:dLbls><c:numFmt formatCode="0%" sourceLinked="0"/>{}<c:dLblPos val="outEnd"/><c:showLegendKey val="0"/>)"
               R"(<c:showVal val="0"/><c:showCatName val="0"/><c:showSerName val="0"/><c:showPercent val="1"/><c:showBubbleSize val="0"/></c:dLbls>)",
               label_font());
  }

  [[nodiscard]] std::string series_look(std::size_t index) const {
    if (kind_ == ChartKind::kPie) return slices();
    const std::string fill = series_fill(index);
    if (kind_ == ChartKind::kColumn || kind_ == ChartKind::kBar)
      return fmt::format(R"(<c:spPr>{}</c:spPr><c:invertIfNegative val="0"/>)", fill);
    // A value between two gaps would not show without its marker.
    const bool has_gaps = 2 * plan_.data.column(plan_.series[index]).amounts <= plan_.data.row_count() + 1;
    const std::string marker =
        kind_ == ChartKind::kScatter || has_few_points() || has_gaps
            ? fmt::format(
                  R"(<c:symbol val="circle"/><c:size val="6"/><c:spPr>{0}<a:ln w="9525">{0}</a:ln></c:spPr>)",
                  fill)
            : R"(<c:symbol val="none"/>)";
    return fmt::format(
        R"(<c:spPr>{}<a:ln w="25400" cap="rnd">{}<a:round/></a:ln></c:spPr><c:marker>{}</c:marker>)", fill,
        kind_ == ChartKind::kLine ? fill : "<a:noFill/>", marker);
  }

  [[nodiscard]] std::string plot() const {
    const bool is_scatter = kind_ == ChartKind::kScatter;
    const std::string labels = has_labels() ? cells(is_scatter ? "xVal" : "cat", x_, has_text_labels()) : "";
    std::string series;
    for (std::size_t i = 0; i < plan_.series.size(); ++i) {
      series +=
          fmt::format(R"(<c:ser><c:idx val="{0}"/><c:order val="{0}"/><c:tx>{1}</c:tx>{2}{3}{4}{5}</c:ser>)",
                      i, series_name(plan_.series[i]), series_look(i), labels,
                      cells(is_scatter ? "yVal" : "val", plan_.series[i], false),
                      is_scatter || kind_ == ChartKind::kLine ? R"(<c:smooth val="0"/>)" : "");
    }
    constexpr std::string_view kAxes = R"(<c:axId val="1"/><c:axId val="2"/>)";
    if (kind_ == ChartKind::kPie)
      return fmt::format(R"(<c:pieChart><c:varyColors val="1"/>{}<c:firstSliceAng val="0"/></c:pieChart>)",
                         series);
    series.insert(0, R"(<c:varyColors val="0"/>)");
    if (is_scatter)
      return fmt::format(R"(<c:scatterChart><c:scatterStyle val="lineMarker"/>{}{}</c:scatterChart>)", series,
                         kAxes);
    if (kind_ == ChartKind::kLine)
      return fmt::format(R"(<c:lineChart><c:grouping val="{}"/>{}<c:marker val="1"/>{}</c:lineChart>)",
                         is_stacked_ ? "stacked" : "standard", series, kAxes);
    return fmt::format(
        R"(<c:barChart><c:barDir val="{}"/><c:grouping val="{}"/>{}<c:gapWidth val="70"/>{}{}</c:barChart>)",
        kind_ == ChartKind::kBar ? "bar" : "col", is_stacked_ ? "stacked" : "clustered", series,
        is_stacked_ ? R"(<c:overlap val="100"/>)" : "", kAxes);
  }

  /// Left to itself, a scale may start just below the least value, and the lengths of bars then mislead.
  [[nodiscard]] bool starts_at_zero() const {
    const std::vector<std::size_t>& drawn = plan_.series;
    return (kind_ == ChartKind::kBar || kind_ == ChartKind::kColumn) &&
           std::all_of(drawn.begin(), drawn.end(), [&](std::size_t column) {
             return plan_.data.column(column).least >= 0 &&
                    (plan_.data.column(column).filled > 0 || !plan_.request.written[column].formula);
           });
  }

  /// What all kinds of axis start with. The labels have the axis 1, and the values the axis 2.
  [[nodiscard]] std::string axis(int id, std::string_view title, std::string_view format) const {
    const bool is_for_values = id == 2;
    const bool is_bar = kind_ == ChartKind::kBar;
    const bool is_upright = is_for_values != is_bar;
    // Bars run down in the order of the rows. Their scale then needs the far end to stay at the bottom.
    return fmt::format(
        R"(<c:axId val="{}"/><c:scaling><c:orientation val="{}"/>{}</c:scaling><c:delete val="0"/><c:axPos val="{}"/>{}{})"
        R"(<c:numFmt formatCode="{}" sourceLinked="0"/><c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="{}"/>)"
        R"(<c:spPr>{}</c:spPr>{}<c:crossAx val="{}"/><c:crosses val="{}"/>)",
        id, is_bar && !is_for_values ? "maxMin" : "minMax",
        is_for_values && starts_at_zero() ? R"(<c:min val="0"/>)" : "", is_upright ? "l" : "b",
        is_for_values || kind_ == ChartKind::kScatter
            ? fmt::format("<c:majorGridlines><c:spPr>{}</c:spPr></c:majorGridlines>", hairline("E5E5E5"))
            : "",
        title.empty() ? "" : chart_title(title, 10, false, is_upright), escape_string(format),
        label_place(is_for_values), is_for_values ? "<a:ln><a:noFill/></a:ln>" : hairline("A6A6A6"),
        label_font(), is_for_values ? 1 : 2, is_bar && is_for_values ? "max" : "autoZero");
  }

  [[nodiscard]] std::string label_axis() const {
    const bool is_timeline = kind_ == ChartKind::kLine && plan_.data.is_timeline();
    std::string format = "General";
    if (has_labels() && !has_text_labels())
      format = kind_ == ChartKind::kScatter ? scale_format({x_}) : format_of(x_);
    // Beside bars, the labels need the room more than a title does.
    const std::string start = axis(1, has_labels() && kind_ != ChartKind::kBar ? name_of(x_) : "", format);
    if (kind_ == ChartKind::kScatter)
      return fmt::format(R"(<c:valAx>{}<c:crossBetween val="midCat"/></c:valAx>)", start);
    if (is_timeline)
      return fmt::format(R"(<c:dateAx>{}<c:auto val="0"/><c:baseTimeUnit val="{}"/></c:dateAx>)", start,
                         plan_.data.is_monthly() ? "months" : "days");
    return fmt::format(
        R"(<c:catAx>{}<c:auto val="0"/><c:lblAlgn val="ctr"/><c:noMultiLvlLbl val="1"/></c:catAx>)", start);
  }

  [[nodiscard]] std::string value_axis() const {
    return fmt::format(
        R"(<c:valAx>{}<c:crossBetween val="{}"/></c:valAx>)",
        axis(2, plan_.series.size() == 1 ? name_of(plan_.series[0]) : "", scale_format(plan_.series)),
        kind_ == ChartKind::kScatter ? "midCat" : "between");
  }

  const ChartPlan& plan_;
  ChartKind kind_;
  std::size_t x_;
  bool is_stacked_;
};

}  // namespace

std::string chart_caption(const ChartPlan& plan) {
  constexpr std::size_t kMostNamed = 3;
  if (plan.request.chart->title) return *plan.request.chart->title;
  const std::size_t x = plan.request.chart->x;
  const std::vector<ExportRequest::Column>& columns = plan.request.written;
  const std::size_t count = plan.series.size();
  std::string caption = count > kMostNamed ? std::string(plan.sheet) : columns[plan.series[0]].name;
  for (std::size_t i = 1; i < count && count <= kMostNamed; ++i)
    caption += (i + 1 < count ? ", " : " and ") + columns[plan.series[i]].name;
  return plan.series[0] == x ? caption : fmt::format("{} by {}", caption, columns[x].name);
}

std::string chart_xml(const ChartPlan& plan) { return ChartWriter(plan).xml(); }

}  // namespace xlsx
