#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/address.h"

// What a formula says without being calculated.

namespace xlsx {

/// The cells that a SUM or SUBTOTAL in the formula of `cell` adds up above it in its own column.
std::optional<Area> summed_area_above(std::string_view formula, Address cell);

/// As `3*12`, which someone typed in place of its result.
bool is_typed_arithmetic(std::string_view formula);

struct FormulaLink {
  std::string address;
  /// It is known only if the formula gives it as a string literal.
  std::optional<std::string> label;
};

/// Nothing unless the formula is one call of HYPERLINK with a literal address.
std::optional<FormulaLink> parse_hyperlink_call(std::string_view formula);

}  // namespace xlsx
