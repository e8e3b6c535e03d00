#pragma once

#include <optional>
#include <string_view>

namespace xlsx::ods {

/// The English code of an error as spreadsheet programs show it in some language. Nothing if it is not known.
std::optional<std::string_view> english_error(std::string_view shown);
/// Whether a text has the form of an error in any language, which no zero is shown as.
bool is_shaped_like_error(std::string_view shown);

}  // namespace xlsx::ods
