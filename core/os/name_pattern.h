#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace xlsx {

/// The characters that make a path a pattern.
inline constexpr std::string_view kWildcards = "*?[";

/// A pattern for one step of a path, in the syntax of a POSIX shell but without escapes: `*` is any
/// run of characters, `?` is any one, and `[a-c]`, `[!a]` and `[[:digit:]]` are one of a set.
/// A `[` that is never closed stands for itself. Only a dot matches the dot that starts a name.
/// A letter of the extension matches in either case, and on Windows any letter does.
class NamePattern {
 public:
  /// A folder's name has no extension.
  enum class Of : std::uint8_t { kFile, kFolder };

  explicit NamePattern(std::string_view pattern, Of kind = Of::kFile);

  /// It takes at most as many steps as the product of the two lengths.
  [[nodiscard]] bool matches(std::string_view name) const;

 private:
  /// What one character of a name may be. A plain character is a set of one, and `?` is the
  /// complement of the empty set.
  struct CharacterSet {
    std::vector<std::pair<char32_t, char32_t>> ranges;
    std::vector<std::string> classes;
    bool is_complement = false;
    bool follows_star = false;

    [[nodiscard]] bool contains(char32_t character, bool ignores_case) const;
  };

  /// Consumes the `[...]` that starts `pattern`. False, with nothing changed, if none does.
  static bool consume_brackets(std::string_view& pattern, CharacterSet& set);

  std::vector<CharacterSet> sets_;
  /// The first set after the last dot, if the pattern has an extension.
  std::size_t extension_start_ = std::string_view::npos;
  bool starts_with_dot_;
  bool ends_with_star_ = false;
};

}  // namespace xlsx
