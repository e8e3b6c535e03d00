#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/formula/lexer.h"

// These go by tokens, so they also serve a formula that does not parse, and a list of areas such as `A1
// C1:C9`.

namespace xlsx {

/// Puts `change(token)` in place of the cells of each token that has some, and `#REF!` where that is nothing.
/// Everything else keeps its spelling, and so do cells that stay the same.
std::string rewrite_cells(std::string_view formula,
                          const std::function<std::optional<syntax::Cells>(const syntax::Token&)>& change);

/// `formula` as it reads when copied that many rows down and columns right.
std::string shift_formula(std::string_view formula, int rows, int columns);

}  // namespace xlsx
