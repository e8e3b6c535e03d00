#pragma once

#include <string>
#include <string_view>

// Each character maps to one character here, so positions are kept.

namespace xlsx {

/// Characters that are equal for any two spellings that differ only in letter case.
std::u32string folded_characters(std::string_view text);
char32_t to_upper_letter(char32_t code_point);
char32_t to_lower_letter(char32_t code_point);
/// Without its accents, if Unicode composes it of a letter and those.
char32_t base_letter(char32_t code_point);

std::u16string to_utf16(std::string_view text);
/// Half of a surrogate pair becomes U+FFFD.
std::string from_utf16(std::u16string_view units);

}  // namespace xlsx
