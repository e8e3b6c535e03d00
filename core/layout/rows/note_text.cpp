#include "core/layout/rows/note_text.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/intl/unicode.h"
#include "core/layout/rows/thresholds.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

constexpr std::array<std::string_view, 18> kNoteSigns{"*", "†", "‡", "§", "©", "※",  "＊",   "__",  "¹",
                                                      "²", "³", "⁴", "⁵", "←", "注", "（注", "(注", "주)"};

bool starts_with_sign(std::string_view text) {
  return std::any_of(kNoteSigns.begin(), kNoteSigns.end(),
                     [&](std::string_view sign) { return text.starts_with(sign); });
}

/// `1)`, `(a)`, `[2]` or `a.`; with `may_be_bare` also `1` or `a`.
bool is_numbering(std::string_view word, bool may_be_bare) {
  if (!consume(word, "(")) consume(word, "[");
  const bool is_closed = !word.empty() && std::string_view(").]").find(word.back()) != std::string_view::npos;
  if (is_closed) word.remove_suffix(1);
  const bool is_count = !word.empty() && word.size() <= 2 && std::all_of(word.begin(), word.end(), is_digit);
  return (is_closed || may_be_bare) && (is_count || (word.size() == 1 && is_letter(word[0])));
}

bool has_caption(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.find("："));
  if (colon == 0 || colon == std::string_view::npos || is_digit(text[colon - 1])) return false;
  return count_characters(text.substr(0, colon)) <= kShortText;
}

}  // namespace

bool reads_as_note(std::string_view text) {
  const std::string plain = collapse_spaces(shorten(text, kLongText));
  const std::vector<std::string_view> words = split_words(plain);
  if (words.empty()) return false;
  if (starts_with_sign(plain) || has_caption(plain) || plain.ends_with("。")) return true;
  // Scripts that use no spaces take three bytes for each character.
  const std::size_t length = count_characters(plain);
  // So many words are a sentence, and so many characters of a script that has no spaces.
  constexpr std::size_t kSentenceWords = 8;
  constexpr std::size_t kSentenceCharacters = 20;
  const bool is_long =
      words.size() >= kSentenceWords || (length >= kSentenceCharacters && plain.size() > 2 * length);
  // `Smith and Co.` ends with a point too, but with a capital and few letters before it.
  const bool ends_sentence =
      words.size() >= kSeveral && plain.ends_with('.') &&
      (2 * words.back().size() > kShortWord || to_lower(words.back()[0]) == words.back()[0]);
  const bool is_marked = is_numbering(words[0], 2 * words.size() > kSentenceWords) ||
                         is_missing_mark(words[0]) || (words.size() > 2 && words[1] == "=");
  return is_long || ends_sentence || (is_marked && words.size() >= (words[0].ends_with(')') ? 2 : kSeveral));
}

bool is_footnote_mark(std::string_view text) {
  return is_missing_mark(text) || is_numbering(text, true) ||
         (starts_with_sign(text) && count_characters(text) <= kSeveral);
}

}  // namespace xlsx
