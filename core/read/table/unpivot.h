#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/layout/sheet_table.h"

namespace xlsx {

/// The columns of one sheet whose cells each become a row, and their labels.
class Unpivot {
 public:
  /// `table` must have begun. `bound` holds the sheet column of each of the definition's columns.
  Unpivot(const Definition& definition, const std::vector<std::uint32_t>& bound, SheetTable& table,
          Reporter& reporter);

  [[nodiscard]] bool takes(std::uint32_t column) const { return uses_[column] == Use::kTaken; }
  /// Whether it takes the column, or has logged that it leaves it out.
  [[nodiscard]] bool accounts_for(std::uint32_t column) const { return uses_[column] != Use::kNone; }
  /// Under `others`, gives up a column because another of the table's columns reads it.
  void release(std::uint32_t column);

  /// How many rows of labels the header has.
  [[nodiscard]] std::size_t level_count() const { return levels_.size(); }
  /// What a source other than `unpivot(value)` gives for the cells of a column.
  [[nodiscard]] OwnedValue label(const ColumnSource& source, std::uint32_t column) const;
  /// The row that such a label stands in; 0 if there is no header.
  [[nodiscard]] std::uint32_t label_row(const ColumnSource& source) const;

  /// Lines up the cells of `row` that it takes and that `makes_a_row`. The row must last until they are
  /// given.
  void begin_row(const Row& row, const auto& makes_a_row) {
    waiting_.clear();
    given_ = 0;
    for (const Cell& cell : row.cells) {
      if (takes(cell.column) && makes_a_row(cell)) waiting_.push_back(&cell);
    }
  }
  [[nodiscard]] bool has_cell() const { return given_ < waiting_.size(); }
  const Cell& next_cell() { return *waiting_[given_++]; }

 private:
  enum class Use : std::uint8_t { kNone, kTaken, kLeftOut };

  [[nodiscard]] std::uint32_t last_leading_column() const;
  [[nodiscard]] OwnedValue label_at(std::size_t level, std::uint32_t column) const;
  [[nodiscard]] OwnedValue name_of(std::uint32_t column) const;
  void leave_out_totals(Reporter& reporter);
  void doubt_totals(const std::vector<std::uint32_t>& by_header, Reporter& reporter) const;
  void report(Reporter& reporter, std::uint32_t column, Code code, Message message) const;

  const SheetTable& table_;
  bool takes_others_;
  LabelMarks marks_;
  std::vector<HeaderLevel> levels_;
  /// By sheet column.
  std::vector<Use> uses_;
  std::vector<const Cell*> waiting_;
  std::size_t given_ = 0;
};

}  // namespace xlsx
