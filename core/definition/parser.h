#pragma once

#include <string_view>

#include "core/definition/definition.h"

namespace xlsx {

/// What a user types, or what a database holds. Only the stored form may have INFERRED, after
/// which a column's settings are those that CREATE added, and FIXED, which is the same for a column
/// whose type was declared.
enum class Form : bool { kTyped, kStored };

/// Reads the text between the brackets of `xlsx(...)`. An Error says where it went wrong.
Definition parse_definition(std::string_view text, Form form);

}  // namespace xlsx
