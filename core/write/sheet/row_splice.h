#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/write/edit/stored_rows.h"
#include "core/write/edit/workbook_edit.h"
#include "core/write/sheet/row_move.h"
#include "core/write/sheet/shared_formulas.h"
#include "core/write/sheet/sheet_edit.h"

namespace xlsx {

/// The one pass that rewrites the rows of an old sheet. The caller opens rows from the top down and changes
/// their cells. All else is copied, with rows moved and formulas rewritten. Row numbers are those of the new
/// sheet.
class RowSplice {
 public:
  /// Gives the new text of a formula whose cell moves from `before` to `after`.
  using Follow = std::function<std::string(std::string_view formula, Address before, Address after)>;

  /// It takes only a move of whole rows.
  RowSplice(WorkbookEdit& book, const SheetEntry& sheet, SheetEdit& edit, const RowMove& move = {},
            Follow follow = {});

  /// Opening the open row again does nothing. The calls below, up to finish(), are about the open row.
  void open(std::uint32_t number);
  /// The first row after the open one that the sheet stores; beyond the sheet if there is none.
  std::uint32_t close_and_find_next();

  /// The `row` element, without its cells.
  Node& row() { return tag_; }
  [[nodiscard]] std::span<const StoredCell> stored_cells() const;
  /// Null if the old sheet does not store it.
  [[nodiscard]] const StoredCell* find(std::uint32_t column) const;
  /// The style that the old sheet shows there: that of the cell, the row or the column.
  [[nodiscard]] std::uint32_t style_at(std::uint32_t column) const;

  /// These replace any stored cell. A blank with the style that the place has anyway leaves no cell.
  void put(std::uint32_t column, const Value& value, std::uint32_t style);
  void put_xml(std::uint32_t column, std::string_view xml);
  void remove(std::uint32_t column) { put_xml(column, {}); }
  /// The stored cell, or an empty one with the style of its place, to be changed. It is not followed.
  Node& change(std::uint32_t column);

  /// Copies the rest, and finishes the sheet. If nothing in it has changed, it keeps its bytes.
  void finish();
  /// After finish(): what each array formula and data table of several cells filled in the old sheet.
  [[nodiscard]] const std::vector<Area>& arrays() const { return arrays_; }

 private:
  /// A cell of the open row. It is stored, or changed, or else new bytes in `new_cells_`.
  struct Placed {
    std::uint32_t column;
    const StoredCell* stored = nullptr;
    Node* changed = nullptr;
    std::size_t start = 0;
    std::size_t size = 0;
  };

  void advance();
  void drop_row(const StoredRow& row);
  void copy_rows_above(std::uint32_t end);
  void copy_row(const StoredRow& row);
  void close();
  void write_placed(const Placed& cell);
  void keep(const StoredCell& cell, bool is_renumbered);
  std::optional<Node> followed(const StoredCell& cell);
  std::optional<Node> followed_shared(const StoredCell& cell, SharedFormulas::Group& group);
  void cover(std::uint32_t column) { edit_.cover({number_, column, number_, column}); }
  [[nodiscard]] std::uint32_t background_at(std::uint32_t column) const;

  WorkbookEdit& book_;
  const SheetEntry& sheet_;
  SheetEdit& edit_;
  RowMove move_;
  Follow follow_;
  /// By column. It ends with the last column that has a style.
  std::vector<std::uint32_t> column_styles_;
  StoredRows stored_;
  SharedFormulas shared_;
  ZipWriter& zip_;
  /// The next stored row that stays.
  const StoredRow* next_ = nullptr;
  std::uint32_t last_stored_ = 0;
  std::uint32_t disordered_row_ = 0;

  bool is_open_ = false;
  std::uint32_t number_ = 0;
  std::string digits_;
  /// Null if the open row is not stored.
  const StoredRow* old_ = nullptr;
  Node tag_;
  std::vector<Placed> placed_;
  std::string new_cells_;
  std::list<Node> changed_cells_;

  bool has_changed_ = false;
  bool needs_order_;
  std::vector<Area> arrays_;
};

}  // namespace xlsx
