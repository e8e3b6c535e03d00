#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "core/write/edit/cell_styles.h"
#include "core/write/edit/workbook_edit.h"

namespace xlsx {

/// What Excel's SUBTOTAL gives for the values of one column.
class ColumnTotal {
 public:
  void add(const Value& value, DateSystem system);
  /// A formula's result that is not known.
  void add_unknown() { is_unknown_ = true; }
  void add(const ColumnTotal& part);
  /// Blank if it is not known.
  [[nodiscard]] Value result(const ExportRequest::Column& column, DateSystem system) const;

  [[nodiscard]] bool is_mostly_text() const { return others_ > terms_; }
  /// How many of the texts spell a number.
  [[nodiscard]] std::uint64_t numerals() const { return numerals_; }

 private:
  void add_to_sum(double term);

  double sum_ = 0;
  /// What rounding has taken from the sum so far.
  double lost_ = 0;
  double least_ = 0;
  double greatest_ = 0;
  KindSet kinds_;
  std::uint64_t filled_ = 0;
  std::uint64_t terms_ = 0;
  std::uint64_t others_ = 0;
  std::uint64_t numerals_ = 0;
  /// The first.
  std::string error_;
  bool is_unknown_ = false;
};

/// The rows of subtotals and of totals of a report. It takes the records as they are written.
class Totals {
 public:
  /// `first` is the first cell of the first record.
  Totals(WorkbookEdit& book, const SheetEntry& sheet, const ExportRequest& request, Address first);

  /// How many runs end before this record, or after the last for a null one.
  [[nodiscard]] std::size_t runs_ending_at(const Value* record) const;
  /// The `row` element of the subtotal of the innermost run that is open.
  std::string end_run(std::uint32_t number);
  /// It is an Error if a value of the record comes back after its run.
  void add(std::span<const Value> record, std::uint32_t number);
  /// After the last run. It is an Error if a column has mostly text, and a warning if some spells a number.
  std::string spell_totals(std::uint32_t number);

  /// A value for each column: the totals so far, and the label.
  [[nodiscard]] std::vector<Value> values() const;
  /// The longest label of a subtotal in that column.
  [[nodiscard]] std::string_view longest_label(std::size_t column) const;

 private:
  /// The whole report, or the open run of one column of `subtotals`.
  struct Level {
    std::vector<ColumnTotal> totals;
    std::uint32_t top = 0;
    OwnedValue key{};
    /// The keys of its runs within the open run of the level above.
    std::unordered_set<std::string> seen{};
    std::string longest_label{};
  };

  void begin_run(std::size_t depth, const Value& key, std::uint32_t number);
  [[nodiscard]] std::vector<Value> values_of(const Level& level) const;
  [[nodiscard]] std::string formula_of(std::size_t column, std::uint32_t top, std::uint32_t bottom) const;
  std::string spell(const std::vector<Value>& row, std::uint32_t top, std::uint32_t number,
                    std::size_t depth);

  WorkbookEdit& book_;
  const SheetEntry& sheet_;
  const ExportRequest& request_;
  Address first_;
  /// The columns that have a total.
  std::vector<std::size_t> columns_;
  std::vector<Level> levels_;
  /// How many levels have an open run, apart from the first.
  std::size_t open_runs_ = 0;
  /// A count is a plain number, whatever it counts.
  std::vector<ExportRequest::Column> shown_columns_;
  CellStyles styles_;
  std::optional<std::uint32_t> subtotal_style_;
  Reservation memory_;
};

/// `sum`, `average` and so on, as a key and an Excel table spell it.
std::string_view name_of(ExportRequest::Total total);

}  // namespace xlsx
