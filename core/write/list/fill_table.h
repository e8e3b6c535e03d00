#pragma once

#include <cstdint>

#include "core/write/follow/changes.h"
#include "core/write/list/fill_plan.h"

namespace xlsx {

/// An Excel table whose body is replaced or extended.
class TableFill {
 public:
  TableFill(const FillSite& site, ExcelTable table);

  [[nodiscard]] FillPlan plan();
  /// Makes the table's part say that its body now ends in the row `bottom`.
  SheetChange::Resize resize(std::uint32_t bottom);

 private:
  void take_columns(FillPlan& plan);
  /// Takes the model and the totals from the stored rows. Returns the body's last cell that was typed in.
  Address survey(FillPlan& plan) const;

  const FillSite& site_;
  ExcelTable table_;
  Node& root_;
  /// Some programs write a table with no row in it, whose body then ends above its top.
  Area body_;
};

}  // namespace xlsx
