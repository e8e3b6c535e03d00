#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/model/workbook.h"

namespace xlsx::delimited {

/// A first line such as `sep=;`.
struct SeparatorLine {
  std::string delimiter{};
  /// With its line end; 0 if there is no such line.
  std::size_t size = 0;
};
SeparatorLine find_separator_line(std::string_view head);

/// The one of comma, semicolon, tab and `|` that splits the top of a text most evenly. `quote` may be empty.
Delimiter find_delimiter(std::string_view head, bool is_all, std::string_view quote);

}  // namespace xlsx::delimited
