#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/write/edit/request.h"
#include "core/write/edit/workbook_edit.h"

namespace xlsx {

/// Adds up the columns of `totals` as Excel's SUBTOTAL will, and spells the row that shows them.
class TotalsRow {
 public:
  TotalsRow(const ExportRequest& request, DateSystem system);

  void add(const Value* row);
  /// A value for each column: the sums so far, and the label.
  [[nodiscard]] std::vector<Value> values() const;
  /// A sum passes over text and booleans. It is an Error if they are most of a column, and a warning if any
  /// of them spells a number. `sheet` has the file and the sheet.
  void check(Reporter& reporter, const Place& sheet, const Area& data) const;
  /// The `row` element that follows `data`, whose bottom is above its top if there are no rows.
  [[nodiscard]] std::string spell(StyleBook& styles, const Area& data, SheetEdit& edit) const;

 private:
  struct Sum {
    std::size_t column;
    double number = 0;
    /// What rounding has taken from `number` so far.
    double lost = 0;
    bool has_clock_values = false;
    std::uint64_t terms = 0;
    /// The values that are no terms, and those of them that spell a number.
    std::uint64_t others = 0;
    std::uint64_t numerals = 0;
  };

  [[nodiscard]] Value value_of(const Sum& sum) const;

  const ExportRequest& request_;
  DateSystem system_;
  std::vector<Sum> sums_;
};

}  // namespace xlsx
