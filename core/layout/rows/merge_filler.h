#pragma once

#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/model/area_sweep.h"
#include "core/model/workbook.h"

namespace xlsx {

/// Gives a sheet's rows with each merged area filled with the value of its first cell, flagged kCopied.
class MergeFiller {
 public:
  /// Only cells within `area` are filled.
  MergeFiller(RowSource& reader, const std::vector<Area>& merges, const Area& area, Resources& resources);

  /// As RowSource::next.
  const Row* next();

  /// A value that lay hidden under a merge, and was replaced by the one that is shown.
  struct Covered {
    Address address;
    OwnedValue value;
  };
  /// Those that were met since the last call.
  std::vector<Covered> take_covered() {
    memory_.clear();
    return std::exchange(covered_, {});
  }

 private:
  struct Anchor {
    OwnedValue value;
    std::uint32_t style;
    std::uint32_t bottom;
  };

  void note_anchors(const Row& row);
  const Row* fill(const Row& row);
  void cover(Cell& own, const Cell& copy);

  RowSource& reader_;
  AreaSweep merges_;
  Area area_;
  Resources& resources_;
  /// The first cells of the merges that are open, by their position among the merges.
  std::unordered_map<std::size_t, Anchor> anchors_;
  std::uint32_t lowest_bottom_ = 0;
  const Row* waiting_ = nullptr;
  bool is_at_end_ = false;
  std::vector<Cell> cells_;
  Row row_;
  std::vector<Covered> covered_;
  Reservation memory_;
};

}  // namespace xlsx
