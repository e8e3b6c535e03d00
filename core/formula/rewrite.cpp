#include "core/formula/rewrite.h"

namespace xlsx {

std::string rewrite_cells(std::string_view formula,
                          const std::function<std::optional<syntax::Cells>(const syntax::Token&)>& change) {
  std::string result;
  for (syntax::Lexer lexer(formula);;) {
    const syntax::Token token = lexer.next();
    const std::optional<syntax::Cells> cells =
        token.kind == syntax::TokenKind::kCells ? change(token) : token.cells;
    if (cells == token.cells) {
      result += token.whole();
    } else {
      result.append(token.space).append(token.qualifier).append(cells ? to_text(*cells) : "#REF!");
    }
    if (token.kind == syntax::TokenKind::kEnd) return result;
  }
}

std::string shift_formula(std::string_view formula, int rows, int columns) {
  return rewrite_cells(formula,
                       [&](const syntax::Token& token) { return token.cells.shifted(rows, columns); });
}

}  // namespace xlsx
