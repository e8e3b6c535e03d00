#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "core/layout/body/sum_finder.h"
#include "core/layout/header/header.h"
#include "core/layout/rows/spare_row.h"
#include "core/words/vocabulary.h"

namespace xlsx {

/// Describes the rows below a header, each once and in order.
class RowDescriber {
 public:
  /// `totals_row` is that of the Excel table, or 0.
  RowDescriber(Grid& grid, const TableShape& shape, const RowQueue& first_rows, const Header& header,
               const std::vector<HeldRow>& header_rows, std::uint32_t totals_row);

  /// Every row must be given to this. It is true for most records at little cost, and false for all else.
  bool is_plainly_record(const Row& row) {
    const bool is_a_sum = sums_.may_gather(row);
    is_spare_ = !row.formulas.empty() && is_spare(row);
    if (is_a_sum || is_spare_ || row.cells.size() < usual_cells_ || 2 * row.cells.size() <= mostly_filled_ ||
        row.number == totals_row_)
      return false;
    const Value& first = row.cells[0].value;
    if (first.flags != 0 && !is_filled(row.cells[0])) return false;
    if (first.kind == Kind::kText && is_word_for_total(first.flags == 0 ? first.text() : trim(first.text())))
      return false;
    return shape_has_values_ ? has_plain_value(row) : !is_header_row(row);
  }
  /// For the row that is_plainly_record saw last. `below` is needed only as sums() says.
  OddRow judge(const Row& row, bool follows_gap, std::optional<RowsBelow> below);
  [[nodiscard]] const SumFinder& sums() const { return sums_; }

  /// Whether a row of two texts is a label if the second stands in this column.
  [[nodiscard]] bool takes_label_after_margin(std::uint32_t column) const {
    const TableShape::Column* stub = shape_.stub();
    return usual_cells_ > 1 && shape_has_values_ && stub != nullptr && stub->column == column;
  }

  /// How many columns the table has.
  [[nodiscard]] std::size_t width() const { return known_columns_.size(); }

 private:
  [[nodiscard]] bool has_plain_value(const Row& row) const;
  [[nodiscard]] bool is_header_row(const Row& row) const;
  [[nodiscard]] bool renames_values(const Row& row) const;
  bool is_spare(const Row& row);
  void describe_cells(const RowShape& cells, RowTraits& traits) const;
  [[nodiscard]] bool is_note(const Row& row, const RowShape& cells, const RowTraits& traits) const;
  [[nodiscard]] bool has_header_words(const Row& row, const RowShape& cells, const RowTraits& traits) const;

  const TableShape& shape_;
  const Header& header_;
  const std::vector<HeldRow>& header_rows_;
  std::uint32_t totals_row_;
  bool shape_has_values_;
  /// Whether a row of the header has a value too, so that a value does not rule it out.
  bool header_has_values_ = false;
  std::size_t usual_cells_ = 0;
  /// How many columns most records fill.
  std::size_t mostly_filled_ = 0;
  std::set<std::uint32_t> known_columns_;
  SumFinder sums_;
  bool is_spare_ = false;
  /// The integer that the last row with formulas started with, or 0.
  std::int64_t running_number_ = 0;
};

}  // namespace xlsx
