#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "core/layout/grid.h"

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
    /// A kYear's number.
    int year;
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
  /// Null if that cell is not filled.
  [[nodiscard]] const Spot* find(std::uint32_t column) const;
};

/// The shapes of the rows at the top of a grid, made as they are asked for.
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

  explicit TopRows(Grid& grid) : grid_(grid) {}

  /// Null past the last row.
  const RowShape* at(std::size_t index);
  /// How many rows follow `index` before the next blank row, up to `most`. A gap just below it is passed.
  std::size_t block_length(std::size_t index, std::size_t most);
  /// In the `count` rows after `index`.
  Below below(std::size_t index, std::uint32_t column, std::size_t count);

 private:
  Grid& grid_;
  std::deque<RowShape> shapes_;
};

}  // namespace xlsx
