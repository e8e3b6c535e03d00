#pragma once

#include <vector>

#include "core/write/current/current_cells.h"

// The values that a pivot cache has copied from its source, besides its records.
namespace xlsx {

/// The roots of a cache's definition, and of the parts that refer to its items by their numbers.
struct PivotParts {
  Node& cache;
  std::vector<Node*> pivots;
  /// Slicers and timelines.
  std::vector<Node*> slicers;
};

/// Removes the items that no cell of `sources` has any longer, with all that refers to them, and the rows and
/// columns that the pivot tables showed.
void drop_absent_items(const PivotParts& parts, const std::vector<calc::Range>& sources, CurrentCells& cells,
                       DateSystem system);

/// Removes the least and greatest values of the fields, or rounds them off where groups need them.
void hide_bounds(const PivotParts& parts);

}  // namespace xlsx
