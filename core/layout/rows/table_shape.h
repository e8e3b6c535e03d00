#pragma once

#include <cstdint>
#include <vector>

#include "core/layout/rows/row_shape.h"

namespace xlsx {

/// What the records of a table are like, judged by a sample of them.
class TableShape {
 public:
  struct Column {
    std::uint32_t column = 0;
    std::size_t filled = 0;
    std::size_t values = 0;
    std::size_t words = 0;
    /// Of the values.
    std::size_t numbers = 0;
    std::size_t years = 0;

    void add(const RowShape::Spot& spot);
    [[nodiscard]] bool holds_values() const { return values > words; }
  };

  /// The rows of a sample that count.
  enum class Sample : bool {
    kRowsWithValues,  ///< for where rows of the header may still come first
    kRecords,         ///< all but totals and, where most rows have values, lone labels
  };

  TableShape() = default;
  /// From the rows at `first` and below, up to where another table seems to start.
  TableShape(TopRows& rows, std::size_t first, Sample sample);

  /// Those that some sampled row fills, from left to right.
  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  /// Null if no sampled row fills it.
  [[nodiscard]] const Column* find(std::uint32_t column) const;
  [[nodiscard]] bool holds_values(std::uint32_t column) const {
    return find(column) != nullptr && find(column)->holds_values();
  }
  [[nodiscard]] bool has_values() const;
  [[nodiscard]] bool is_always_filled(const Column& column) const { return column.filled == row_count_; }
  [[nodiscard]] bool is_mostly_filled(const Column& column) const { return 2 * column.filled > row_count_; }
  /// The first column that most rows fill, where their labels usually are. Null if there is none.
  [[nodiscard]] const Column* stub() const;
  /// Whether the records themselves start with sentences, so that a sentence is no sign of a note.
  [[nodiscard]] bool has_wordy_records() const { return 2 * wordy_count_ > row_count_; }

  /// Whether a cell names its column rather than being one of its values: a word over values, or a year or
  /// date over other numbers.
  [[nodiscard]] bool is_name(const RowShape::Spot& spot, bool is_among_years) const;

 private:
  std::vector<Column> columns_;
  std::size_t row_count_ = 0;
  std::size_t wordy_count_ = 0;
};

}  // namespace xlsx
