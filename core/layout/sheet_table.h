#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/layout/body/body.h"
#include "core/layout/header/table_header.h"
#include "core/layout/known_body.h"
#include "core/layout/side_by_side.h"
#include "core/model/names.h"

namespace xlsx {

/// What a table asks of each sheet. It must outlive whatever is given it.
struct LayoutRequest {
  const Options& options;
  const HeaderMatcher& matcher;
  bool trims = true;
  /// The option `sections`, or true if a column reads the section.
  std::optional<bool> has_sections{};
  /// Whether the table reads other sheets too.
  bool is_one_of_many = false;
  /// As in SkippedLabels::Wanted; 0 if no column fills down.
  std::size_t values_to_fill = 0;
};

/// The table in one sheet: its header, and then its rows. Until begin() it logs nothing, so that
/// sheets can be compared.
class SheetTable {
 public:
  SheetTable(Workbook& workbook, const Sheet& sheet, const Target& range, const LayoutRequest& request);
  /// The table at the top of what is left of `grid`, up to the row `end_row`. Any table below it stays in the
  /// grid.
  SheetTable(Grid& grid, const LayoutRequest& request, std::uint32_t end_row);

  [[nodiscard]] Workbook& workbook() const { return grid_.workbook(); }
  [[nodiscard]] const Sheet& sheet() const { return grid_.sheet(); }
  [[nodiscard]] Place place() const { return place_of(workbook(), sheet()); }
  [[nodiscard]] bool is_empty() const { return is_empty_; }
  /// Only before begin().
  bool holds_a_table();
  [[nodiscard]] const Header& header() const { return header_.get(); }
  /// The cells that the table may take. The Excel table that bounds it is known after begin().
  [[nodiscard]] Area area() const { return table_ ? table_->area : grid_.area(); }
  /// Whether `hidden=skip` leaves this column out.
  [[nodiscard]] bool skips_column(std::uint32_t column) const;
  [[nodiscard]] const FormulaTracker& formulas() const { return grid_.formulas(); }

  /// Moves past the header, and logs the rows that are left out on the way. All that follows is for after
  /// this.
  void begin(Reporter& reporter);
  /// Whether any row follows the header.
  [[nodiscard]] bool has_rows() const { return has_rows_; }
  /// The last column that the header or the row after it fills.
  [[nodiscard]] std::uint32_t last_column() const { return last_column_; }
  /// What its first records are like.
  [[nodiscard]] const TableShape& shape() const { return body_->shape(); }
  /// As in Body.
  [[nodiscard]] const RowQueue& first_rows() const { return body_->first_rows(); }
  /// As in TableHeader.
  [[nodiscard]] const std::string& title() const { return header_.title(); }
  [[nodiscard]] std::uint32_t main_header_row() const { return header_.main_row(); }
  std::vector<HeaderLevel> header_levels();
  /// If the first records leave a named column empty, and fill one without a name that its merged label
  /// covers: that one. Else 0.
  std::uint32_t displaced_column(std::uint32_t named_column);

  /// As Body::next.
  const Row* next() {
    const Row* row = watches_rows_ ? next_watched() : body_->next();
    has_ended_ = row == nullptr;
    if (learned_ && row != nullptr && !learned_->add(*row)) learned_.reset();
    return row;
  }
  /// Null unless an earlier read has left the rows in the cache. It is used in place of next(), and nothing
  /// else here then tells of the current row.
  std::unique_ptr<KnownBody::Replay> replay(Reporter& reporter);
  /// As in Body.
  [[nodiscard]] const std::string& section() const { return body_->section(); }
  [[nodiscard]] std::uint32_t section_number() const { return body_->section_number(); }
  [[nodiscard]] const SkippedLabels::Cells& skipped_cells() const { return body_->skipped_cells(); }
  /// After the last row: verifies the sheet and the strings that it used.
  void finish(Reporter& reporter);
  [[nodiscard]] bool is_finished() const { return is_finished_; }

 private:
  std::uint32_t find_bounding_table();
  void skip_to_start_row();
  const Row* next_watched();
  void begin_learning(const Body::Setup& setup);

  const LayoutRequest& request_;
  std::optional<ExcelTable> table_;
  /// Null if the grid is shared with the tables below this one.
  std::unique_ptr<Grid> own_grid_;
  Grid& grid_;
  std::uint32_t end_row_ = kLastTextRow + 1;
  bool is_empty_;
  TableHeader header_;

  bool has_rows_ = false;
  std::uint32_t last_column_ = 0;

  std::optional<Notes> notes_;
  std::optional<Body> body_;
  /// Whether each row is looked at for values under merges, tables beside this one, or skipped rows above it.
  bool watches_rows_ = false;
  std::optional<SideBySide> side_by_side_;
  /// What the body has given so far, for as long as that may go into the cache.
  std::optional<KnownBody> learned_;
  bool has_ended_ = false;
  bool is_finished_ = false;
};

}  // namespace xlsx
