#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/layout/sheet_table.h"
#include "core/model/comments.h"
#include "core/model/shown.h"
#include "core/read/cells/look_reader.h"
#include "core/read/table/cell_finder.h"

namespace xlsx {

/// The only families that a detail of that kind reaches under `datastage`. Nothing for what a cell holds.
std::optional<FamilySet> datastage_targets(const ColumnSource& source, Kind kind);

/// Reads all that a column can take from one sheet besides the values of its rows. Each part of the
/// workbook is read when it is first needed.
class Details {
 public:
  Details(SheetTable& table, Reporter& reporter)
      : table_(table), reporter_(reporter), finder_(table.workbook(), table.sheet()) {}

  /// What a column's source gives. The column's type, if it has one, shapes the value. `row` and
  /// `sheet_column`, the column that it is bound to, matter only if the source is not constant. Rows must
  /// come in order.
  OwnedValue read(const Column& column, const Row& row = {}, std::uint32_t sheet_column = 0);

  /// Where the cell is that a source of one fixed cell reads. Nothing if the sheet lacks its label or name.
  std::optional<CellFinder::Found> locate(const Column& column) { return finder_.find(column); }

 private:
  OwnedValue fixed_cell(const Column& column);
  OwnedValue property(const Column& column);
  OwnedValue of_formula(const Row& row, std::uint32_t sheet_column);
  OwnedValue of_comment(const Column& column, Address address);
  OwnedValue of_link(const Column& column, const Row& row, std::uint32_t sheet_column);
  OwnedValue shown(const Row& row, std::uint32_t sheet_column);
  OwnedValue of_look(Origin part, Address address);
  const SheetOutline& outline();

  SheetTable& table_;
  Reporter& reporter_;
  CellFinder finder_;
  std::shared_ptr<const SheetOutline> outline_;
  std::optional<Comments> comments_;
  std::optional<LinkTracker> links_;
  std::optional<CellShower> shower_;
  std::optional<LookReader> looks_;
  std::optional<std::vector<Property>> builtin_properties_;
  std::optional<std::vector<Property>> custom_properties_;
};

}  // namespace xlsx
