#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/format/xls/records.h"

namespace xlsx {

/// ASCII and UTF-16 say nothing about the bytes above 127.
bool names_an_encoding(std::uint16_t code_page);
/// ICU's name for a code page of Windows, DOS or the Mac.
std::string encoding_of_code_page(std::uint16_t code_page);
/// The same for the character set of a FONT record. Empty if it names none.
std::string encoding_of_font(const RecordReader& font);

/// Text in a code page, as UTF-8. An encoding that ICU lacks is an Error, unless the text is ASCII.
std::string from_code_page(std::string_view bytes, const std::string& encoding);

inline std::string before_null(std::string text) {
  text.erase(std::min(text.find('\0'), text.size()));
  return text;
}

}  // namespace xlsx
