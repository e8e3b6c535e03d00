#pragma once

#include <memory>

#include "core/container/package.h"
#include "core/model/workbook.h"

namespace xlsx {

/// Whether it is an OpenDocument file of any kind. open_ods refuses those that are no spreadsheet.
bool is_open_document(Package& package);
/// `input` is what the package was opened from.
std::unique_ptr<Workbook> open_ods(WorkbookFile file, std::unique_ptr<Package> package,
                                   const std::shared_ptr<const Input>& input);

}  // namespace xlsx
