#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "core/write/edit/workbook_edit.h"
#include "core/write/sheet/row_move.h"
#include "core/write/sheet/sheet_edit.h"

namespace xlsx {

/// Which cells an export has changed so far, for the step that makes results and caches current.
class Edits {
 public:
  /// By the index of their sheet.
  using Areas = std::map<std::uint32_t, std::vector<Area>>;

  /// Cells that were written or emptied, or whose formulas may now give something else.
  void note_changed(const SheetEntry& sheet, const Area& cells);
  /// Changed cells whose old values must not stay in the file.
  void note_replaced(const SheetEntry& sheet, const Area& cells);
  /// A cell of `values` or `marks`, which the rows might replace in turn.
  void note_given(const SheetEntry& sheet, Address cell) {
    given_[static_cast<std::uint32_t>(sheet.index)].push_back(Area::of_cell(cell));
  }
  /// It is an Error if rows are to replace such a cell, by its old address.
  void protect_given(const WorkbookEdit& book, const SheetEntry& sheet, const Area& replaced) const;
  /// Moves what was noted.
  void note_move(const SheetEntry& sheet, const RowMove& move);
  void note_rows(const SheetEntry& sheet, const RowFacts& facts);

  [[nodiscard]] const Areas& changed() const { return changed_; }
  [[nodiscard]] const Areas& replaced() const { return replaced_; }
  [[nodiscard]] bool has_formulas(std::uint32_t sheet) const { return with_formulas_.contains(sheet); }
  [[nodiscard]] bool has_any_formulas() const { return !with_formulas_.empty(); }
  [[nodiscard]] bool lacks_results() const { return lacks_results_; }

 private:
  Areas changed_;
  Areas replaced_;
  Areas given_;
  std::set<std::uint32_t> with_formulas_;
  bool lacks_results_ = false;
};

/// Whether one of `areas` has a cell of `area` in that sheet.
bool any_overlaps(const Edits::Areas& areas, std::uint32_t sheet, const Area& area);

inline std::uint32_t index_of(const SheetEntry& sheet) { return static_cast<std::uint32_t>(sheet.index); }

}  // namespace xlsx
