#pragma once

#include <utility>

#include "core/layout/sheet_table.h"
#include "core/policy/policy.h"

namespace xlsx {

/// Chooses the cells of a column with `fill_down`, in one sheet. `policy` says which values are blank.
class FillDown {
 public:
  FillDown(const SheetTable& table, std::uint32_t column, Policy& policy)
      : table_(table), policy_(policy), column_(column) {}

  /// Must see each of the table's rows, in order.
  void note(const Row& row) {
    if (std::exchange(section_, table_.section_number()) != table_.section_number()) above_ = {};
    const SkippedLabels::Cells& skipped = table_.skipped_cells();
    if (const auto cells = skipped.find(column_); cells != skipped.end()) {
      for (const SkippedLabels::HeldCell& cell : cells->second) note(cell.value.get(), cell.style);
    }
    if (const Cell* cell = row.find(column_)) note(cell->value, cell->style);
  }
  /// The last cell with a value, up to the row that was noted last. Blank if there is none.
  [[nodiscard]] Cell above() const { return {above_.get(), style_, static_cast<std::uint16_t>(column_)}; }
  /// A formula without a saved result may well have a value of its own, so it is reported and not filled.
  [[nodiscard]] bool fills(const Cell* own) const {
    if (above_.get().is_blank()) return false;
    return own == nullptr || (own->value.is_blank() ? own->formula == 0 : policy_.is_blank(own->value));
  }

 private:
  void note(const Value& value, std::uint32_t style) {
    if (policy_.is_blank(value)) return;
    above_ = value;
    style_ = style;
  }

  const SheetTable& table_;
  Policy& policy_;
  std::uint32_t column_;
  std::uint32_t section_ = 0;
  OwnedValue above_;
  std::uint32_t style_ = 0;
};

}  // namespace xlsx
