#pragma once

#include <cstdint>
#include <optional>

#include "core/write/edit/row_groups.h"
#include "core/write/list/fill_plan.h"

namespace xlsx {

/// Reads all the rows before any is written, because the formulas above a block follow its new size too.
class CountedRows {
 public:
  CountedRows(const FillSite& site, const FillPlan& plan, ExportRows& source);

  /// With any header and blank rows, but no totals row. It ends above its top if it has no rows.
  [[nodiscard]] const Area& block() const { return block_; }
  ExportRows& rows() { return *held_; }

 private:
  std::optional<RowGroups> held_;
  Area block_;
};

}  // namespace xlsx
