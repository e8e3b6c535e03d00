#include "core/intl/regex.h"

#include <unicode/regex.h>

#include "core/intl/icu.h"

namespace xlsx {

struct Regex::Matcher {
  Matcher(std::string_view pattern, std::uint32_t flags, UErrorCode& status)
      : engine(to_icu(pattern), flags, status) {}

  icu::RegexMatcher engine;
};

Regex::Regex(std::string_view pattern, bool ignores_case) {
  // Each is 10,000 steps.
  constexpr int kMostTicks = 500;
  std::uint32_t flags = UREGEX_UNIX_LINES | UREGEX_ERROR_ON_UNKNOWN_ESCAPES;
  if (ignores_case) flags |= UREGEX_CASE_INSENSITIVE;
  UErrorCode status = U_ZERO_ERROR;
  matcher_ = std::make_unique<Matcher>(pattern, flags, status);
  matcher_->engine.setTimeLimit(kMostTicks, status);
  if (!succeeded(status))
    syntax_ = status == U_REGEX_MISMATCHED_PAREN ? Syntax::kUnbalanced : Syntax::kRefused;
}

Regex::~Regex() = default;

std::optional<bool> Regex::is_in(std::string_view text) const {
  const icu::UnicodeString units = to_icu(text);
  UErrorCode status = U_ZERO_ERROR;
  const bool is_found = matcher_->engine.reset(units).find(status) != 0;
  return succeeded(status) ? std::optional(is_found) : std::nullopt;
}

}  // namespace xlsx
