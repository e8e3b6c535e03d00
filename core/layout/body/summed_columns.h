#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/layout/rows/row_window.h"

namespace xlsx {

/// Which of `columns` add up those just before or just after them in `rows`, as a quarter adds up its months.
/// Both lists run from left to right.
std::vector<std::uint32_t> find_summed_columns(const RowQueue& rows, std::span<const std::uint32_t> columns);

}  // namespace xlsx
