#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/address.h"

namespace xlsx {

/// Finds which of many areas covers a cell, while moving down a sheet. Each step takes logarithmic
/// time, however large the areas are and however they overlap.
class AreaFinder {
 public:
  struct Entry {
    Area area;
    /// Its position among the areas as they were given.
    std::size_t index;
  };

  AreaFinder() = default;
  explicit AreaFinder(const std::vector<Area>& areas);

  /// `row` must not be above the row of the last call.
  void move_to(std::uint32_t row);

  /// The area that covers a cell of the current row, or null. Of several, it is the one that starts
  /// furthest right, then furthest down, and then the last one given.
  const Entry* find(std::uint32_t column);
  /// The first column from `column` on that is covered in the current row; past kLastColumn if there is none.
  [[nodiscard]] std::uint32_t next_covered_column(std::uint32_t column) const;
  /// The first row after the current one that an area crosses; past kLastTextRow if there is none.
  [[nodiscard]] std::uint32_t next_crossed_row() const;

 private:
  /// An area's first column and its place in by_top_. Of areas that overlap, the one with the greatest pair
  /// is found.
  using Rank = std::pair<std::uint32_t, std::uint32_t>;
  /// A node of a segment tree over the bands of columns. An area that has ended is dropped only when
  /// it is in the way.
  struct Node {
    /// A heap of the areas that span this node but not its parent.
    std::vector<Rank> areas;
    /// The last row that one of those reaches, and that one of this node or any below it reaches.
    std::uint32_t own_bottom = 0;
    std::uint32_t bottom = 0;
  };
  /// A node with its bands, from `first` up to `end`.
  struct Span {
    std::size_t node, first, end;

    [[nodiscard]] Span left() const { return {2 * node, first, (first + end) / 2}; }
    [[nodiscard]] Span right() const { return {2 * node + 1, (first + end) / 2, end}; }
  };

  [[nodiscard]] Span root() const { return {1, 0, edges_.size() - 1}; }
  [[nodiscard]] bool is_row_crossed() const { return next_ > 0 && nodes_[1].bottom >= row_; }
  void add(Span span, std::uint32_t place);
  [[nodiscard]] std::uint32_t first_covered(Span span, std::uint32_t column) const;

  std::vector<Entry> by_top_;
  std::size_t next_ = 0;
  /// The columns at which some area starts or has ended. A band lies between two of them.
  std::vector<std::uint32_t> edges_;
  std::vector<Node> nodes_;
  std::uint32_t row_ = 0;
};

}  // namespace xlsx
