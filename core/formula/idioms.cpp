#include "core/formula/idioms.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/formula/tree.h"

namespace xlsx {

std::optional<Area> summed_area_above(std::string_view formula, Address cell) {
  std::optional<Area> summed;
  int depth = 0;  // How many brackets are open within a sum.
  std::string_view previous;
  for (const syntax::Token& token : syntax::tokens_of(formula)) {
    if (token.is("(")) {
      if (depth > 0 || equals_ignoring_case(previous, "SUM") || equals_ignoring_case(previous, "SUBTOTAL"))
        ++depth;
    } else if (token.is(")")) {
      depth = std::max(depth - 1, 0);
    } else if (depth > 0 && token.kind == syntax::TokenKind::kCells && token.qualifier.empty()) {
      const Area area = token.cells.area();
      // A sum that takes in its own row is a running balance.
      if (area.has_row(cell.row)) return std::nullopt;
      if (area.has_column(cell.column) && area.bottom < cell.row) {
        summed = Area{std::min(area.top, summed.value_or(area).top), cell.column,
                      std::max(area.bottom, summed.value_or(area).bottom), cell.column};
      }
    }
    previous = token.text;
  }
  return summed;
}

bool is_typed_arithmetic(std::string_view formula) {
  return !formula.empty() && formula.find_first_not_of("0123456789.+-*/%() ") == std::string_view::npos;
}

std::optional<FormulaLink> parse_hyperlink_call(std::string_view formula) {
  if (!equals_ignoring_case(syntax::Lexer(formula).next().text, "HYPERLINK")) return std::nullopt;
  syntax::Term call;
  try {
    call = syntax::parse(formula);
  } catch (const syntax::SyntaxError&) {
    return std::nullopt;
  }
  const auto literal = [&](std::size_t position) -> std::optional<std::string> {
    if (position >= call.parts.size() || call.parts[position].kind != syntax::TermKind::kString)
      return std::nullopt;
    return syntax::unquoted(call.parts[position].token.text);
  };
  const std::optional<std::string> address = call.kind == syntax::TermKind::kCall ? literal(0) : std::nullopt;
  if (!address || address->empty()) return std::nullopt;
  return FormulaLink{*address, literal(1)};
}

}  // namespace xlsx
