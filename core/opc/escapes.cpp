#include "core/opc/escapes.h"

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/intl/unicode.h"

namespace xlsx {
namespace {

constexpr std::size_t kEscapeSize = 7;

std::optional<std::uint32_t> leading_escape(std::string_view text) {
  if (text.size() < kEscapeSize || !text.starts_with("_x") || text[6] != '_') return std::nullopt;
  return parse_integer<std::uint32_t>(text.substr(2, 4), 16);
}

}  // namespace

void append_unescaped(std::string& out, std::string_view text) {
  for (std::size_t at = 0; (at = text.find("_x")) != std::string_view::npos;) {
    out += text.substr(0, at);
    text.remove_prefix(at);
    std::optional<std::uint32_t> code = leading_escape(text);
    std::size_t size = kEscapeSize;
    if (code && is_surrogate(*code)) {
      const std::uint32_t trail = leading_escape(text.substr(kEscapeSize)).value_or(0);
      const bool is_pair = is_lead_surrogate(*code) && is_trail_surrogate(trail);
      code = is_pair ? std::optional(0x10000 + ((*code & 0x3FFU) << 10U) + (trail & 0x3FFU)) : std::nullopt;
      size *= 2;
    }
    append_utf8(out, code.value_or('_'));
    text.remove_prefix(code ? size : 1);
  }
  out += text;
}

std::string unescaped(std::string_view text) {
  std::string result;
  append_unescaped(result, text);
  return result;
}

}  // namespace xlsx
