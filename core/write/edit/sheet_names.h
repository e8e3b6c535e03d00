#pragma once

#include <string>
#include <string_view>

namespace xlsx {

/// Throws an Error that says why, if Excel forbids the name for a sheet.
void check_sheet_name(std::string_view name);

/// The nearest name that Excel allows. `text` may be any bytes.
std::string legal_sheet_name(std::string_view text);

/// The same, but a name that has to be cut ends in a mark of the whole text, which tells it from others.
std::string distinct_sheet_name(std::string_view text);

/// Eight hexadecimal digits that depend on all of `text`. Workbooks keep them, so they must never change.
std::string text_mark(std::string_view text);

}  // namespace xlsx
