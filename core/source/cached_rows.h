#pragma once

#include <functional>
#include <memory>

#include "core/model/row_source.h"
#include "core/source/sheet_cache.h"

namespace xlsx {

using OpenRows = std::function<std::unique_ptr<RowSource>()>;

std::unique_ptr<RowSource> replay_rows(std::shared_ptr<const KeptSheet> kept, Resources& resources,
                                       const FormulaSpeller* speller);

/// The rows of the sheet at that position: from the cache if it has them, and otherwise those of
/// `open_stored`, which are kept if the cache wants them.
std::unique_ptr<RowSource> open_cached_rows(CachedFile& file, std::uint32_t sheet, Resources& resources,
                                            OpenRows open_stored, const FormulaSpeller* speller = nullptr);

}  // namespace xlsx
