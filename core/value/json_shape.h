#pragma once

#include <string_view>

#include "core/value/type.h"

namespace xlsx {

/// Whether `text` is valid JSON of the shape of `type`. Any member may be null, and a STRUCT may
/// lack fields but have no others.
bool has_json_shape(std::string_view text, const Type& type);

}  // namespace xlsx
