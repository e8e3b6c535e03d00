#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace xlsx {

/// A regular expression in ICU's syntax. Only a line feed ends a line.
class Regex {
 public:
  enum class Syntax : std::uint8_t { kGood, kUnbalanced, kRefused };

  Regex(std::string_view pattern, bool ignores_case);
  Regex(const Regex&) = delete;
  Regex& operator=(const Regex&) = delete;
  ~Regex();

  [[nodiscard]] Syntax syntax() const { return syntax_; }
  /// Whether any part of the text fits. Nothing if that takes millions of steps. The syntax must be good.
  [[nodiscard]] std::optional<bool> is_in(std::string_view text) const;

 private:
  struct Matcher;

  std::unique_ptr<Matcher> matcher_;
  Syntax syntax_ = Syntax::kGood;
};

}  // namespace xlsx
