#include "core/write/current/chart_caches.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/calc/cell_scalars.h"
#include "core/model/shown.h"
#include "core/opc/escapes.h"
#include "core/write/edit/cell_xml.h"
#include "core/write/edit/elements.h"
#include "core/write/follow/workbook_references.h"
#include "core/write/sheet/sheet_objects.h"

namespace xlsx {
namespace {

class ChartCaches {
 public:
  ChartCaches(WorkbookEdit& book, CurrentCells& cells)
      : book_(book),
        workbook_(*book.original()),
        cells_(cells),
        memory_(workbook_.resources(), "the points of charts") {}

  void run() {
    PackageEdit& package = book_.package();
    for (const SheetEntry& sheet : book_.sheets()) {
      if (sheet.part.empty()) continue;
      for (const std::string& chart : charts_of(package, sheet)) find_stale(package.root(chart));
      for (const std::string& drawing : changeable_parts(package, sheet.part, "drawing")) {
        for (Node* shape : package.root(drawing).descendants("sp"))
          note(*shape, shape->get("textlink"), &workbook_.sheets()[sheet.index]);
      }
    }
    read_cells();
    for (const Stale& stale : stale_) rewrite(*stale.holder, stale.ranges);
  }

 private:
  struct Stale {
    Node* holder;
    std::vector<calc::Range> ranges;
  };

  struct Point {
    std::optional<double> number;
    std::string shown;
  };

  /// The cells that are not blank, by their position in the series.
  struct Series {
    std::uint64_t count = 0;
    std::vector<std::pair<std::uint64_t, const Point*>> points;
  };

  void find_stale(Node& parent) {
    if (const Node* formula = parent.child("f")) return note(parent, formula->text(), nullptr);
    for (Node* child : parent.children()) find_stale(*child);
  }

  void note(Node& holder, const std::string& formula, const Sheet* home) {
    if (formula.empty() || !seen_.insert(&holder).second) return;
    SourceCells source = cells_of_source(workbook_, unescaped(formula), home);
    const bool is_stale =
        formula.find("#REF!") != std::string::npos ||
        std::ranges::any_of(source.ranges, [&](const calc::Range& range) { return cells_.differs(range); });
    if (is_stale)
      stale_.push_back({&holder, source.is_exact ? std::move(source.ranges) : std::vector<calc::Range>()});
  }

  void read_cells() {
    constexpr std::size_t kBytesPerPoint = 700;
    std::map<std::uint32_t, std::vector<Area>> wanted;
    for (const Stale& stale : stale_) {
      for (const calc::Range& range : stale.ranges) wanted[range.sheet].push_back(range.area);
    }
    if (wanted.empty()) return;
    CellShower shower(workbook_.styles(), workbook_.date_system());
    for (const auto& entry : wanted) {
      cells_.for_each_cell(
          entry.first, entry.second, [&](Address cell, const calc::Scalar& value, std::uint32_t style) {
            const Value shown = shower.show({calc::to_cell_value(value, workbook_, style), style});
            Point point{value.is_number() ? std::optional(value.number) : std::nullopt,
                        std::string(value.is_text()    ? value.text()
                                    : shown.is_blank() ? ""
                                                       : shown.text())};
            memory_.add(kBytesPerPoint + 2 * point.shown.size());
            points_.emplace(std::tuple(entry.first, cell.column, cell.row), std::move(point));
          });
    }
  }

  /// A range of several columns has a point for each row, or else for each cell if it is one row.
  [[nodiscard]] Series series_of(const std::vector<calc::Range>& ranges) const {
    Series series;
    for (const auto& [sheet, area] : ranges) {
      const bool is_across = area.top == area.bottom;
      std::uint64_t length = is_across ? area.right + 1 - area.left : area.bottom + 1 - area.top;
      const std::size_t earlier = series.points.size();
      for (std::uint32_t column = is_across ? area.left : area.right; column <= area.right; ++column) {
        const auto end = points_.upper_bound({sheet, column, area.bottom});
        for (auto point = points_.lower_bound({sheet, column, area.top}); point != end; ++point) {
          const std::uint32_t position =
              is_across ? column - area.left : std::get<2>(point->first) - area.top;
          series.points.emplace_back(series.count + position, &point->second);
        }
      }
      if (area.bottom == kLastRow)
        length = series.points.size() > earlier ? series.points.back().first + 1 - series.count : 0;
      series.count += length;
    }
    return series;
  }

  static void append_points(Node& parent, const Series& series, bool is_numeric, bool has_value_element) {
    for (const auto& [position, point] : series.points) {
      if (is_numeric && !point->number && point->shown != "#N/A") continue;
      const std::string text =
          is_numeric && point->number ? fmt::format("{}", *point->number) : escape_string(point->shown);
      parent.append(has_value_element ? fmt::format(R"(<pt idx="{}"><v>{}</v></pt>)", position, text)
                                      : fmt::format(R"(<pt idx="{}">{}</pt>)", position, text));
    }
  }

  /// The innermost level comes first.
  static std::vector<std::vector<calc::Range>> levels_of(const std::vector<calc::Range>& ranges,
                                                         bool is_by_rows) {
    constexpr std::uint32_t kMostLevels = 64;
    if (ranges.size() != 1) return {ranges};
    const Area& area = ranges[0].area;
    std::vector<std::vector<calc::Range>> levels;
    const std::uint32_t count = std::min(is_by_rows ? ranges[0].rows() : ranges[0].columns(), kMostLevels);
    for (std::uint32_t i = 0; i < count; ++i) {
      levels.push_back(
          {{ranges[0].sheet, is_by_rows ? Area{area.bottom - i, area.left, area.bottom - i, area.right}
                                        : Area{area.top, area.right - i, area.bottom, area.right - i}}});
    }
    return levels;
  }

  void rewrite_cache(Node& holder, std::string_view name, const std::vector<calc::Range>& ranges) const {
    const std::array<std::string_view, 3> order{"f", name, "extLst"};
    Node& cache = holder.ensure(name, order);
    const std::size_t old_levels = cache.children("lvl").size();
    cache.remove_if([](const Node& child) { return child.name() != "formatCode"; });
    const bool has_levels = name == "multiLvlStrCache";
    const bool is_by_rows =
        ranges.size() == 1 && ranges[0].rows() == old_levels && ranges[0].columns() != old_levels;
    const auto levels =
        has_levels ? levels_of(ranges, is_by_rows) : std::vector<std::vector<calc::Range>>{ranges};
    // The names of the cache's own children have the chart's prefix, even within an extension.
    const std::string prefix = name == "dlblRangeCache" ? "c:" : "";
    Node items = Node::parse_element(fmt::format("<{}items/>", prefix.empty() ? cache.prefix() : prefix));
    items.append(fmt::format(R"(<ptCount val="{}"/>)", series_of(levels[0]).count));
    for (const std::vector<calc::Range>& level : levels)
      append_points(has_levels ? items.append("<lvl/>") : items, series_of(level), name == "numCache", true);
    for (Node* item : items.children()) cache.adopt(std::move(*item));
  }

  /// For the newer kinds of chart, such as a waterfall.
  void rewrite_dimension(Node& holder, const std::vector<calc::Range>& ranges) const {
    const auto levels = levels_of(ranges, holder.child("f")->get("dir") == "row");
    std::size_t next = 0;
    for (Node* level : holder.children("lvl")) {
      const Series series = next < levels.size() ? series_of(levels[next++]) : Series();
      level->remove("pt");
      level->set("ptCount", std::to_string(series.count));
      append_points(*level, series, holder.name() == "numDim", false);
    }
  }

  void rewrite_text(Node& holder, std::string_view element, const std::vector<calc::Range>& ranges) const {
    const Series series = series_of(ranges);
    std::string text = series.points.empty() ? "" : series.points[0].second->shown;
    std::erase_if(text, [](char byte) { return static_cast<unsigned char>(byte) < ' ' && byte != '\n'; });
    for (Node* piece : holder.descendants(element)) piece->set_text(std::exchange(text, {}));
  }

  void rewrite(Node& holder, const std::vector<calc::Range>& ranges) const {
    const std::string_view name = holder.name();
    if (name == "numRef") return rewrite_cache(holder, "numCache", ranges);
    if (name == "strRef") return rewrite_cache(holder, "strCache", ranges);
    if (name == "multiLvlStrRef") return rewrite_cache(holder, "multiLvlStrCache", ranges);
    if (name == "datalabelsRange") return rewrite_cache(holder, "dlblRangeCache", ranges);
    if (name == "numDim" || name == "strDim") return rewrite_dimension(holder, ranges);
    rewrite_text(holder, name == "sp" ? "t" : "v", ranges);
  }

  WorkbookEdit& book_;
  Workbook& workbook_;
  CurrentCells& cells_;
  std::set<const Node*> seen_;
  std::vector<Stale> stale_;
  /// By sheet, column and row.
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, Point> points_;
  Reservation memory_;
};

}  // namespace

void refresh_chart_caches(WorkbookEdit& book, CurrentCells& cells) { ChartCaches(book, cells).run(); }

}  // namespace xlsx
