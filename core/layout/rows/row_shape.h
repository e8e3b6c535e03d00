#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "core/layout/rows/row_window.h"

namespace xlsx {

/// What a cell is to the rules that look for a header.
enum class Content : std::uint8_t { kLabel, kPlaceholder, kNumber, kYear, kMoment, kBoolean };

/// Text that reads as a number or a date is no label.
Content content_of(const Value& value);

/// The filled cells of a row, without their values.
struct RowShape {
  struct Spot {
    std::uint32_t column;
    Content content;
    /// The number of a year, also of one with a mark; else 0.
    int year;
    /// A mark for a missing value, or a figure with a flag such as `12.5 p`. Among values it is one of them.
    bool stands_for_value;

    [[nodiscard]] bool is_value() const {
      return content != Content::kLabel && content != Content::kPlaceholder;
    }
    [[nodiscard]] bool is_word() const { return content == Content::kLabel && !stands_for_value; }
  };

  std::uint32_t number = 0;
  std::vector<Spot> spots;
  std::size_t labels = 0;
  /// As in `Exported:`.
  bool starts_with_caption = false;
  /// As in `Q1, Q1, Q2, Q2`.
  bool repeats_labels = false;

  [[nodiscard]] std::size_t width() const { return spots.size(); }
  /// Labels, years and dates can name a column.
  [[nodiscard]] bool has_names_only() const;
  [[nodiscard]] bool has_values() const;
  [[nodiscard]] bool is_lone_label() const { return width() == 1 && !spots[0].is_value(); }
  [[nodiscard]] bool is_lone_year() const { return width() == 1 && spots[0].content == Content::kYear; }
  /// Whether it has several years that lie close together, as the names of columns do.
  [[nodiscard]] bool has_run_of_years() const;
  /// Null if that cell is not filled.
  [[nodiscard]] const Spot* find(std::uint32_t column) const;
};

RowShape shape_of(const Row& row);

/// The shapes of the rows that a window has not yet handed out, made as they are asked for.
class TopRows {
 public:
  /// What a column holds in some rows.
  struct Below {
    std::size_t labels = 0;
    std::size_t numbers = 0;
    std::size_t years = 0;
    std::size_t others = 0;

    [[nodiscard]] std::size_t values() const { return numbers + years + others; }
    [[nodiscard]] bool has_mostly_values() const { return values() > labels; }
  };

  explicit TopRows(RowWindow& rows) : rows_(rows) {}

  /// It must exist.
  const Row& row(std::size_t index) { return *rows_.peek(index); }
  /// Whether a blank row lies between a row, which is not the first, and the one before it.
  bool follows_gap(std::size_t index) { return at(index)->number > at(index - 1)->number + 1; }

  /// Null past the last row.
  const RowShape* at(std::size_t index);
  /// How many rows follow `index` before the next blank row, up to `most`. A gap just below it is passed.
  std::size_t block_length(std::size_t index, std::size_t most);
  /// In the `count` rows after `index`.
  Below below(std::size_t index, std::uint32_t column, std::size_t count);

 private:
  RowWindow& rows_;
  std::deque<RowShape> shapes_;
};

}  // namespace xlsx
