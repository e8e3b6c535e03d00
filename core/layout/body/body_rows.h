#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/definition/options.h"
#include "core/intl/unicode.h"
#include "core/layout/body/skipped_labels.h"
#include "core/layout/rows/grid.h"
#include "core/layout/rows/notes.h"
#include "core/layout/rows/row_shape.h"

namespace xlsx {

/// The rows below a header, less those that the options or the bounds of an Excel table leave out.
class BodyRows final : public RowWindow {
 public:
  struct Bounds {
    /// The last row above the data, or 0.
    std::uint32_t row_above = 0;
    /// The Excel table that was found to bound the range.
    std::optional<ExcelTable> table{};
    /// The rows from here on stay in the grid.
    std::uint32_t end_row = kLastTextRow + 1;
  };

  /// The grid must have handed out the header. `skipped` is given the rows that are skipped, and may be null.
  BodyRows(Grid& grid, const Options& options, Bounds bounds, Notes& notes, SkippedLabels* skipped);

  [[nodiscard]] const std::optional<ExcelTable>& table() const { return bounds_.table; }
  /// Whether a blank row lies just above a row that was read.
  [[nodiscard]] bool follows_gap(std::uint32_t row) const {
    return row < after_gaps_.size() && after_gaps_[row];
  }
  /// For a row above the last one read, and that was not given: whether it is blank, and not left out.
  [[nodiscard]] bool is_blank_row(std::uint32_t number) const;
  /// Counts a row as left out, so that it does not pass for a blank one.
  void mark_left_out(std::uint32_t number);
  /// Reads the rows beyond those that are ahead, only to count them.
  void count_rest();
  /// After that: how many filled rows there are from the one at `index` on, with those that an option skips.
  [[nodiscard]] std::uint64_t count_from(std::size_t index) const;
  /// Puts the rows that are ahead, from the one at `index` on, back into the grid.
  void return_to_grid(std::size_t index);

 private:
  const Row* read() override;
  const Row* read_within_bounds();
  const Row* within_table(const Row& row);
  [[nodiscard]] bool matches_skip_rows(const Row& row) const;

  Grid& grid_;
  const Options& options_;
  Bounds bounds_;
  Notes& notes_;
  SkippedLabels* skipped_;
  std::optional<Wildcard> stop_at_;
  std::vector<Wildcard> skip_rows_;
  /// Whether no option or bound can leave out a row.
  bool takes_every_row_;
  /// The rows that a count in `footer` holds back.
  RowQueue last_rows_;
  std::vector<bool> after_gaps_;
  std::vector<bool> left_out_;
  std::uint32_t last_read_;
  std::uint32_t last_kept_ = 0;
  std::uint64_t rest_count_ = 0;
  bool has_read_data_ = false;
  bool has_noted_cells_beside_ = false;
  bool is_at_end_ = false;
  Row clipped_;
  /// The last row of the Excel table, with the number of the last row that goes on like it.
  std::optional<RowShape> last_in_table_;
};

}  // namespace xlsx
