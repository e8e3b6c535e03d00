#pragma once

#include <optional>
#include <string_view>

#include "core/intl/locale.h"

namespace xlsx {

/// What Excel makes of `1,234.5`, `($12)`, `5%`, `1e3` or `1 1/2` when it is typed. Digits past the 15th are
/// zeros.
std::optional<double> read_typed_number(std::string_view text, const Marks& marks);

/// Excel passes over plain spaces only.
inline bool skip_spaces(std::string_view& text) {
  const std::size_t size = text.size();
  while (text.starts_with(' ')) text.remove_prefix(1);
  return text.size() < size;
}

/// Takes the digits that start `text`.
inline std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

}  // namespace xlsx
