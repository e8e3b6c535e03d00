#include "core/format/xls/encodings.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/intl/unicode.h"

namespace xlsx {
namespace {

/// 0 for a set that leaves it to the system, as the Western one does in practice.
std::uint16_t code_page_of_character_set(std::uint8_t character_set) {
  switch (character_set) {
    case 77: return 10000;
    case 128: return 932;
    case 129: return 949;
    case 134: return 936;
    case 136: return 950;
    case 161: return 1253;
    case 162: return 1254;
    case 163: return 1258;
    case 177: return 1255;
    case 178: return 1256;
    case 186: return 1257;
    case 204: return 1251;
    case 222: return 874;
    case 238: return 1250;
    default: return 0;
  }
}

}  // namespace

bool names_an_encoding(std::uint16_t code_page) {
  return code_page != 0 && code_page != 367 && code_page != 1200 && code_page != 21010;
}

std::string encoding_of_code_page(std::uint16_t code_page) {
  if (!names_an_encoding(code_page)) return kGuessedEncoding;
  switch (code_page) {
    case 32769: return "windows-1252";
    case 32768: return "windows-10000";
    // The Mac's East Asian code pages are those of Windows, but for a few symbols.
    case 10001: return "windows-932";
    case 10002: return "windows-950";
    case 10003: return "windows-949";
    case 10008: return "windows-936";
    case 720: return "windows-720";
    default: return fmt::format("{}{}", code_page < 874 ? "cp" : "windows-", code_page);
  }
}

std::string encoding_of_font(const RecordReader& font) {
  if (font.stream().version != BiffVersion::k5 || font.data().size() <= 12) return "";
  const std::uint16_t code_page = code_page_of_character_set(font.get<std::uint8_t>(12));
  return code_page != 0 ? encoding_of_code_page(code_page) : "";
}

std::string from_code_page(std::string_view bytes, const std::string& encoding) {
  return is_all_ascii(bytes) ? std::string(bytes) : to_utf8(bytes, encoding);
}

}  // namespace xlsx
