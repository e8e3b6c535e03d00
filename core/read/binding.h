#pragma once

#include <cstdint>
#include <vector>

#include "core/layout/sheet_table.h"

namespace xlsx {

/// The sheet column that each of a table's columns reads in one sheet; 0 if it reads none, or the
/// sheet lacks it. `table` must have begun. Two headers that match equally well are an Error.
std::vector<std::uint32_t> bind_columns(const Definition& definition, const HeaderMatcher& matcher,
                                        const SheetTable& table);

/// Reports the columns that the sheet lacks, as `missing_columns` says. `lower` holds the settings
/// of the table and below.
void report_missing_columns(const Definition& definition, const std::vector<std::uint32_t>& bound,
                            const SheetTable& table, const Settings& lower, Reporter& reporter);

/// Reports each sheet column that nothing reads, once, as `other_columns` says.
class ExtraColumns {
 public:
  /// Reports those that have a header.
  ExtraColumns(const Definition& definition, const std::vector<std::uint32_t>& bound, const SheetTable& table,
               Reporter& reporter);

  [[nodiscard]] bool is_watching() const { return policy_ != OtherColumns::kIgnore; }
  /// Reports those that have a value in this row.
  void check(const Row& row);

 private:
  void report(std::uint32_t row, std::uint32_t column, const std::string& what, const Value& value);

  OtherColumns policy_;
  const SheetTable& table_;
  Reporter& reporter_;
  /// By column number.
  std::vector<bool> is_settled_;
};

}  // namespace xlsx
