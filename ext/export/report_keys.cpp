#include "ext/export/report_keys.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/base/decimal.h"
#include "core/numfmt/number_format.h"
#include "core/write/report/totals.h"
#include "ext/export/cell_limits.h"
#include "ext/export/column_names.h"

namespace xlsx {
namespace {

using ReportColumn = ExportRequest::Column;

Json json_of_kind(const std::string& text, Json::Is kind, std::string_view example) {
  std::optional<Json> json = parse_json(text, 3);
  if (!json || json->is != kind) fail("{} is not JSON such as {}", quote_text(shorten(text, 80)), example);
  return *std::move(json);
}

const std::string& text_in(const Json& item) {
  if (item.is != Json::Is::kString)
    fail("{} must be a text", item.key.empty() ? "each column" : quote_text(item.key));
  if (const char* fault = text_fault(item.text)) fail("{}", fault);
  return item.text;
}

/// SQLite's JSON functions give 1 and 0 for TRUE and FALSE.
bool switch_in(const Json& item) {
  if (item.is != Json::Is::kBoolean && item.text != "0" && item.text != "1")
    fail("{} must be true or false", item.key);
  return item.text == "true" || item.text == "1";
}

std::size_t column_named(const std::string& name, const std::vector<ReportColumn>& columns) {
  return columns_named("", name, columns).front();
}

/// A column or an array of them.
std::vector<std::size_t> columns_in(const Json& item, const std::vector<ReportColumn>& columns) {
  if (item.is != Json::Is::kArray) return {column_named(text_in(item), columns)};
  std::vector<std::size_t> found;
  for (const Json& name : item.items) found.push_back(column_named(text_in(name), columns));
  if (found.empty()) fail("{} names no column", item.key);
  return found;
}

void read_links(const std::string& text, ExportRequest& request) {
  std::set<std::size_t> addresses;
  for (const Json& item : json_of_kind(text, Json::Is::kObject, R"({"invoice": "url"})").items) {
    const std::size_t address = column_named(text_in(item), request.columns);
    addresses.insert(address);
    for (const std::size_t i : columns_named("", item.key, request.written))
      request.written[i].link_source = address;
  }
  std::erase_if(request.written, [&](const ReportColumn& column) {
    return addresses.contains(column.source) && !column.link_source;
  });
}

void add_formula(const Json& item, ExportRequest& request) {
  const auto is_taken = [&](const ReportColumn& column) {
    return fold_case(column.name) == fold_case(item.key);
  };
  if (std::ranges::any_of(request.columns, is_taken) || std::ranges::any_of(request.written, is_taken))
    fail("there is such a column already; choose another name");
  if (const char* fault = text_fault(item.key)) fail("{}", fault);
  RowFormula formula(text_in(item),
                     [&](const std::string& name) { return column_named(name, request.written); });
  request.written.push_back({.name = item.key, .formula = std::move(formula)});
}

/// As in Excel, a sum of amounts looks like them.
void inherit_formats(std::vector<ReportColumn>& columns) {
  for (ReportColumn& column : columns) {
    if (!column.formula || column.format || !column.formula->is_sum() || column.formula->columns().empty())
      continue;
    const ReportColumn& first = columns[column.formula->columns()[0]];
    if (first.format && NumberFormat(*first.format).class_of(1) == FormatClass::kNumber)
      column.format = first.format;
    for (const std::size_t read : column.formula->columns()) {
      if (columns[read].scale) column.scale = std::max(column.scale.value_or(0), *columns[read].scale);
    }
  }
}

void read_totals(const std::string& text, ExportRequest& request) {
  using Total = ExportRequest::Total;
  const auto set = [&](const std::string& name, Total total) {
    for (const std::size_t i : columns_named("", name, request.written)) request.written[i].total = total;
  };
  if (!trim(text).starts_with('{')) {
    for (const std::string& name : parse_text_list(text)) set(name, Total::kSum);
    return;
  }
  const std::array names{name_of(Total::kSum), name_of(Total::kAverage), name_of(Total::kCount),
                         name_of(Total::kMin), name_of(Total::kMax)};
  for (const Json& item : json_of_kind(text, Json::Is::kObject, R"({"amount": "sum"})").items)
    set(item.key, static_cast<Total>(choose("function", text_in(item), names)));
}

void read_subtotals(const std::string& text, ExportRequest& request) {
  constexpr std::size_t kDeepestOutline = 7;
  for (const std::string& name : parse_text_list(text)) {
    const std::size_t column = column_named(name, request.written);
    if (!request.has_totals()) fail("they need `totals`, which says what to add up");
    if (request.written[column].total)
      fail("the column {} holds their labels, so it can't be in totals too", quote_name(name));
    if (std::ranges::find(request.subtotals, column) != request.subtotals.end())
      fail("the column {} is given twice", quote_name(name));
    if (const auto& formula = request.written[column].formula; formula && !formula->is_self_contained())
      fail("the formula of {} looks outside its row, so its runs are not known in time", quote_name(name));
    request.subtotals.push_back(column);
  }
  if (request.subtotals.size() > kDeepestOutline)
    fail("Excel's outline has at most {} levels", kDeepestOutline);
}

void read_widths(const std::string& text, ExportRequest& request) {
  constexpr double kWidest = 255;
  for (const Json& item : json_of_kind(text, Json::Is::kObject, R"({"comment": 40})").items) {
    const double width = item.is == Json::Is::kNumber ? parse_double(item.text).value_or(-1) : -1;
    if (width < 0 || width > kWidest)
      fail("the width of {} must be a number from 0 to {}", quote_name(item.key), kWidest);
    for (const std::size_t i : columns_named("", item.key, request.written)) request.written[i].width = width;
  }
}

ExportRequest::Highlight read_highlight(const Json& rule, const std::vector<ReportColumn>& columns) {
  using Is = ExportRequest::Highlight::Is;
  constexpr auto kKeys =
      std::to_array<std::string_view>({"columns", "when", "color", "fill", "bold", "bars", "scale"});
  ExportRequest::Highlight highlight{.columns = std::vector<std::size_t>(columns.size())};
  std::iota(highlight.columns.begin(), highlight.columns.end(), 0);
  int kinds = 0;
  for (const Json& item : rule.items) {
    const std::string_view key = kKeys[choose("key", item.key, kKeys)];
    if (key == "columns") highlight.columns = columns_in(item, columns);
    if (key == "when")
      highlight.when.emplace(text_in(item),
                             [&](const std::string& name) { return column_named(name, columns); });
    if (key == "color") highlight.color = read_color(text_in(item));
    if (key == "fill") highlight.fill = read_color(text_in(item));
    if (key == "bold") highlight.is_bold = switch_in(item);
    if ((key == "bars" || key == "scale") && switch_in(item)) {
      highlight.is = key == "bars" ? Is::kBars : Is::kScale;
      ++kinds;
    }
  }
  if (rule.is != Json::Is::kObject || kinds + (highlight.when ? 1 : 0) != 1)
    fail("each rule needs just one of when, bars and scale");
  if (highlight.when && !highlight.color && !highlight.fill && !highlight.is_bold)
    fail("a rule with when needs color, fill or bold");
  std::ranges::sort(highlight.columns);
  highlight.columns.erase(std::unique(highlight.columns.begin(), highlight.columns.end()),
                          highlight.columns.end());
  return highlight;
}

void read_chart(const std::string& text, ExportRequest& request) {
  using Is = ExportRequest::Chart::Is;
  constexpr auto kTypes = std::to_array<std::string_view>({"column", "bar", "line", "pie", "scatter"});
  constexpr auto kKeys = std::to_array<std::string_view>({"type", "x", "y", "title", "stacked"});
  ExportRequest::Chart& chart = request.chart.emplace(ExportRequest::Chart{});
  if (!trim(text).starts_with('{')) {
    chart.is = static_cast<Is>(choose("value of chart", text, kTypes));
    return;
  }
  for (const Json& item :
       json_of_kind(text, Json::Is::kObject, R"({"type": "line", "x": "month", "y": ["sales"]})").items) {
    const std::string_view key = kKeys[choose("key", item.key, kKeys)];
    if (key == "type") chart.is = static_cast<Is>(choose("type", text_in(item), kTypes));
    if (key == "x") chart.x = column_named(text_in(item), request.written);
    if (key == "y") chart.y = columns_in(item, request.written);
    if (key == "title") chart.title = text_in(item);
    if (key == "stacked") chart.is_stacked = switch_in(item);
  }
  if (chart.is == Is::kPie && chart.y.size() > 1) fail("a pie shows only one column");
  if (chart.is_stacked && (chart.is == Is::kPie || chart.is == Is::kScatter))
    fail("only columns, bars and lines can be stacked");
}

}  // namespace

std::string read_color(std::string_view text) {
  std::string_view digits = trim(text);
  if (!consume(digits, "#") || digits.size() != 6 || !parse_integer<std::uint32_t>(digits, 16))
    fail("the color {} is not of the form #RRGGBB", quote_text(shorten(text, 40)));
  return upper_ascii(digits);
}

void ReportKeys::shape(ExportRequest& request,
                       const std::vector<std::pair<std::string, std::string>>& formats) const {
  const auto read = [&](std::string_view key, const auto& reader) {
    if (const auto text = texts_.find(key); text != texts_.end())
      about(key, [&] { reader(text->second, request); });
  };
  request.written = request.columns;
  for (std::size_t i = 0; i < request.written.size(); ++i) request.written[i].source = i;
  read("links", read_links);
  read("formulas", [](const std::string& text, ExportRequest& to) {
    for (const Json& item :
         json_of_kind(text, Json::Is::kObject, R"({"variance": "[@actual] - [@budget]"})").items)
      about("column " + quote_name(shorten(item.key, 80)), [&] { add_formula(item, to); });
  });
  for (const auto& [name, code] : formats) {
    for (const std::size_t i : columns_named("formats", name, request.written)) {
      ReportColumn& column = request.written[i];
      column.format = code;
      if (!column.formula) request.columns[column.source].format = code;
    }
  }
  inherit_formats(request.written);
  read("totals", read_totals);
  read("subtotals", read_subtotals);
  read("widths", read_widths);
  read("highlight", [](const std::string& text, ExportRequest& to) {
    for (const Json& rule :
         json_of_kind(text, Json::Is::kArray, R"([{"when": "[@amount] < 0", "color": "#C00000"}])").items)
      to.highlights.push_back(read_highlight(rule, to.written));
  });
  read("chart", read_chart);
  for (const auto& [key, field] :
       {std::pair("title", &ExportRequest::title), std::pair("table", &ExportRequest::table)}) {
    read(key, [&, field = field](const std::string& text, ExportRequest& to) {
      if (const char* fault = text_fault(text)) fail("{}", fault);
      to.*field = text;
    });
  }
}

}  // namespace xlsx
