#include "core/write/list/report_block.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/container/spool.h"
#include "core/write/edit/cell_styles.h"
#include "core/write/edit/elements.h"
#include "core/write/report/chart.h"
#include "core/write/report/report.h"
#include "core/write/sheet/row_splice.h"
#include "core/write/sheet/sheet_objects.h"

namespace xlsx {
namespace {

/// The rows wait in a spool, because the header is known last and must be merged with its row first.
class BlockSink final : public ReportSink {
 public:
  BlockSink(const FillSite& site, Follower& follower)
      : site_(site), follower_(follower), spool_(site.book.package().output()) {}

  [[nodiscard]] bool shares_sheet() const override { return site_.edit.facts().last_filled.column > 0; }
  void add_row(std::string_view xml) override { spool_.append(xml); }

  void end_rows(const WrittenRows& written) override {
    block_ = written.whole;
    std::vector<Obstacle> obstacles = pivot_obstacles(site_.book, site_.sheet);
    for (const ExcelTable& table : site_.workbook().excel_tables(site_.original()))
      obstacles.push_back(
          {table.area, fmt::format("the Excel table {} at {}", table.name, to_text(table.area))});
    for (const Area& chart : chart_areas(site_.book, site_.edit))
      obstacles.push_back({chart, "the chart at " + to_text(chart)});
    for (const Area& merge : merges_of(site_.edit)) {
      const bool holds_title =
          site_.request.title && merge.corner() == block_.corner() && merge.bottom < written.header_row;
      if (!holds_title) obstacles.push_back({merge, "the merged cells at " + to_text(merge)});
    }
    keep_off(site_.book, site_.sheet, block_, obstacles);
  }

  void finish(std::string_view first_rows) override {
    constexpr std::string_view kRowEnd = "</row>";
    RowSplice splice(site_.book, site_.sheet, site_.edit, {}, follower_.for_cells_of(site_.sheet));
    next_row_ = block_.top;
    std::string waiting(first_rows);
    for (Spool::Span rest{0, spool_.size()};;) {
      std::size_t start = 0;
      for (std::size_t end = 0; (end = waiting.find(kRowEnd, start)) != std::string::npos;
           start = end + kRowEnd.size())
        merge_row(splice,
                  Node::parse_element(std::string_view(waiting).substr(start, end + kRowEnd.size() - start)));
      if (rest.size == 0) break;
      waiting.erase(0, start) += spool_.take(rest);
    }
    splice.finish();
    keep_arrays_whole(site_.book, site_.sheet, block_, splice.arrays());
  }

 private:
  void open_empty_row(RowSplice& splice, std::uint32_t number) const {
    splice.open(number);
    for (const StoredCell& cell : splice.stored_cells()) {
      if (!block_.has_column(cell.column) || !cell.is_filled()) continue;
      site_.refuse(
          site_.replaces()
              ? "this cell is not empty, and a block with a header replaces nothing; give the header's "
                "first cell or the list's area as `range`, or change single cells with `values`"
              : "this cell is not empty; choose another range, or give the area as `range` and set "
                "`if_exists` to replace",
          {number, cell.column});
    }
  }

  void merge_row(RowSplice& splice, Node row) {
    for (; next_row_ <= number_in(row, "r"); ++next_row_) open_empty_row(splice, next_row_);
    for (const char* attribute : {"ht", "customHeight", "outlineLevel"}) {
      if (const auto value = row.find(attribute); value && !splice.row().find(attribute))
        splice.row().set(attribute, *value);
    }
    for (Node* cell : row.children()) {
      const std::uint32_t column = parse_address(cell->get("r")).value().column;
      if (const std::uint32_t own = splice.style_at(column); own != 0)
        cell->set("s", std::to_string(kept_style(own, *cell, site_.request.written[column - block_.left])));
      splice.put_xml(column, cell->to_xml());
    }
  }

  /// A cell's own style, with the report's number format if it can't show the value otherwise.
  std::uint32_t kept_style(std::uint32_t own, Node& cell, const ExportRequest::Column& column) {
    if (cell.child("v") == nullptr || cell.find("t")) return own;
    const std::uint32_t ours = number_in(cell, "s");
    const auto [found, is_new] = kept_styles_.try_emplace({own, ours, column.format.has_value()}, own);
    if (!is_new) return found->second;
    StyleBook& styles = site_.book.styles();
    if (const std::string wanted = styles.format_of(ours);
        column.format || !can_stand_for(styles.format_of(own), wanted))
      found->second = styles.derive(own, {.format = wanted});
    return found->second;
  }

  const FillSite& site_;
  Follower& follower_;
  Spool spool_;
  Area block_;
  std::uint32_t next_row_ = 0;
  std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, std::uint32_t> kept_styles_;
};

}  // namespace

void write_report_block(const FillSite& site, Address corner, ExportRows& rows, Follower& follower,
                        Edits& edits) {
  BlockSink sink(site, follower);
  const WrittenRows written =
      write_report(site.book, site.sheet, site.edit, site.request, rows, corner, sink);
  edits.note_changed(site.sheet, written.whole);
  if (written.lacks_results) edits.note_rows(site.sheet, {.has_formulas = true, .lacks_results = true});
}

}  // namespace xlsx
