#include "core/numfmt/format_dialects.h"

#include <cstdint>

#include "core/base/text.h"

namespace xlsx {

unsigned calendar_of_tag(std::string_view tag) {
  const std::size_t comma = tag.find(',');
  const bool has_comma = comma != std::string_view::npos;
  const auto number = parse_integer<std::uint32_t>(has_comma ? tag.substr(comma + 1) : tag, 16).value_or(0);
  // The byte's highest bit only says how dates are typed.
  return (has_comma ? number : number >> 16U) & 0x7FU;
}

bool has_gregorian_days(unsigned calendar) {
  // 9 to 12 are the Gregorian calendar in other languages.
  return calendar <= calendar_id::kKorean || calendar == calendar_id::kThai ||
         (calendar >= 9 && calendar <= 12);
}

std::size_t foreign_general_size(std::string_view code) {
  for (const std::string_view word :
       {"G/標準", "G/通用格式", "G/표준", "Standard", "Standaard", "Standardowy", "Estándar", "Geral",
        "Generale", "Genel", "Allmänt", "Yleinen", "Основной"}) {
    if (!equals_ignoring_case(code.substr(0, word.size()), word)) continue;
    // As part of a longer word, or before digits, it is meant as text.
    std::string_view rest = code.substr(word.size());
    rest = rest.substr(0, rest.find_first_of(";\"[\\_"));
    if ((rest.empty() || !is_letter(rest[0])) && rest.find_first_of("0#?") == std::string_view::npos)
      return word.size();
  }
  return 0;
}

}  // namespace xlsx
