#include "core/write/list/row_signs.h"

#include <algorithm>
#include <cmath>

#include "core/formula/idioms.h"
#include "core/formula/lexer.h"
#include "core/layout/rows/note_text.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

std::optional<double> amount_in(const Cell& cell) {
  if (cell.value.kind == Kind::kInteger) return static_cast<double>(cell.value.integer);
  return cell.value.kind == Kind::kReal ? std::optional(cell.value.real) : std::nullopt;
}

}  // namespace

bool has_formula(const Row& row, const Cell& cell) {
  return cell.formula != 0 && !is_typed_arithmetic(row.formula_of(cell)->text);
}

bool is_content(const Cell& cell) {
  return cell.formula != 0 || cell.value.kind != Kind::kText || !trim(cell.value.text()).empty();
}

bool is_constant(const Row& row, const Cell& cell) { return is_content(cell) && !has_formula(row, cell); }

void RowJudge::note_body_row(const Row& row) {
  for (const Cell& cell : row.cells) {
    has_records_ = has_records_ || is_constant(row, cell);
    ColumnSigns& column = columns_[cell.column - area_.left];
    const std::optional<double> amount = amount_in(cell);
    column.sum += amount.value_or(0);
    column.has_amounts = column.has_amounts || amount;
    column.has_texts = column.has_texts || cell.value.kind == Kind::kText;
    column.last_style = cell.style;
  }
}

void RowJudge::note_header(const Row& row) {
  for (const Cell& cell : row.cells) columns_[cell.column - area_.left].header_style = cell.style;
}

std::string RowJudge::formula_in(const Row& row, const Cell& cell) const {
  return tracker_.text(row, cell.column).value_or("");
}

bool RowJudge::is_copy(const std::string& formula, Address cell) const {
  const auto above = formulas_.find(cell.column);
  return above != formulas_.end() &&
         above->second.formula.has_copy(formula, static_cast<int>(cell.row - above->second.row), 0);
}

void RowJudge::read_formula(const std::string& formula, Address cell, RowSigns& signs) const {
  signs.has_new_formula = true;
  RowSigns found = signs;
  found.replaces_amounts = found.replaces_amounts || (columns_[cell.column - area_.left].has_amounts &&
                                                      !formulas_.contains(cell.column));
  int cells_above = 0;
  for (const syntax::Token& token : syntax::tokens_of(formula)) {
    if (token.kind != syntax::TokenKind::kCells || !token.qualifier.empty() || !token.cells.has_corners())
      continue;
    const Area area = token.cells.area();
    if (area.has_row(cell.row) && area.bottom < kLastRow) {
      signs.has_list_formula = true;
      return;
    }
    if (area.has_column(cell.column) && area.top >= area_.top && ++cells_above > 1)
      found.replaces_amounts = true;
    if (!token.cells.has_colon || area.bottom > cell.row || area.bottom < area_.top ||
        !area.shares_column(area_))
      continue;
    if (!found.gathered) found.gathering_column = cell.column;
    found.gathered = hull_of(found.gathered.value_or(area), area);
    found.gathers_own_column = found.gathers_own_column || area.has_column(cell.column);
    found.is_running = token.cells.first.row.is_fixed && !token.cells.last.row.is_fixed;
  }
  signs = found;
}

RowSigns RowJudge::signs_of(const Row& row) const {
  RowSigns signs;
  for (const Cell& cell : row.cells) {
    if (has_formula(row, cell)) {
      const std::string formula = formula_in(row, cell);
      if (is_copy(formula, {row.number, cell.column})) {
        signs.has_list_formula = true;
      } else {
        read_formula(formula, {row.number, cell.column}, signs);
      }
    } else if (is_content(cell)) {
      ++signs.constants;
      if (cell.value.kind == Kind::kText && signs.texts++ == 0) signs.label = trim(cell.value.text());
    }
  }
  return signs;
}

bool is_total_by_formula(const RowSigns& signs) {
  if (!signs.has_new_formula) return false;
  if (!signs.gathered) return !signs.has_list_formula && is_word_for_total(signs.label);
  if (signs.is_running)
    return signs.constants == 0 || (signs.constants == signs.texts && has_word_for_total(signs.label));
  return signs.gathers_own_column || (signs.constants == signs.texts && signs.texts <= 1) ||
         has_word_for_total(signs.label);
}

std::uint32_t RowJudge::summing_column(const Row& row) const {
  for (const Cell& cell : row.cells) {
    const ColumnSigns& column = columns_[cell.column - area_.left];
    const std::optional<double> amount =
        cell.formula == 0 && column.has_amounts ? amount_in(cell) : std::nullopt;
    if (amount && std::abs(*amount - column.sum) <= 1e-6 * std::abs(*amount)) return cell.column;
  }
  return 0;
}

bool RowJudge::is_typed_total(const Row& row, const RowSigns& signs) const {
  return is_word_for_total(signs.label) || (summing_column(row) != 0 && has_word_for_total(signs.label));
}

bool RowJudge::is_styled_as_header(const Row& row, const RowSigns& signs) const {
  return has_records_ && signs.texts == columns_.size() &&
         std::ranges::all_of(row.cells, [&](const Cell& cell) {
           const ColumnSigns& column = columns_[cell.column - area_.left];
           return cell.style == column.header_style && cell.style != column.last_style;
         });
}

bool RowJudge::reads_as_header(const Row& row, const RowSigns& signs, bool follows_gap) const {
  if (signs.texts < row.cells.size()) return false;
  return std::ranges::count_if(row.cells, [&](const Cell& cell) {
           const ColumnSigns& column = columns_[cell.column - area_.left];
           const std::string_view text = trim(cell.value.text());
           return column.has_amounts && !column.has_texts && !is_digit(text[0]) && !is_placeholder(text) &&
                  !is_missing_mark(text);
         }) > (follows_gap ? 0 : 1);
}

bool RowJudge::is_like_records(const Row& row, const RowSigns& signs) const {
  return 2 * row.cells.size() > columns_.size() && signs.constants > 0 &&
         std::ranges::any_of(row.cells, [&](const Cell& cell) {
           return amount_in(cell) && (!has_records_ || columns_[cell.column - area_.left].has_amounts);
         });
}

}  // namespace xlsx
