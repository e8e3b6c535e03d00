#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "core/base/progress.h"
#include "core/model/row_source.h"

namespace xlsx {

/// The same rows, which `progress` counts.
std::unique_ptr<RowSource> count_rows_in(Progress& progress, std::unique_ptr<RowSource> rows);

/// The rows up to the `count`th that holds something. It never reads the rest, even when asked to skip it.
/// If there is more, `on_cut` gets the number of the last filled row that was given.
std::unique_ptr<RowSource> top_of(std::unique_ptr<RowSource> rows, std::uint32_t count,
                                  std::function<void(std::uint32_t)> on_cut);

}  // namespace xlsx
