#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/layout/rows/merge_filler.h"
#include "core/layout/rows/row_window.h"
#include "core/model/cell_details.h"
#include "core/model/workbook.h"

namespace xlsx {

/// The rows of a sheet that are not blank within an area.
class Grid final : public RowWindow {
 public:
  /// Unless it `trims`, a cell of spaces keeps its row from being blank.
  Grid(Workbook& workbook, const Sheet& sheet, const Area& area, bool fills_merged, bool trims);
  /// Over rows that were read from the sheet of `whole` before.
  Grid(Grid& whole, std::unique_ptr<RowSource> rows, const Area& area);

  /// Reads what is left of the sheet, so that damage anywhere in it is an error.
  void finish() { reader_->skip_rest(); }

  [[nodiscard]] Workbook& workbook() const { return workbook_; }
  [[nodiscard]] const Sheet& sheet() const { return sheet_; }
  [[nodiscard]] const Area& area() const { return area_; }
  /// These know only of the rows that were read.
  [[nodiscard]] bool is_row_hidden(std::uint32_t row) const {
    return row < hidden_rows_.size() && hidden_rows_[row];
  }
  [[nodiscard]] const FormulaTracker& formulas() const { return formulas_; }
  [[nodiscard]] const RowSource& reader() const { return *reader_; }
  /// Null unless it fills merged areas.
  MergeFiller* filler() { return filler_ ? &*filler_ : nullptr; }
  /// The first call reads the whole sheet.
  const std::vector<Area>& merges();

 private:
  const Row* read() override;
  [[nodiscard]] bool is_blank(const Row& row) const;

  Workbook& workbook_;
  const Sheet& sheet_;
  Grid* whole_ = nullptr;
  Area area_;
  bool is_whole_width_;
  bool trims_;
  bool is_past_area_ = false;
  std::unique_ptr<RowSource> reader_;
  std::shared_ptr<const SheetOutline> outline_with_merges_;
  std::optional<MergeFiller> filler_;
  FormulaTracker formulas_;
  std::vector<bool> hidden_rows_;
  Row clipped_;
};

}  // namespace xlsx
