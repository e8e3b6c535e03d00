#include "core/write/report/report.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "core/write/edit/cell_xml.h"
#include "core/write/edit/elements.h"
#include "core/write/report/chart.h"
#include "core/write/report/excel_table.h"
#include "core/write/report/formula_columns.h"
#include "core/write/report/highlights.h"
#include "core/write/report/links.h"
#include "core/write/report/report_style.h"
#include "core/write/report/row_xml.h"
#include "core/write/report/totals.h"

namespace xlsx {
namespace {

class ReportWriter {
 public:
  ReportWriter(WorkbookEdit& book, const SheetEntry& sheet, SheetEdit& edit, const ExportRequest& request,
               Address corner, ReportSink& sink)
      : book_(book),
        sheet_(sheet),
        edit_(edit),
        request_(request),
        columns_(request.written),
        sink_(sink),
        corner_(corner),
        header_row_(corner.row + (request.title ? 2 : 0)),
        last_data_row_(kLastRow - (request.has_totals() ? 1 : 0)),
        data_(empty_data_area()),
        row_xml_(book.styles(), columns_, corner.column, book.date_system()),
        links_(book, sheet, edit),
        values_(columns_.size()) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const ExportRequest::Column& column = columns_[i];
      fits_.emplace_back(column, book.date_system());
      widths_.push_back(column.width.value_or(kWidestColumn));
      if (column.link_source) linked_columns_.push_back(i);
      if (column.formula && !formulas_) formulas_.emplace(book, sheet, request, data_.corner());
    }
    is_source_as_written_ = !formulas_ && columns_.size() == request.columns.size();
    if (request.has_totals()) totals_.emplace(book, sheet, request, data_.corner());
    if (request.chart) chart_.emplace(request);
    if (!request.subtotals.empty()) row_xml_.set_outline_level(request.subtotals.size());
  }

  WrittenRows write(ExportRows& rows) {
    aim(rows, data_.top);
    while (const Value* row = rows.next()) take(row, rows);
    end_runs(nullptr);
    if (request_.table && count_ == 0) add_blank_record();
    if (totals_) sink_.add_row(totals_->spell_totals(data_.bottom + 1));
    const WrittenRows written = describe_rows();
    sink_.end_rows(written);
    if (written.whole.top <= written.whole.bottom) edit_.cover(written.whole);
    finish_fits();
    std::string first_rows = request_.title ? title_xml(*request_.title) : "";
    if (request_.has_header) first_rows += header_xml();
    decorate();
    sink_.finish(first_rows);
    return written;
  }

 private:
  static constexpr std::uint64_t kMeasuredRows = 1000;

  [[nodiscard]] Area empty_data_area() const {
    const std::uint32_t top = header_row_ + (request_.has_header ? 1 : 0);
    const std::size_t right = corner_.column + columns_.size() - 1;
    if (right > kLastColumn) {
      fail(
          "sheet {}: {} columns from {} go past column XFD, the last of a sheet; select fewer, since "
          "split_by divides only rows",
          quote_text(sheet_.name), columns_.size(), to_text(corner_));
    }
    if (top - 1 > last_data_row_) fail_too_many_rows();
    return {top, corner_.column, top - 1, static_cast<std::uint32_t>(right)};
  }

  [[noreturn]] void fail_too_many_rows() const {
    fail(
        "sheet {}: the rows go past row 1,048,576, the last of a sheet; use `split_by` with a column that "
        "divides them into "
        "smaller groups",
        quote_text(sheet_.name));
  }

  std::uint32_t next_row() {
    if (data_.bottom == last_data_row_) fail_too_many_rows();
    return ++data_.bottom;
  }

  void aim(ExportRows& rows, std::uint32_t row) const {
    std::vector<std::uint32_t> places(request_.columns.size());
    for (std::uint32_t i = 0; i < columns_.size(); ++i) {
      if (!columns_[i].formula) places[columns_[i].source] = data_.left + i;
    }
    rows.aim_at(sheet_.name, row, places);
  }

  /// Returns whether there were any.
  bool end_runs(const Value* next_record) {
    const std::size_t count = request_.subtotals.empty() ? 0 : totals_->runs_ending_at(next_record);
    for (std::size_t i = 0; i < count; ++i) sink_.add_row(totals_->end_run(next_row()));
    return count > 0;
  }

  void take(const Value* source, ExportRows& rows) {
    const Value* record = source;
    if (!is_source_as_written_) {
      for (std::size_t i = 0; i < columns_.size() && !columns_[i].formula; ++i)
        values_[i] = source[columns_[i].source];
      if (formulas_) formulas_->calculate(values_, data_.bottom + 1);
      record = values_.data();
    }
    if (end_runs(record)) aim(rows, data_.bottom + 2);
    const std::uint32_t number = next_row();
    const std::span<const Value> values(record, columns_.size());
    records_.add(number);
    if (totals_) totals_->add(values, number);
    if (chart_) chart_->add(record);
    if (!request_.is_plain) measure(values);
    for (const std::size_t i : linked_columns_) {
      const bool is_linked =
          links_.add({number, data_.left + static_cast<std::uint32_t>(i)}, source[*columns_[i].link_source]);
      row_xml_.set_linked(i, is_linked && !request_.is_plain);
    }
    sink_.add_row(
        row_xml_.spell(number, record, formulas_ ? formulas_->spell(values, number, row_xml_) : ""));
    ++count_;
  }

  void measure(std::span<const Value> values) {
    for (std::size_t i = 0; count_ < kMeasuredRows && i < values.size(); ++i) fits_[i].add(values[i]);
    // From here on the widths are settled.
    for (std::size_t i = 0; count_ == kMeasuredRows && i < values.size(); ++i) {
      if (!columns_[i].width) widths_[i] = fits_[i].width();
    }
    unsigned height = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Value& value = values[i];
      if (value.kind == Kind::kText && widths_[i] > 0 && may_wrap(value.text(), widths_[i]))
        height = std::max(height, wrapped_height(value.text(), widths_[i]));
    }
    row_xml_.set_height(height);
  }

  /// A quick test, which allows for capitals only where the column was not fitted to the text.
  [[nodiscard]] bool may_wrap(std::string_view text, double width) const {
    const double length = static_cast<double>(text.size()) * (count_ < kMeasuredRows ? 1.4 : 1);
    return length + 2 > width || text.find('\n') != std::string_view::npos;
  }

  /// An Excel table has at least one row.
  void add_blank_record() {
    const std::uint32_t number = next_row();
    if (formulas_) formulas_->calculate(values_, number);
    if (totals_) totals_->add(values_, number);
    sink_.add_row(
        row_xml_.spell(number, values_.data(), formulas_ ? formulas_->spell(values_, number, row_xml_) : ""));
  }

  [[nodiscard]] WrittenRows describe_rows() const {
    WrittenRows written{request_.has_header ? header_row_ : 0,
                        data_,
                        totals_ ? data_.bottom + 1 : 0,
                        {corner_.row, data_.left, data_.bottom + (totals_ ? 1 : 0), data_.right}};
    for (std::size_t i = 0; formulas_ && i < columns_.size(); ++i)
      written.lacks_results = written.lacks_results || formulas_->is_left(i);
    return written;
  }

  void finish_fits() {
    // Such a value may first come in a row that was not measured, and would show as `####`.
    for (const auto& [column, value] : row_xml_.first_moments()) fits_[column].add(value);
    const std::vector<Value> totals = totals_ ? totals_->values() : std::vector<Value>(columns_.size());
    for (std::size_t i = 0; i < fits_.size(); ++i) {
      const bool is_left = formulas_ && formulas_->is_left(i);
      if (is_left) fits_[i].add(Value::of_integer(99'999'999));
      if (count_ > kMeasuredRows || is_left) fits_[i].expect_more();
      if (request_.has_header) fits_[i].add_header();
      fits_[i].add_total(totals[i]);
      if (totals_) fits_[i].add_total(Value::of_text(totals_->longest_label(i)));
    }
  }

  void decorate() {
    Node& root = edit_.root();
    std::vector<std::optional<double>> widths;
    for (std::size_t i = 0; i < columns_.size(); ++i)
      widths.push_back(columns_[i].width || request_.is_plain ? columns_[i].width : fits_[i].width());
    set_column_widths(root, widths, data_.left, sink_.shares_sheet());
    if (!request_.subtotals.empty()) {
      Node& format = root.ensure("sheetFormatPr", kWorksheetOrder);
      if (!format.find("defaultRowHeight")) format.set("defaultRowHeight", "15");
      format.set("outlineLevelRow", std::to_string(std::max<std::size_t>(
                                        request_.subtotals.size(), number_in(format, "outlineLevelRow"))));
    }
    if (!request_.is_plain) style_as_report(root);
    add_highlights(book_, root, request_, data_, records_);
    if (request_.table) add_table();
    if (formulas_ && formulas_->has_declined())
      book_.root().ensure("calcPr", kWorkbookOrder).set("fullCalcOnLoad", "1");
    const std::uint32_t last_column =
        std::max(data_.right, sink_.shares_sheet() ? edit_.facts().last_filled.column : 0);
    if (!chart_) return;
    add_chart(book_, sheet_, edit_, request_, *chart_, data_, records_, last_column);
    if (const std::vector<Area> charts = chart_areas(book_, edit_); sink_.shares_sheet() && !charts.empty())
      keep_chart_on_one_page(root, corner_.row, charts.back(),
                             std::max(data_.bottom + 1, edit_.facts().last_filled.row));
  }

  void style_as_report(Node& root) {
    if (!sink_.shares_sheet()) fit_to_page(root, data_.right, chart_.has_value());
    if (!request_.has_header) return;
    freeze_header(book_, root, header_row_);
    if (!request_.table)
      add_filter_buttons(book_, sheet_, root, {header_row_, data_.left, data_.bottom, data_.right});
    // An old sheet keeps its own choice of rows to repeat.
    if (!sink_.shares_sheet() && sheet_.is_new) repeat_header_on_pages(book_, sheet_, header_row_);
  }

  void add_table() {
    const std::vector<Value> totals = totals_ ? totals_->values() : std::vector<Value>();
    const auto label = std::ranges::find(totals, Kind::kText, &Value::kind);
    add_excel_table(book_, edit_, request_, data_,
                    label != totals.end() ? std::optional(static_cast<std::size_t>(label - totals.begin()))
                                          : std::nullopt);
  }

  std::string title_xml(std::string_view title) {
    const std::string digits = std::to_string(corner_.row);
    std::string xml =
        fmt::format(R"(<row r="{}"{}>)", digits, request_.is_plain ? "" : R"( ht="24" customHeight="1")");
    append_cell(xml, column_letters(data_.left), digits, Value::of_text(title),
                request_.is_plain ? 0 : report_title_style(book_.styles()), book_.date_system());
    return xml += "</row>";
  }

  std::string header_xml() {
    const std::string digits = std::to_string(header_row_);
    std::string xml;
    unsigned height = 0;
    std::map<std::pair<std::string_view, bool>, std::uint32_t> styles;
    for (std::uint32_t i = 0; i < fits_.size(); ++i) {
      const std::string& name = columns_[i].name;
      const bool wraps = fits_[i].cuts_header() || name.find('\n') != std::string::npos;
      if (wraps && !request_.is_plain)
        height = std::max(height, wrapped_height(name, fits_[i].width() / 1.1));
      const auto [style, is_new] = styles.try_emplace({fits_[i].alignment(), wraps});
      if (is_new && !request_.is_plain)
        style->second = report_header_style(book_.styles(), fits_[i].alignment(), wraps);
      append_cell(xml, column_letters(data_.left + i), digits, Value::of_text(name), style->second,
                  book_.date_system());
    }
    return fmt::format(R"(<row r="{}"{}>{}</row>)", digits,
                       height != 0 ? fmt::format(R"( ht="{}")", height) : "", xml);
  }

  WorkbookEdit& book_;
  const SheetEntry& sheet_;
  SheetEdit& edit_;
  const ExportRequest& request_;
  const std::vector<ExportRequest::Column>& columns_;
  ReportSink& sink_;
  Address corner_;
  std::uint32_t header_row_;
  std::uint32_t last_data_row_;
  /// The records and subtotals so far. Without any, its bottom is above its top.
  Area data_;
  std::uint64_t count_ = 0;
  RowXml row_xml_;
  SheetLinks links_;
  std::vector<std::size_t> linked_columns_;
  std::optional<FormulaColumns> formulas_;
  bool is_source_as_written_ = true;
  std::vector<Value> values_;
  std::optional<Totals> totals_;
  std::optional<ChartData> chart_;
  RecordRuns records_;
  std::vector<ColumnFit> fits_;
  /// The most that each column may get, until its width is settled.
  std::vector<double> widths_;
};

class WholeSheetSink final : public ReportSink {
 public:
  WholeSheetSink(SheetEdit& edit, std::function<void(const WrittenRows&)> after_rows)
      : edit_(edit), zip_(edit.begin_rows()), after_rows_(std::move(after_rows)) {}

  [[nodiscard]] bool shares_sheet() const override { return false; }
  void add_row(std::string_view xml) override {
    zip_.buffer() += xml;
    zip_.flush_if_full();
  }
  void end_rows(const WrittenRows& written) override {
    if (after_rows_) after_rows_(written);
  }
  void finish(std::string_view first_rows) override { edit_.finish(first_rows); }

 private:
  SheetEdit& edit_;
  ZipWriter& zip_;
  std::function<void(const WrittenRows&)> after_rows_;
};

}  // namespace

WrittenRows write_report(WorkbookEdit& book, const SheetEntry& sheet, SheetEdit& edit,
                         const ExportRequest& request, ExportRows& rows, Address corner, ReportSink& sink) {
  return ReportWriter(book, sheet, edit, request, corner, sink).write(rows);
}

WrittenRows write_whole_sheet(WorkbookEdit& book, const SheetEntry& sheet, SheetEdit& edit,
                              const ExportRequest& request, ExportRows& rows, Address corner,
                              std::function<void(const WrittenRows&)> after_rows) {
  WholeSheetSink sink(edit, std::move(after_rows));
  return write_report(book, sheet, edit, request, rows, corner, sink);
}

}  // namespace xlsx
