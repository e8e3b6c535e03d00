#pragma once

#include <vector>

#include "core/container/byte_stream.h"
#include "core/model/workbook.h"

namespace xlsx::ods {

/// The properties in meta.xml, or in a flat document.
std::vector<Property> read_meta(ByteStream& stream, Resources& resources, PropertySet set);

}  // namespace xlsx::ods
