#pragma once

#include <string_view>

#include "core/calc/context.h"
#include "core/intl/regex.h"

namespace xlsx::calc {

/// A pattern as Excel takes it, which is in the syntax of PCRE2. One that is malformed is #VALUE!. Where ICU
/// may read it otherwise, it is Declined.
class RegularExpression {
 public:
  RegularExpression(Context& context, std::string_view pattern, bool ignores_case);

  /// Whether any part of the text fits.
  [[nodiscard]] bool is_in(std::string_view text) const;

 private:
  Context& context_;
  /// It has classes such as `\w`, whose reach beyond ASCII Excel does not state.
  bool has_named_classes_ = false;
  Regex regex_;
};

}  // namespace xlsx::calc
