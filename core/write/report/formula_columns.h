#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/calc/calculator.h"
#include "core/write/edit/workbook_edit.h"
#include "core/write/report/row_xml.h"

namespace xlsx {

/// Calculates and spells the formulas of a report, a row at a time. One that looks outside its row is left
/// without a result, for the step that has the whole workbook.
class FormulaColumns {
 public:
  /// `first` is the first cell of the first record.
  FormulaColumns(WorkbookEdit& book, const SheetEntry& sheet, const ExportRequest& request, Address first);
  FormulaColumns(const FormulaColumns&) = delete;
  FormulaColumns& operator=(const FormulaColumns&) = delete;
  ~FormulaColumns();

  /// Puts the results after the other values of `row`. They last until the next call, and one that is not
  /// known is blank.
  void calculate(std::span<Value> row, std::uint32_t number);
  /// The `c` elements, valid until the next call.
  std::string_view spell(std::span<const Value> row, std::uint32_t number, RowXml& styles);
  /// Whether a column of the report is left to the later step.
  [[nodiscard]] bool is_left(std::size_t column) const;
  [[nodiscard]] bool has_declined() const;

 private:
  struct Column {
    std::size_t position;
    std::string letters;
    /// As XML, with the row's number between each two.
    std::vector<std::string> pieces{};
    /// For one that is left: its text in the first record.
    std::optional<std::string> first_text{};
    bool has_declined = false;
  };

  class OneRow;

  void add_column(std::size_t position);
  [[nodiscard]] Value result_of(const Column& column, const calc::Scalar& result,
                                std::span<const Value> row) const;

  WorkbookEdit& book_;
  const SheetEntry& sheet_;
  const ExportRequest& request_;
  Address first_;
  std::vector<Column> columns_;
  /// The report's columns are those of a workbook of one row, so that they behave as cells do.
  std::unique_ptr<OneRow> model_;
  std::optional<calc::Calculator> calculator_;
  std::vector<calc::Input> inputs_;
  std::string formula_;
  std::string cells_;
};

/// A formula of the report as it reads in the record that starts at `first`.
std::string formula_in_report(const ExportRequest& request, const RowFormula& formula, Address first);

}  // namespace xlsx
