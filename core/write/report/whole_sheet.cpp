#include "core/write/report/whole_sheet.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/write/edit/cell_xml.h"
#include "core/write/edit/row_xml.h"
#include "core/write/report/chart.h"
#include "core/write/report/report_style.h"
#include "core/write/report/totals_row.h"

namespace xlsx {

namespace {

class WholeSheet {
 public:
  WholeSheet(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet, SheetEdit& edit,
             const ExportRequest& request, Address corner)
      : book_(book),
        sheet_(sheet),
        edit_(edit),
        request_(request),
        corner_(corner),
        header_row_(corner.row + (request.title ? 2 : 0)),
        last_data_row_(kLastRow - (request.totals.empty() ? 0 : 1)),
        data_(empty_data_area()),
        row_xml_(book.styles(), request.columns, corner.column, book.date_system()),
        totals_(request, book.date_system()) {
    if (request.chart) chart_.emplace(request);
    for (const ExportRequest::Column& column : request.columns)
      fits_.emplace_back(column, book.date_system());
  }

  void write(ExportRows& rows, const std::function<void(const WrittenRows&)>& after_rows) {
    constexpr std::uint32_t kMeasuredRows = 1000;
    std::vector<std::uint32_t> columns(fits_.size());
    std::iota(columns.begin(), columns.end(), data_.left);
    rows.aim_at(sheet_.name, data_.top, columns);

    ZipWriter& zip = edit_.begin_rows();
    std::uint32_t count = 0;
    while (const Value* row = rows.next()) {
      if (++count <= kMeasuredRows && !request_.is_plain) {
        for (std::size_t i = 0; i < fits_.size(); ++i) fits_[i].add(row[i]);
      }
      zip.buffer() += take(row);
      zip.flush_if_full();
    }
    if (const std::optional<Area> cells = row_xml_.covered()) edit_.cover(*cells);
    if (!request_.totals.empty()) {
      totals_.check(book_.reporter(), {book_.path(), sheet_.name}, data_);
      zip.write(totals_.spell(book_.styles(), data_, edit_));
    }
    if (after_rows)
      after_rows(
          {request_.has_header ? header_row_ : 0, data_, request_.totals.empty() ? 0 : data_.bottom + 1});
    std::string first_rows = request_.title ? title_xml(*request_.title) : "";
    if (request_.has_header) first_rows += header_xml();
    if (!request_.is_plain) style_as_report(count > kMeasuredRows);
    if (chart_) add_chart(book_, sheet_, edit_, request_, *chart_, data_);
    edit_.finish(first_rows);
  }

 private:
  [[nodiscard]] Area empty_data_area() const {
    const std::uint32_t top = header_row_ + (request_.has_header ? 1 : 0);
    const std::size_t right = corner_.column + request_.columns.size() - 1;
    if (right > kLastColumn) {
      fail(
          "sheet {}: {} columns from {} go past column XFD, the last of a sheet; select fewer, since "
          "split_by divides only rows",
          quote_text(sheet_.name), request_.columns.size(), to_text(corner_));
    }
    if (top - 1 > last_data_row_) fail_too_many_rows();
    return {top, corner_.column, top - 1, static_cast<std::uint32_t>(right)};
  }

  [[noreturn]] void fail_too_many_rows() const {
    fail(
        "sheet {}: the rows go past row 1,048,576, the last of a sheet; use split_by with a column that "
        "divides them into smaller groups",
        quote_text(sheet_.name));
  }

  /// Counts a row in, and spells it.
  std::string_view take(const Value* row) {
    if (data_.bottom == last_data_row_) fail_too_many_rows();
    totals_.add(row);
    if (chart_) chart_->add(row);
    return row_xml_.spell(++data_.bottom, row);
  }

  void style_as_report(bool has_more_rows) {
    Node& root = edit_.root();
    // Such a value may first come in a row that was not measured, and would show as `####`.
    for (const auto& [column, value] : row_xml_.first_moments()) fits_[column].add(value);
    const std::vector<Value> totals = totals_.values();
    for (std::size_t i = 0; i < fits_.size(); ++i) {
      if (has_more_rows) fits_[i].expect_more();
      if (request_.has_header) fits_[i].add_header();
      if (!request_.totals.empty() && totals[i].kind != Kind::kError) fits_[i].add_total(totals[i]);
    }
    set_column_widths(root, fits_, data_.left);
    if (sheet_.is_new) fit_to_page(root, fits_, chart_.has_value());
    if (!request_.has_header) return;
    freeze_header(book_, root, header_row_);
    add_filter_buttons(book_, sheet_, root, {header_row_, data_.left, data_.bottom, data_.right});
    if (sheet_.is_new) repeat_header_on_pages(book_, sheet_, header_row_);
  }

  std::string title_xml(std::string_view title) {
    edit_.cover({corner_.row, data_.left, corner_.row, data_.left});
    const std::string digits = std::to_string(corner_.row);
    std::string xml =
        fmt::format(R"(<row r="{}"{}>)", digits, request_.is_plain ? "" : R"( ht="24" customHeight="1")");
    append_cell(xml, column_letters(data_.left), digits, Value::of_text(title),
                request_.is_plain ? 0 : report_title_style(book_.styles()), book_.date_system());
    return xml += "</row>";
  }

  std::string header_xml() {
    edit_.cover({header_row_, data_.left, header_row_, data_.right});
    const std::string digits = std::to_string(header_row_);
    std::string xml = fmt::format(R"(<row r="{}">)", digits);
    std::map<std::string_view, std::uint32_t> styles;
    for (std::uint32_t i = 0; i < fits_.size(); ++i) {
      const auto [style, is_new] = styles.emplace(fits_[i].alignment(), 0);
      if (is_new && !request_.is_plain) style->second = report_header_style(book_.styles(), style->first);
      append_cell(xml, column_letters(data_.left + i), digits, Value::of_text(request_.columns[i].name),
                  style->second, book_.date_system());
    }
    return xml += "</row>";
  }

  WorkbookEdit& book_;
  const WorkbookEdit::SheetEntry& sheet_;
  SheetEdit& edit_;
  const ExportRequest& request_;
  Address corner_;
  std::uint32_t header_row_;
  std::uint32_t last_data_row_;
  /// The rows so far. Without any, its bottom is above its top.
  Area data_;
  RowXml row_xml_;
  TotalsRow totals_;
  std::optional<ChartData> chart_;
  std::vector<ColumnFit> fits_;
};

}  // namespace

void write_whole_sheet(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet, SheetEdit& edit,
                       const ExportRequest& request, ExportRows& rows, Address corner,
                       const std::function<void(const WrittenRows&)>& after_rows) {
  WholeSheet(book, sheet, edit, request, corner).write(rows, after_rows);
}

}  // namespace xlsx
