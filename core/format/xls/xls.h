#pragma once

#include <memory>

#include "core/container/compound_file.h"
#include "core/model/workbook.h"

namespace xlsx {

/// `records` is the workbook's stream. `compound` holds the properties, and is null for a bare stream.
std::unique_ptr<Workbook> open_xls(WorkbookFile file, std::shared_ptr<const Input> records,
                                   std::unique_ptr<CompoundFile> compound, Resources& resources);

}  // namespace xlsx
