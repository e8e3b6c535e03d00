#pragma once

#include <string>

#include "core/write/edit/workbook_edit.h"

namespace xlsx {

/// Gives a new workbook its properties. They hold no time, so that the same input gives the same bytes.
void add_document_properties(PackageEdit& package);

/// Adds the new sheets and their print titles to the lists in `part`, the application properties, if it has
/// such lists. Lists that are not true as they stand are removed.
void list_new_sheets(WorkbookEdit& book, const std::string& part);

}  // namespace xlsx
