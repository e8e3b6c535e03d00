#pragma once

#include <cstddef>
#include <optional>

#include "core/layout/body.h"
#include "core/layout/header_matcher.h"

namespace xlsx {

/// What a table asks of each sheet. It must outlive whatever is given it.
struct LayoutRequest {
  const Options& options;
  const HeaderMatcher& matcher;
  bool trims = true;
};

/// The table in one sheet: its header, and then its rows. Until begin() it logs nothing, so that
/// sheets can be compared.
class SheetTable {
 public:
  SheetTable(Workbook& workbook, const Sheet& sheet, const Target& range, const LayoutRequest& request);

  [[nodiscard]] Workbook& workbook() const { return workbook_; }
  [[nodiscard]] const Sheet& sheet() const { return sheet_; }
  [[nodiscard]] Place place() const { return place_of(workbook_, sheet_); }
  [[nodiscard]] bool is_empty() const { return is_empty_; }
  /// Only before begin().
  bool holds_a_table();

  [[nodiscard]] const Header& header() const { return header_; }
  /// The cells that the table may take. The Excel table that bounds it is known after begin().
  [[nodiscard]] Area area() const { return table_ ? table_->area : grid_.area(); }
  /// The last column that the header or the row after it fills.
  [[nodiscard]] std::uint32_t last_column() const { return last_column_; }
  /// Whether `hidden=skip` leaves this column out.
  [[nodiscard]] bool skips_column(std::uint32_t column) const;
  [[nodiscard]] const FormulaTracker& formulas() const { return grid_.formulas(); }

  /// Moves past the header, and logs the rows that are left out on the way.
  void begin(Reporter& reporter);
  /// After begin(): whether any row follows the header.
  [[nodiscard]] bool has_rows() const { return has_rows_; }
  /// As Body::next.
  const Row* next() { return body_->next(); }
  /// After the last row: verifies the sheet and the strings that it used.
  void finish(Reporter& reporter);

 private:
  void find_header();
  void take_header_rows(std::uint32_t first_row, std::uint32_t last_row);
  [[nodiscard]] std::optional<ExcelTable> only_excel_table() const;
  std::uint32_t find_bounding_table();
  void pass_header(const Notes& notes);

  Workbook& workbook_;
  const Sheet& sheet_;
  const LayoutRequest& request_;
  std::optional<ExcelTable> table_;
  Grid grid_;
  bool is_empty_ = false;
  bool has_rows_ = false;
  Header header_;
  /// The header's position among the top rows, if it was found and not told.
  std::optional<std::size_t> found_index_;
  std::uint32_t last_column_ = 0;
  std::optional<Body> body_;
};

}  // namespace xlsx
