#include "core/write/edit/row_formula.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/calc/compiler.h"
#include "core/formula/lexer.h"
#include "core/formula/table_reference.h"
#include "core/formula/typed.h"

namespace xlsx {
namespace {

bool is_call_of(const syntax::Token& token, std::string_view functions) {
  const std::vector<std::string_view> names = split_words(functions);
  return token.kind == syntax::TokenKind::kFunction &&
         std::ranges::find(names, syntax::plain_function_name(token.text)) != names.end();
}

bool looks_outside_its_row(const syntax::Token& token) {
  using syntax::TokenKind;
  if (token.kind == TokenKind::kName)
    return !token.text.starts_with("_xlpm.") && !equals_ignoring_case(token.text, "TRUE") &&
           !equals_ignoring_case(token.text, "FALSE");
  return token.kind == TokenKind::kCells || token.kind == TokenKind::kBrackets || token.is(":") ||
         is_call_of(token,
                    "ROW COLUMN CELL OFFSET INDIRECT SHEET SHEETS SUBTOTAL AGGREGATE FORMULATEXT ISFORMULA");
}

}  // namespace

RowFormula::RowFormula(std::string_view typed, const std::function<std::size_t(const std::string&)>& find) {
  const std::string stored = syntax::to_stored_formula(typed);
  calc::check_calls(stored);
  const std::vector<syntax::Token> tokens = syntax::tokens_of(stored);
  for (const syntax::Token& token : tokens) {
    const auto column = token.kind == syntax::TokenKind::kBrackets && token.text.starts_with('[')
                            ? syntax::parse_table_reference(token.text)
                            : std::nullopt;
    if (!column) {
      texts_.back() += token.whole();
      is_self_contained_ = is_self_contained_ && !looks_outside_its_row(token);
      is_sum_ = is_sum_ && (token.kind == syntax::TokenKind::kNumber || token.is("+") || token.is("-"));
      continue;
    }
    if (!column->is_own_row || column->first_column.empty())
      fail("{} is not a column of the same row; write one as [@name]", token.text);
    texts_.back() += token.space;
    columns_.push_back(find(column->first_column));
    texts_.emplace_back();
    if (column->last_column == column->first_column) continue;
    is_self_contained_ = is_sum_ = false;
    texts_.back() = ":";
    columns_.push_back(find(column->last_column));
    texts_.emplace_back();
  }
  is_array_ = syntax::may_need_arrays(stored);
  is_self_contained_ = is_self_contained_ && !is_array_;
  gives_date_ = !tokens.empty() && is_call_of(tokens[0], "DATE EDATE EOMONTH WORKDAY WORKDAY.INTL") &&
                tokens.back().is(")") &&
                std::ranges::none_of(tokens, [](const syntax::Token& token) { return token.is("-"); });
}

std::string RowFormula::spelled(const std::function<std::string(std::size_t)>& reference) const {
  std::string text = texts_[0];
  for (std::size_t i = 0; i < columns_.size(); ++i) text.append(reference(columns_[i])).append(texts_[i + 1]);
  return text;
}

}  // namespace xlsx
