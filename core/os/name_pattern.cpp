#include "core/os/name_pattern.h"

#include <algorithm>
#include <optional>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/os/system.h"

namespace xlsx {
namespace {

/// No system allows a name this long, so the rest of a longer pattern need not be parsed.
constexpr std::size_t kLongerThanAnyName = 1025;

char32_t consume_character(std::string_view& text) {
  const Utf8Character character = first_character(text);
  text.remove_prefix(character.size);
  return character.code;
}

/// Consumes a class such as `[:digit:]` and returns its name. Empty if no class starts `text`.
std::string_view consume_class(std::string_view& text) {
  if (!text.starts_with("[:")) return {};
  const std::size_t end = std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 2), text.size());
  if (end == 2 || !text.substr(end).starts_with(":]")) return {};
  const std::string_view name = text.substr(2, end - 2);
  text.remove_prefix(end + 2);
  return name;
}

/// Consumes one character of a set, which may also be spelled `[.a.]` or `[=a=]`.
char32_t consume_member(std::string_view& text) {
  if (text.size() > 2 && (text.starts_with("[.") || text.starts_with("[="))) {
    std::string_view rest = text.substr(2);
    const char32_t character = consume_character(rest);
    if (rest.starts_with(text[1] == '.' ? ".]" : "=]")) {
      text = rest.substr(2);
      return character;
    }
  }
  return consume_character(text);
}

}  // namespace

NamePattern::NamePattern(std::string_view pattern, Of kind) : starts_with_dot_(pattern.starts_with('.')) {
  while (!pattern.empty() && sets_.size() < kLongerThanAnyName) {
    CharacterSet set;
    if (!consume_brackets(pattern, set)) {
      const char32_t character = consume_character(pattern);
      if (character == '*') {
        ends_with_star_ = true;
        continue;
      }
      if (character == '.' && kind == Of::kFile) extension_start_ = sets_.size() + 1;
      set.is_complement = character == '?';
      if (!set.is_complement) set.ranges.emplace_back(character, character);
    }
    set.follows_star = std::exchange(ends_with_star_, false);
    sets_.push_back(std::move(set));
  }
}

bool NamePattern::consume_brackets(std::string_view& pattern, CharacterSet& set) {
  if (!pattern.starts_with('[')) return false;
  std::string_view rest = pattern.substr(1);
  CharacterSet found;
  found.is_complement = rest.starts_with('!') || rest.starts_with('^');
  if (found.is_complement) rest.remove_prefix(1);
  // A `]` that comes first is a member of the set, and so is a `-` that comes first or last.
  while (!rest.empty()) {
    if (const std::string_view name = consume_class(rest); !name.empty()) {
      found.classes.emplace_back(name);
    } else {
      const char32_t first = consume_member(rest);
      const bool is_range = rest.size() > 1 && rest[0] == '-' && rest[1] != ']';
      if (is_range) rest.remove_prefix(1);
      found.ranges.emplace_back(first, is_range ? consume_member(rest) : first);
    }
    if (rest.starts_with(']')) {
      pattern = rest.substr(1);
      set = std::move(found);
      return true;
    }
  }
  return false;
}

bool NamePattern::CharacterSet::contains(char32_t character, bool ignores_case) const {
  const bool is_folded = ignores_case && character < 0x80 && is_letter(static_cast<char>(character));
  const char32_t other_case = is_folded ? character ^ 0x20U : os::other_case_in_names(character);
  const auto is_in_range = [&](const auto& range) {
    return (character >= range.first && character <= range.second) ||
           (other_case >= range.first && other_case <= range.second);
  };
  const auto is_in_class = [&](const std::string& name) { return os::is_in_class(character, name); };
  const bool is_listed = std::any_of(ranges.begin(), ranges.end(), is_in_range) ||
                         std::any_of(classes.begin(), classes.end(), is_in_class);
  return is_listed != is_complement;
}

bool NamePattern::matches(std::string_view name) const {
  if (name.starts_with('.') && !starts_with_dot_) return false;
  // After a mismatch, the latest star takes one more character. Earlier stars never need to.
  std::optional<std::size_t> set_after_star;
  std::string_view name_after_star;
  std::size_t next = 0;
  const std::size_t dot = name.rfind('.');
  const std::size_t extension_size = dot == std::string_view::npos || dot == 0 ? 0 : name.size() - dot - 1;
  while (!name.empty()) {
    if (next == sets_.size() && ends_with_star_) return true;
    if (next < sets_.size() && sets_[next].follows_star) {
      set_after_star = next;
      name_after_star = name;
    }
    const bool is_in_extension = next >= extension_start_ && name.size() <= extension_size;
    if (next < sets_.size() && sets_[next].contains(consume_character(name), is_in_extension)) {
      ++next;
    } else if (set_after_star) {
      consume_character(name_after_star);
      name = name_after_star;
      next = *set_after_star;
    } else {
      return false;
    }
  }
  return next == sets_.size();
}

}  // namespace xlsx
