#include "core/base/error.h"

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

}  // namespace xlsx
