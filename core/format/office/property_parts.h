#pragma once

#include <vector>

#include "core/model/workbook.h"
#include "core/opc/parts.h"

namespace xlsx {

/// `of_package` are the package's own relationships. A part that is absent holds no properties.
std::vector<Property> read_property_parts(Package& package, const Relationships& of_package, PropertySet set);

/// An ISO date or timestamp as a timestamp in UTC. Other text stays text.
Value timestamp_or_text(std::string_view text);

}  // namespace xlsx
