#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/layout/sheet_table.h"
#include "core/read/table/details.h"
#include "core/read/table/unpivot.h"

namespace xlsx {

/// Where one sheet has what a table's columns read.
struct BoundSheet {
  /// The sheet column that each of the table's columns reads; 0 if it reads none, or the sheet lacks it.
  std::vector<std::uint32_t> columns;
  /// For each of the table's columns, whether the sheet lacks its header, label or name.
  std::vector<bool> is_missing;
  std::unique_ptr<Details> details;
  /// Nothing without that option.
  std::optional<Unpivot> unpivot{};
};

/// Finds a table's columns in one sheet after another.
class ColumnBinder {
 public:
  /// `inherited` holds the settings of the table and below.
  ColumnBinder(const Definition& definition, const HeaderMatcher& matcher, Settings inherited);

  /// Columns that are lacking are reported as `missing_columns` says. `table` must have begun, unless it is a
  /// form. Two headers that match equally well are an Error. If the caller `may_skip` the file, columns
  /// that it must have are not logged, but are an Error too.
  BoundSheet bind(SheetTable& table, Reporter& reporter, bool may_skip = false);

 private:
  /// How to find one column, prepared once for all sheets: a folder can have thousands of files that each
  /// lack thousands of columns.
  struct Lookup {
    bool has_headers = false;
    /// The sheet columns whose letters are among the wanted headers. A column with a blank header is named by
    /// its letters.
    std::vector<std::uint32_t> lettered{};
    /// The problem to report for a sheet that lacks the column. It is made on first use.
    std::optional<Problem> if_missing{};
  };

  [[nodiscard]] std::vector<std::uint32_t> find_columns(const SheetTable& table) const;
  const Problem& missing_problem(std::size_t index);
  void require_columns(const std::vector<bool>& is_missing, const SheetTable& table);
  void report_lacking(const std::vector<bool>& is_missing, const SheetTable& table, Reporter& reporter);

  const Definition& definition_;
  const HeaderMatcher& matcher_;
  Settings inherited_;
  std::vector<Lookup> lookups_;
};

/// Warns of each record of delimited text that has values beyond the header, since its fields may have
/// shifted.
class LongRecords {
 public:
  LongRecords(const Definition& definition, const BoundSheet& bound, const SheetTable& table,
              Reporter& reporter);

  void check(const Row& row) {
    if (!row.cells.empty() && row.cells.back().column > last_column_) [[unlikely]]
      warn(row);
  }
  [[nodiscard]] bool watches(std::uint32_t column) const { return column > last_column_; }

 private:
  void warn(const Row& row);

  const SheetTable& table_;
  Reporter& reporter_;
  std::uint32_t last_column_ = kLastColumn;
};

/// Reports each sheet column that nothing reads, once, as `other_columns` says.
class ExtraColumns {
 public:
  /// Reports the unread columns that have a header, and those that hold the values of a merged one.
  ExtraColumns(const Definition& definition, const BoundSheet& bound, SheetTable& table, Reporter& reporter);

  [[nodiscard]] bool is_watching() const { return policy_ != OtherColumns::kIgnore; }
  [[nodiscard]] bool watches(std::uint32_t column) const { return is_watching() && !is_settled_[column]; }
  /// Reports the unread columns that have a value in this row.
  void check(const Row& row);

 private:
  void report(std::uint32_t row, std::uint32_t column, const std::string& what, const Value& value);

  OtherColumns policy_;
  const SheetTable& table_;
  Reporter& reporter_;
  /// For each sheet column, whether it is read or has already been reported.
  std::vector<bool> is_settled_;
};

}  // namespace xlsx
