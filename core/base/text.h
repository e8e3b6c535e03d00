#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace xlsx {

constexpr bool is_digit(char c) { return static_cast<unsigned char>(c - '0') < 10; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_ascii_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

inline bool is_all_ascii(std::string_view text) {
  const auto load = [&]<typename Word>(Word word, std::size_t at) {
    std::memcpy(&word, text.data() + at, sizeof word);
    return word;
  };
  const std::size_t size = text.size();
  std::uint64_t bits = 0;
  if (size >= 8) {
    for (std::size_t at = 0; at + 8 < size; at += 8) bits |= load(std::uint64_t{}, at);
    bits |= load(std::uint64_t{}, size - 8);
  } else if (size >= 4) {
    bits = load(std::uint32_t{}, 0) | load(std::uint32_t{}, size - 4);
  } else {
    for (const char c : text) bits |= static_cast<unsigned char>(c);
  }
  return (bits & 0x8080'8080'8080'8080U) == 0;
}

/// The next three functions fold only ASCII letters, as SQL does. For users' words see core/intl/unicode.h.
std::string lower_ascii(std::string_view text);
std::string upper_ascii(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);

/// Whether `text` is `true` or `false`, in any case.
inline bool is_truth_word(std::string_view text) {
  if (text.size() != 4 && text.size() != 5) return false;
  return to_lower(text.back()) == 'e' && equals_ignoring_case(text, text.size() == 4 ? "true" : "false");
}

/// The length in bytes of the white space character that starts `text`, or 0. No-break spaces count.
std::size_t space_length(std::string_view text);
std::string_view trim_slowly(std::string_view text);

inline std::string_view trim(std::string_view text) {
  // As signed bytes, everything that can start or end a space is at most ' '.
  const bool is_plain = !text.empty() && static_cast<signed char>(text.front()) > ' ' &&
                        static_cast<signed char>(text.back()) > ' ';
  return is_plain ? text : trim_slowly(text);
}

/// Trims, and makes each inner run of white space or control characters one space.
std::string collapse_spaces(std::string_view text);

/// At most `limit` bytes of whole characters, and an ellipsis if that is not all.
std::string shorten(std::string_view text, std::size_t limit);

/// `1 row`, `12,345 rows`
std::string counted(std::size_t count, std::string_view noun);

/// An SQL string literal, and an SQL identifier in double quotes.
std::string quote_text(std::string_view text);
std::string quote_name(std::string_view name);

/// The words between the spaces of `text`.
std::vector<std::string_view> split_words(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// Where `word`, which is not empty, last starts before `limit`; or npos. It searches backwards, which
/// libc++'s rfind of a text does not.
inline std::size_t find_before(std::string_view text, std::string_view word, std::size_t limit) {
  while ((limit = text.substr(0, limit).rfind(word.front())) != std::string_view::npos) {
    if (text.substr(limit).starts_with(word)) break;
  }
  return limit;
}

/// Removes `prefix` from the start of `text`, if it is there.
[[gnu::always_inline]] inline bool consume(std::string_view& text, std::string_view prefix) {
  if (prefix.empty()) return true;
  // The first byte nearly always decides, which spares a call.
  if (text.empty() || text[0] != prefix[0] || (prefix.size() > 1 && !text.starts_with(prefix))) return false;
  text.remove_prefix(prefix.size());
  return true;
}

template <typename Integer>
std::optional<Integer> parse_integer(std::string_view text, int base = 10) {
  Integer value{};
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size()) return std::nullopt;
  return value;
}

/// Throws the error for a `word` that is none of `choices`. `what` is a noun: "option", "value of header".
[[noreturn]] void fail_unknown(std::string_view what, std::string_view word,
                               std::span<const std::string_view> choices);

/// The position of `word` among `choices`, in any case. Anything else is an error, as in fail_unknown.
std::size_t choose(std::string_view what, std::string_view word, std::span<const std::string_view> choices);

}  // namespace xlsx
