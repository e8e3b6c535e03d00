#include "core/write/list/block.h"

#include <algorithm>

#include "core/write/edit/cell_styles.h"
#include "core/write/list/list_columns.h"
#include "core/write/report/report_style.h"
#include "core/write/sheet/row_splice.h"
#include "core/write/sheet/sheet_objects.h"

namespace xlsx {
namespace {

class BlockWriter {
 public:
  BlockWriter(const FillSite& site, Address corner, Follower& follower)
      : site_(site),
        columns_(columns_by_position(site, corner)),
        block_{corner.row, corner.column, corner.row - 1, columns_.back()},
        splice_(site.book, site.sheet, site.edit, {}, follower.for_cells_of(site.sheet)),
        styles_(site.book.styles(), site.request.columns) {}

  void run(ExportRows& rows, Edits& edits) {
    rows.aim_at(site_.sheet.name, block_.top, columns_);
    while (const Value* values = rows.next()) {
      open_next_row();
      for (std::size_t i = 0; i < columns_.size(); ++i)
        splice_.put(columns_[i], values[i], styles_.style_for(i, values[i], splice_.style_at(columns_[i])));
    }
    if (has_replaced_ && block_.bottom < kLastRow) doubt_rows_below();
    for (const auto& [source, value] : styles_.lengthened()) {
      ColumnFit fit(site_.request.columns[source], site_.book.date_system());
      fit.add(value);
      widen_column(site_.edit.root(), columns_[source], fit.width());
    }
    splice_.finish();
    if (block_.bottom < block_.top) return;
    edits.protect_given(site_.book, site_.sheet, block_);
    refuse_hiding_merges(site_, block_.top, block_.bottom, columns_);
    keep_off(site_.book, site_.sheet, block_, pivot_obstacles(site_.book, site_.sheet));
    keep_off(site_.book, site_.sheet, block_, table_frames(site_.book, site_.sheet));
    keep_arrays_whole(site_.book, site_.sheet, block_, splice_.arrays());
    has_replaced_ ? edits.note_replaced(site_.sheet, block_) : edits.note_changed(site_.sheet, block_);
  }

 private:
  [[nodiscard]] const StoredCell* first_filled_cell() const {
    const std::span<const StoredCell> cells = splice_.stored_cells();
    const auto found = std::ranges::find_if(
        cells, [&](const StoredCell& cell) { return block_.has_column(cell.column) && cell.is_filled(); });
    return found != cells.end() ? &*found : nullptr;
  }

  void open_next_row() {
    if (block_.bottom == kLastRow)
      site_.refuse(fmt::format(
          "the rows go beyond row {}, where a sheet ends; split_by can spread them over new sheets",
          kLastRow));
    splice_.open(++block_.bottom);
    const StoredCell* filled = first_filled_cell();
    if (filled == nullptr) return;
    has_replaced_ = true;
    if (!site_.replaces())
      site_.refuse("this cell is not empty; set `if_exists` to replace to write over it",
                   {block_.bottom, filled->column});
  }

  void doubt_rows_below() {
    splice_.open(block_.bottom + 1);
    if (const StoredCell* filled = first_filled_cell()) {
      site_.warn(Action::kKept, {block_.bottom + 1, filled->column},
                 advised("the block replaced the cells above this one, and filled rows go on from here",
                         "; to replace a whole list, give its area or its header's first cell as `range`"));
    }
  }

  const FillSite& site_;
  std::vector<std::uint32_t> columns_;
  /// The rows so far.
  Area block_;
  RowSplice splice_;
  CellStyles styles_;
  bool has_replaced_ = false;
};

}  // namespace

void write_block(const FillSite& site, Address corner, ExportRows& rows, Follower& follower, Edits& edits) {
  BlockWriter(site, corner, follower).run(rows, edits);
}

void refuse_hiding_merges(const FillSite& site, std::uint32_t top, std::uint32_t bottom,
                          std::vector<std::uint32_t> columns) {
  std::ranges::sort(columns);
  for (const Area& merge : merges_of(site.edit)) {
    const std::uint32_t first = std::max(top, merge.top);
    const std::uint32_t last = std::min(bottom, merge.bottom);
    if (first > last) continue;
    const auto hidden = std::ranges::lower_bound(columns, last == merge.top ? merge.left + 1 : merge.left);
    if (hidden != columns.end() && *hidden <= merge.right)
      site.refuse("the export would write over the merged cells at " + to_text(merge), {first, *hidden});
  }
}

}  // namespace xlsx
