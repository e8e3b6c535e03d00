#include "core/intl/unicode.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/intl/icu.h"

namespace xlsx {
namespace {

std::size_t after_character(std::string_view text, std::size_t at) {
  do {
    ++at;
  } while (at < text.size() && is_continuation_byte(text[at]));
  return at;
}

icu::UnicodeString normalized(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = form(status);
  check_icu(status);
  icu::UnicodeString result = normalizer->normalize(to_icu(text), status);
  check_icu(status);
  return result;
}

}  // namespace

bool is_valid_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int32_t>(bytes.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

std::size_t count_characters(std::string_view text) {
  return text.size() -
         static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_continuation_byte));
}

std::size_t terminal_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const Utf8Character next = first_character(text);
    text.remove_prefix(next.size);
    const auto code = static_cast<UChar32>(next.code);
    const auto category = u_charType(code);
    if (category == U_NON_SPACING_MARK || category == U_ENCLOSING_MARK || category == U_FORMAT_CHAR) continue;
    const auto east_asian = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
    width += east_asian == U_EA_WIDE || east_asian == U_EA_FULLWIDTH ? 2 : 1;
  }
  return width;
}

void append_utf8(std::string& text, char32_t code_point) {
  icu::UnicodeString(static_cast<UChar32>(code_point)).toUTF8String(text);
}

bool is_unicode_letter(char32_t code_point) { return u_isalpha(static_cast<UChar32>(code_point)) != 0; }

bool is_unicode_digit(char32_t code_point) { return u_isdigit(static_cast<UChar32>(code_point)) != 0; }

std::string_view leading_currency_sign(std::string_view text) {
  if (text.empty()) return {};
  const std::string_view first = text.substr(0, after_character(text, 0));
  const bool is_sign = first == "$" || first == "€" ||
                       (!is_ascii(text[0]) && u_charType(to_icu(first).char32At(0)) == U_CURRENCY_SYMBOL);
  return is_sign ? first : std::string_view();
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  const icu::UnicodeString text(bytes.data(), static_cast<int32_t>(bytes.size()), encoding.c_str());
  if (text.isBogus() != 0) fail("the encoding {} is unknown", quote_text(encoding));
  return from_icu(text);
}

std::string check_encoding(std::string_view name) {
  std::string encoding(trim(name));
  // ICU would take an empty name for the system's encoding, and any other as the name of a file to load.
  UErrorCode status = U_ZERO_ERROR;
  const bool is_listed = ucnv_countAliases(encoding.c_str(), &status) > 0;
  if (!is_listed || icu::UnicodeString("a", 1, encoding.c_str()).isBogus() != 0)
    fail("the encoding {} is unknown; give a name such as 'windows-1251'", quote_text(shorten(name, 80)));
  return encoding;
}

std::string fold_case(std::string_view text) {
  if (is_all_ascii(text)) return lower_ascii(text);
  return from_icu(to_icu(text).foldCase());
}

std::string loose_key(std::string_view text) {
  const auto is_word_or_gap = [](char c) { return is_letter(c) || is_digit(c) || c == ' ' || c == '_'; };
  if (std::all_of(text.begin(), text.end(), is_word_or_gap)) {
    std::string key = lower_ascii(text);
    std::erase_if(key, [](char c) { return c == ' ' || c == '_'; });
    return key;
  }
  const icu::UnicodeString folded = normalized(text, icu::Normalizer2::getNFKCCasefoldInstance);
  icu::UnicodeString key;
  for (int32_t at = 0; at < folded.length(); at = folded.moveIndex32(at, 1)) {
    const UChar32 c = folded.char32At(at);
    if (c == '%' || c == '#' || (u_ispunct(c) == 0 && u_isUWhiteSpace(c) == 0)) key.append(c);
  }
  return from_icu(key);
}

std::string snake_case(std::string_view text) {
  const icu::UnicodeString composed = normalized(text, icu::Normalizer2::getNFKCInstance);
  icu::UnicodeString result;
  UChar32 previous = 0;
  bool ends_word = false;
  for (int32_t at = 0; at < composed.length(); at = composed.moveIndex32(at, 1)) {
    const UChar32 c = composed.char32At(at);
    const bool is_kept = (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0;
    if (is_kept) {
      const bool starts_word = ends_word || (u_islower(previous) != 0 && u_isupper(c) != 0);
      if (starts_word && result.length() > 0) result.append(u'_');
      result.append(u_tolower(c));
    }
    ends_word = !is_kept;
    previous = c;
  }
  return from_icu(result);
}

bool Wildcard::matches(std::string_view text) const {
  const std::string folded = fold_case(text);
  std::size_t at = 0;
  std::size_t next = 0;
  // Only the last star is ever retried, one character further each time.
  std::size_t after_star = std::string::npos;
  std::size_t retry_at = 0;
  while (at < folded.size()) {
    const bool has_next = next < pattern_.size();
    if (has_next && pattern_[next] == '*') {
      after_star = ++next;
      retry_at = at;
    } else if (has_next && (pattern_[next] == '?' || pattern_[next] == folded[at])) {
      at = pattern_[next++] == '?' ? after_character(folded, at) : at + 1;
    } else if (after_star != std::string::npos) {
      next = after_star;
      at = retry_at = after_character(folded, retry_at);
    } else {
      return false;
    }
  }
  return pattern_.find_first_not_of('*', next) == std::string::npos;
}

}  // namespace xlsx
