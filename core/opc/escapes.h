#pragma once

#include <string>
#include <string_view>

namespace xlsx {

/// Appends `text` with its `_xHHHH_` escapes decoded, which is how a workbook spells what XML can't.
void append_unescaped(std::string& out, std::string_view text);
std::string unescaped(std::string_view text);

}  // namespace xlsx
