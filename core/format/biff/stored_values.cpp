#include "core/format/biff/stored_values.h"

#include <fmt/format.h>

#include <cstring>

#include "core/base/utf8.h"
#include "core/intl/unicode.h"

namespace xlsx {

namespace {

static_assert(std::endian::native == std::endian::little);

char32_t unit_at(std::string_view units, std::size_t at) {
  char16_t unit = 0;
  if (at < units.size()) std::memcpy(&unit, units.data() + at, sizeof unit);
  return unit;
}

bool append_if_ascii(std::string& out, std::string_view units) {
  const std::size_t start = out.size();
  out.resize(start + units.size() / 2);
  char* narrow = out.data() + start;
  std::uint64_t all = 0;
  std::size_t at = 0;
  // Four units at a time lose their high bytes.
  for (; at + 8 <= units.size(); at += 8, narrow += 4) {
    std::uint64_t four = 0;
    std::memcpy(&four, units.data() + at, sizeof four);
    all |= four;
    four = (four | four >> 8U) & 0x0000FFFF0000FFFFU;
    const auto packed = static_cast<std::uint32_t>(four | four >> 16U);
    std::memcpy(narrow, &packed, sizeof packed);
  }
  for (; at < units.size(); at += 2) {
    all |= unit_at(units, at);
    *narrow++ = units[at];
  }
  const bool is_all_ascii = (all & 0xFF80FF80FF80FF80U) == 0;
  if (!is_all_ascii) out.resize(start);
  return is_all_ascii;
}

}  // namespace

std::string_view stored_error_text(std::uint32_t code, std::string_view unknown) {
  switch (code) {
    case 0x00: return "#NULL!";
    case 0x07: return "#DIV/0!";
    case 0x0F: return "#VALUE!";
    case 0x17: return "#REF!";
    case 0x1D: return "#NAME?";
    case 0x24: return "#NUM!";
    case 0x2A: return "#N/A";
    case 0x2B: return "#GETTING_DATA";
    default: return unknown;
  }
}

void append_wide(std::string& out, std::string_view units, HalfPair half) {
  if (append_if_ascii(out, units)) return;
  for (std::size_t at = 0; at < units.size(); at += 2) {
    const char32_t unit = unit_at(units, at);
    if (!is_surrogate(unit)) {
      append_utf8(out, unit);
    } else if (is_lead_surrogate(unit) && is_trail_surrogate(unit_at(units, at + 2))) {
      at += 2;
      append_utf8(out, 0x10000 + ((unit & 0x3FFU) << 10U) + (unit_at(units, at) & 0x3FFU));
    } else {
      out += half == HalfPair::kEscaped ? fmt::format("_x{:04X}_", std::uint32_t{unit}) : "\xEF\xBF\xBD";
    }
  }
}

std::string from_utf16(std::string_view bytes) {
  std::string text;
  append_wide(text, bytes.substr(0, bytes.size() / 2 * 2), HalfPair::kReplaced);
  return text;
}

}  // namespace xlsx
