#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace xlsx::calc {

/// Excel's patterns: `*` is any run of characters, `?` is any one, and `~` makes the next character plain.
/// Letter case is ignored. A match takes at most the pattern's length times the text's.
class Wildcards {
 public:
  explicit Wildcards(std::string_view pattern);

  /// Whether a text has `*`, `?` or `~`. If not, it matches just the texts that are equal to it.
  static bool are_in(std::string_view text) { return text.find_first_of("*?~") != std::string_view::npos; }

  /// Whether the whole text fits.
  [[nodiscard]] bool matches(std::string_view text) const;
  /// How many characters lie before the first part of the text that fits.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view text) const;

 private:
  /// What lies between the stars. There is at least one.
  std::vector<std::u32string> pieces_;
};

}  // namespace xlsx::calc
