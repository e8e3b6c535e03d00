#include "core/base/text.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/suggestion.h"

namespace xlsx {
namespace {

std::string enclose(std::string_view text, char quote) {
  std::string result(1, quote);
  for (const char c : text) result.append(c == quote ? 2 : 1, c);
  return result + quote;
}

}  // namespace

std::string lower_ascii(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = to_lower(c);
  return result;
}

std::string upper_ascii(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - ('a' - 'A')) : c;
  return result;
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return to_lower(x) == to_lower(y); });
}

std::size_t space_length(std::string_view text) {
  if (text.empty()) return 0;
  if (is_ascii(text[0])) return is_ascii_space(text[0]) ? 1 : 0;
  if (text[0] != '\xC2' && (text[0] < '\xE1' || text[0] > '\xE3')) return 0;
  if (text.starts_with("\u00A0") || text.starts_with("\xC2\x85")) return 2;
  const std::string_view wide = text.substr(0, 3);
  if (wide.size() == 3 && wide >= "\u2000" && wide <= "\u200A") return 3;
  static constexpr std::array<std::string_view, 6> kOthers{"\u1680", "\u2028", "\u2029",
                                                           "\u202F", "\u205F", "\u3000"};
  return std::find(kOthers.begin(), kOthers.end(), wide) != kOthers.end() ? 3 : 0;
}

std::string_view trim_slowly(std::string_view text) {
  // A wide space starts with one of four bytes, and has at most three.
  const auto may_start_space = [](char c) { return c == '\xC2' || (c >= '\xE1' && c <= '\xE3'); };
  if (const std::size_t size = text.size();
      size >= 3 && !is_ascii_space(text[0]) && !may_start_space(text[0]) && !is_ascii_space(text[size - 1]) &&
      !may_start_space(text[size - 2]) && !may_start_space(text[size - 3]))
    return text;
  while (const std::size_t length = space_length(text)) text.remove_prefix(length);
  for (std::size_t length = 1; length <= 3 && length <= text.size(); ++length) {
    if (space_length(text.substr(text.size() - length)) == length) {
      text.remove_suffix(length);
      length = 0;
    }
  }
  return text;
}

std::string collapse_spaces(std::string_view text) {
  std::string result;
  bool after_space = false;
  while (!text.empty()) {
    const std::size_t length = static_cast<unsigned char>(text[0]) < ' ' ? 1 : space_length(text);
    if (length == 0) {
      if (after_space && !result.empty()) result += ' ';
      result += text[0];
    }
    after_space = length > 0;
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string shorten(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return std::string(text);
  while (limit > 0 && (static_cast<unsigned char>(text[limit]) & 0xC0U) == 0x80) --limit;
  return std::string(text.substr(0, limit)) + "…";
}

std::string counted(std::size_t count, std::string_view noun) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

std::string quote_text(std::string_view text) { return enclose(text, '\''); }
std::string quote_name(std::string_view name) { return enclose(name, '"'); }

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    if (!word.empty()) words.push_back(word);
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
  return words;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    if (&part != parts.data()) result += separator;
    result += part;
  }
  return result;
}

void fail_unknown(std::string_view what, std::string_view word, std::span<const std::string_view> choices) {
  constexpr std::size_t kMostListed = 8;
  const std::string listed = choices.size() > kMostListed
                                 ? ""
                                 : " The choices are " + join({choices.begin(), choices.end()}, ", ") + ".";
  const auto way = way_to(word, choices);
  std::string help = way ? fmt::format("; {}.", *way) : suggest_spelling(word, choices);
  if (help.empty()) help = ".";
  if (listed.empty() && help.back() == '.') help.pop_back();
  fail("unknown {} {}{}{}", what, quote_text(shorten(word, 80)), help, listed);
}

std::size_t choose(std::string_view what, std::string_view word, std::span<const std::string_view> choices) {
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (equals_ignoring_case(word, choices[i])) return i;
  }
  fail_unknown(what, word, choices);
}

}  // namespace xlsx
