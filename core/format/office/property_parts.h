#pragma once

#include <vector>

#include "core/model/workbook.h"
#include "core/opc/parts.h"

namespace xlsx {

/// `of_package` are the package's own relationships. A part that is absent holds no properties.
std::vector<Property> read_property_parts(Package& package, const Relationships& of_package, PropertySet set);

}  // namespace xlsx
