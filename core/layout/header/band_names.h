#pragma once

#include <map>
#include <vector>

#include "core/layout/header/header_band.h"

namespace xlsx {

/// The labels of one row of a header, each in every column that it reaches.
using HeaderLevel = std::map<std::uint32_t, OwnedValue>;

/// One level for each of `rows`, which are in order. A label reaches over its merge or, in any row but the
/// last, over the blanks to its right, as far as `last_column` and the labels above it allow.
std::vector<HeaderLevel> spread_labels(Grid& grid, const std::vector<const Row*>& rows,
                                       std::uint32_t last_column);

/// Each column's name takes as many rows, from the bottom up, as it needs to be its own.
Header name_band(Grid& grid, const HeaderBand& band, LabelMarks marks);

}  // namespace xlsx
