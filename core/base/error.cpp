#include "core/base/error.h"

#include <algorithm>
#include <cstdint>

#include "core/base/utf8.h"

namespace xlsx {

std::string escape_controls(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const Utf8Character next = first_character(text);
    // A terminal may take a byte that is no UTF-8 for the character of that number.
    const std::uint32_t code = next.code % Utf8Character::kMalformed;
    if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
      result += fmt::format("\\x{:02x}", code);
    } else {
      result += text.substr(0, next.size);
    }
    text.remove_prefix(next.size);
  }
  return result;
}

Error::Error(std::string_view place, std::string_view words)
    : std::runtime_error(escape_controls(fmt::format("{}{}{}", place, place.empty() ? "" : ": ", words))),
      place_size_(escape_controls(place).size()),
      cause_start_(place.empty() ? 0 : place_size_ + 2) {
  const std::string_view message = std::runtime_error::what();
  advice_start_ = std::min(message.find("; ", cause_start_), message.size());
}

void throw_error(fmt::string_view message, fmt::format_args args) {
  const std::string_view pattern(message.data(), message.size());
  const std::string text = fmt::vformat(message, args);
  const std::size_t end = pattern.find(": ");
  const bool has_place = end != std::string_view::npos && pattern.find_first_not_of("{0}, ") == end;
  const std::string place = has_place ? fmt::vformat(pattern.substr(0, end), args) : "";
  throw Error(place, std::string_view(text).substr(place.empty() ? 0 : place.size() + 2));
}

}  // namespace xlsx
