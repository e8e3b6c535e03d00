#pragma once

#include <string>
#include <string_view>

namespace xlsx {

/// SQLite's words for a broken constraint, for a sender who knows no SQL. Other words stay as they are.
std::string constraint_reason(std::string_view words);

}  // namespace xlsx
