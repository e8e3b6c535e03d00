#include "core/intl/letters.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include "core/base/utf8.h"
#include "core/intl/icu.h"

namespace xlsx {

std::u32string folded_characters(std::string_view text) {
  std::u32string folded;
  folded.reserve(text.size());
  while (!text.empty()) {
    const Utf8Character next = first_character(text);
    text.remove_prefix(next.size);
    folded.push_back(static_cast<char32_t>(u_foldCase(static_cast<UChar32>(next.code), U_FOLD_CASE_DEFAULT)));
  }
  return folded;
}

char32_t to_upper_letter(char32_t code_point) {
  return static_cast<char32_t>(u_toupper(static_cast<UChar32>(code_point)));
}

char32_t to_lower_letter(char32_t code_point) {
  return static_cast<char32_t>(u_tolower(static_cast<UChar32>(code_point)));
}

char32_t base_letter(char32_t code_point) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFDInstance(status);
  check_icu(status);
  icu::UnicodeString parts;
  const bool is_composed = normalizer->getDecomposition(static_cast<UChar32>(code_point), parts) != 0;
  return is_composed && u_getCombiningClass(parts.char32At(parts.length() - 1)) != 0
             ? static_cast<char32_t>(parts.char32At(0))
             : code_point;
}

std::u16string to_utf16(std::string_view text) {
  const icu::UnicodeString units = to_icu(text);
  return {units.getBuffer(), static_cast<std::size_t>(units.length())};
}

std::string from_utf16(std::u16string_view units) {
  return from_icu({units.data(), static_cast<int32_t>(units.size())});
}

}  // namespace xlsx
