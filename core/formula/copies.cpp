#include "core/formula/copies.h"

#include "core/base/text.h"
#include "core/formula/lexer.h"

namespace xlsx {

CopiedFormula::CopiedFormula(std::string_view formula) : text_(formula) {
  for (const syntax::Token& token : syntax::tokens_of(formula)) {
    if (token.kind != syntax::TokenKind::kCells) continue;
    const auto start = static_cast<std::uint32_t>(token.text.data() - formula.data());
    references_.push_back({start, start + static_cast<std::uint32_t>(token.text.size()), token.cells});
  }
}

bool CopiedFormula::has_copy(std::string_view other, int rows, int columns) const {
  const std::string_view own = text_;
  std::size_t compared = 0;
  for (const Written& reference : references_) {
    if (!consume(other, own.substr(compared, reference.start - compared))) return false;
    const std::optional<syntax::Cells> cells = syntax::take_cells(other);
    if (!cells || cells != reference.cells.shifted(rows, columns)) return false;
    compared = reference.end;
  }
  return other == own.substr(compared);
}

}  // namespace xlsx
