#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/address.h"

namespace xlsx {

/// Finds which of many areas covers a cell, while moving down a sheet. An area costs the same
/// whatever its size.
class AreaSweep {
 public:
  struct Entry {
    Area area;
    /// Its position among the areas as they were given.
    std::size_t index;
  };

  AreaSweep() = default;
  explicit AreaSweep(const std::vector<Area>& areas);

  /// `row` must not be less than before.
  void move_to(std::uint32_t row) {
    if (row >= next_change_) update(row);
  }

  /// The areas that cross the current row, from left to right.
  [[nodiscard]] const std::vector<Entry>& crossing() const { return crossing_; }
  /// The one that covers a cell of the current row; of several, the one that starts furthest right.
  [[nodiscard]] const Entry* find(std::uint32_t column) const;
  /// The first row after `row`, the current one, that an area crosses; past kLastRow if there is none.
  [[nodiscard]] std::uint32_t next_crossed_row(std::uint32_t row) const;

 private:
  void update(std::uint32_t row);

  std::vector<Entry> by_top_;
  std::size_t next_ = 0;
  std::vector<Entry> crossing_;
  /// For each crossing area, how far right it or any before it reaches.
  std::vector<std::uint32_t> reach_;
  std::uint32_t lowest_bottom_ = 0;
  std::uint32_t next_change_ = 0;
};

}  // namespace xlsx
