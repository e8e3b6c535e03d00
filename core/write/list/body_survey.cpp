#include "core/write/list/body_survey.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "core/formula/lexer.h"
#include "core/layout/rows/note_text.h"
#include "core/model/cell_details.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

bool is_constant(const Cell& cell) {
  return cell.formula == 0 && (cell.value.kind != Kind::kText || !trim(cell.value.text()).empty());
}

bool is_content(const Cell& cell) { return cell.formula != 0 || is_constant(cell); }

std::optional<double> amount_in(const Cell& cell) {
  if (cell.value.kind == Kind::kInteger) return static_cast<double>(cell.value.integer);
  return cell.value.kind == Kind::kReal ? std::optional(cell.value.real) : std::nullopt;
}

class BodyReader {
 public:
  BodyReader(const FillSite& site, const BodyBounds& bounds)
      : site_(site),
        bounds_(bounds),
        area_(bounds.area),
        tracker_(site.workbook().resources()),
        columns_(area_.right + 1 - area_.left) {
    body_.bottom = area_.bottom;
  }

  BodySurvey run() {
    const auto rows = site_.workbook().open_stored_rows(site_.original(), {});
    while (const Row* row = rows->next()) {
      if (!row->formulas.empty()) tracker_.note(*row);
      if (row->number < area_.top) {
        if (row->number + 1 == area_.top) note_header(row->clipped(area_.left, area_.right));
        continue;
      }
      survey_.has_hidden_rows = survey_.has_hidden_rows || row->is_hidden;
      const Row own = row->clipped(area_.left, area_.right);
      const auto is_beside = [&](const Cell& cell) {
        return !area_.has_column(cell.column) && is_content(cell);
      };
      if (own.cells.size() < row->cells.size() && std::ranges::any_of(row->cells, is_beside))
        last_flanked_row_ = row->number;
      if (std::ranges::any_of(own.cells, is_content)) take(own);
    }
    if (!has_ended_) end_before_break();
    survey_.body = std::move(body_);
    return std::move(survey_);
  }

 private:
  /// What a row says of itself, in the list's columns.
  struct RowSigns {
    std::size_t constants = 0;
    std::size_t texts = 0;
    /// Its first text.
    std::string_view label{};
    /// A formula that is not a copy of the one above it.
    bool has_new_formula = false;
    /// One that is, or that reads its own row.
    bool has_list_formula = false;
    /// What its new formulas gather of the rows above, and the first cell that does.
    std::optional<Area> gathered{};
    std::uint32_t gathering_column = 0;
    bool gathers_own_column = false;
    /// It is written as a running sum is.
    bool is_running = false;
  };

  struct ColumnSigns {
    double sum = 0;
    bool has_amounts = false;
    bool has_texts = false;
    std::uint32_t header_style = 0;
    std::uint32_t last_style = 0;
  };

  void note_header(const Row& row) {
    for (const Cell& cell : row.cells) columns_[cell.column - area_.left].header_style = cell.style;
  }

  [[nodiscard]] std::string formula_in(const Row& row, const Cell& cell) const {
    return tracker_.text(row, cell.column).value_or("");
  }

  [[nodiscard]] bool is_copy(const std::string& formula, Address cell) const {
    const auto above = body_.formulas.find(cell.column);
    return above != body_.formulas.end() &&
           above->second.formula.has_copy(formula, static_cast<int>(cell.row - above->second.row), 0);
  }

  void read_formula(const std::string& formula, Address cell, RowSigns& signs) const {
    signs.has_new_formula = true;
    RowSigns found = signs;
    for (const syntax::Token& token : syntax::tokens_of(formula)) {
      if (token.kind != syntax::TokenKind::kCells || !token.qualifier.empty() || !token.cells.has_corners())
        continue;
      const Area area = token.cells.area();
      if (area.has_row(cell.row)) {
        signs.has_list_formula = true;
        return;
      }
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

  [[nodiscard]] RowSigns signs_of(const Row& row) const {
    RowSigns signs;
    for (const Cell& cell : row.cells) {
      if (cell.formula != 0) {
        const std::string formula = formula_in(row, cell);
        if (is_copy(formula, {row.number, cell.column})) {
          signs.has_list_formula = true;
        } else {
          read_formula(formula, {row.number, cell.column}, signs);
        }
      } else if (is_constant(cell)) {
        ++signs.constants;
        if (cell.value.kind == Kind::kText && signs.texts++ == 0) signs.label = trim(cell.value.text());
      }
    }
    return signs;
  }

  static bool is_total_by_formula(const RowSigns& signs) {
    if (!signs.has_new_formula) return false;
    if (!signs.gathered) return !signs.has_list_formula && is_word_for_total(signs.label);
    if (signs.is_running)
      return signs.constants == 0 || (signs.constants == signs.texts && has_word_for_total(signs.label));
    return signs.gathers_own_column || (signs.constants == signs.texts && signs.texts <= 1) ||
           has_word_for_total(signs.label);
  }

  /// The column of a number that is the sum of the records above it; 0 if there is none.
  [[nodiscard]] std::uint32_t summing_column(const Row& row) const {
    for (const Cell& cell : row.cells) {
      const ColumnSigns& column = columns_[cell.column - area_.left];
      const std::optional<double> amount =
          cell.formula == 0 && column.has_amounts ? amount_in(cell) : std::nullopt;
      if (amount && std::abs(*amount - column.sum) <= 1e-6 * std::abs(*amount)) return cell.column;
    }
    return 0;
  }

  [[nodiscard]] bool is_typed_total(const Row& row, const RowSigns& signs) const {
    return is_word_for_total(signs.label) || (summing_column(row) != 0 && has_word_for_total(signs.label));
  }

  /// Whether it has only words, also in columns that had only numbers.
  [[nodiscard]] bool is_header(const Row& row, const RowSigns& signs) const {
    if (signs.texts < row.cells.size()) return false;
    std::size_t over_amounts = 0;
    bool has_header_style = true;
    for (const Cell& cell : row.cells) {
      const ColumnSigns& column = columns_[cell.column - area_.left];
      const std::string_view text = trim(cell.value.text());
      if (column.has_amounts && !column.has_texts && !is_digit(text[0]) && !is_placeholder(text) &&
          !is_missing_mark(text))
        ++over_amounts;
      has_header_style =
          has_header_style && cell.style == column.header_style && cell.style != column.last_style;
    }
    const bool is_set_apart = has_header_style && record_count_ > 0 && row.cells.size() == columns_.size();
    return is_set_apart || over_amounts > (has_gap_ ? 0 : 1);
  }

  [[nodiscard]] bool is_note(const RowSigns& signs) const {
    if (signs.constants != 1 || signs.texts != 1 || signs.has_list_formula) return false;
    return (has_gap_ && columns_.size() > 1) || (!has_wordy_records_ && reads_as_note(signs.label));
  }

  void add(const Row& row) {
    constexpr std::size_t kRecordsForWording = 100;
    std::erase_if(body_.formulas, [&](const auto& entry) {
      const Cell* cell = row.find(entry.first);
      return cell == nullptr || cell->formula == 0;
    });
    for (const Cell& cell : row.cells) {
      if (cell.formula != 0) {
        add_formula(row, cell);
      } else if (is_constant(cell)) {
        if (body_.last_record() != row.number) ++record_count_;
        body_.last_constant = {row.number, cell.column};
        body_.last_flanked_row = last_flanked_row_;
        if (cell.value.kind == Kind::kText && record_count_ <= kRecordsForWording &&
            &cell == row.cells.data())
          has_wordy_records_ = has_wordy_records_ || reads_as_note(trim(cell.value.text()));
      }
      ColumnSigns& column = columns_[cell.column - area_.left];
      const std::optional<double> amount = amount_in(cell);
      column.sum += amount.value_or(0);
      column.has_amounts = column.has_amounts || amount;
      column.has_texts = column.has_texts || cell.value.kind == Kind::kText;
      column.last_style = cell.style;
    }
    body_.last_filled_row = row.number;
    body_.bottom = std::max(body_.bottom, row.number);
  }

  void add_formula(const Row& row, const Cell& cell) {
    const std::string text = formula_in(row, cell);
    if (row.number == area_.top) survey_.first_formulas[cell.column] = text;
    if (is_copy(text, {row.number, cell.column})) return;
    const Formula& formula = *row.formula_of(cell);
    body_.formulas[cell.column] = {CopiedFormula(text), row.number, !formula.array_area.empty(),
                                   formula.is_dynamic};
  }

  /// From here on, rows belong to the body only if what follows shows it.
  void note_break(std::uint32_t row) {
    if (before_break_) return;
    before_break_ = body_;
    first_after_break_ = row;
  }

  void end_before_break() {
    has_ended_ = true;
    if (!before_break_) return;
    if (bounds_.end == BodyBounds::End::kArea) survey_.has_total = true;
    body_ = *std::move(before_break_);
    survey_.first_row_below = first_after_break_;
    survey_.last_row_below = last_row_;
  }

  void note_below(std::uint32_t row) {
    if (survey_.first_row_below == 0) survey_.first_row_below = row;
    survey_.last_row_below = row;
  }

  /// Blank rows that the total covers belong to the body, and so do the records among them.
  void end_at_total(const Row& row, const RowSigns& signs) {
    const std::uint32_t reached = before_break_ ? before_break_->bottom : body_.bottom;
    const bool covers_more = signs.gathered && signs.gathered->top <= area_.top &&
                             signs.gathered->bottom > reached &&
                             (first_foreign_row_ == 0 || body_.bottom < first_foreign_row_) &&
                             body_.bottom <= signs.gathered->bottom;
    if (covers_more) {
      before_break_.reset();
      body_.bottom =
          std::min(signs.gathered->bottom, (first_foreign_row_ != 0 ? first_foreign_row_ : row.number) - 1);
      survey_.first_row_below = first_foreign_row_;
    }
    end_before_break();
    if (signs.gathered && signs.gathered->top > area_.top + 1 && signs.gathered->has_row(body_.last_record()))
      survey_.subtotal = {row.number, signs.gathering_column};
    survey_.has_total = signs.gathered && signs.gathered->top <= area_.top;
    if (survey_.has_total) total_ = {row.number, signs.gathering_column};
    note_below(row.number);
  }

  void take_within_bounds(const Row& row) {
    if (bounds_.end == BodyBounds::End::kArea && !row.formulas.empty() &&
        is_total_by_formula(signs_of(row))) {
      note_break(row.number);
      before_break_->bottom = std::min(before_break_->bottom, row.number - 1);
    } else if (std::ranges::any_of(row.cells, is_constant)) {
      before_break_.reset();
    }
    add(row);
  }

  void take_beyond_bounds(const Row& row) {
    if (row.number > std::max(body_.bottom, previous_row_) + 1) {
      has_gap_ = true;
      note_break(row.number);
    }
    const RowSigns signs = signs_of(row);
    if (is_total_by_formula(signs)) return end_at_total(row, signs);
    if (is_header(row, signs)) {
      end_before_break();
      return note_below(row.number);
    }
    const bool is_total = is_typed_total(row, signs);
    if (is_total && !has_gap_ && signs.constants > signs.texts)
      survey_.typed_total = {row.number, row.cells[0].column};
    const bool is_foreign = signs.constants == 0
                                ? !signs.has_list_formula
                                : bounds_.end != BodyBounds::End::kOpen || is_total || is_note(signs);
    if (is_foreign) {
      note_break(row.number);
      if (first_foreign_row_ == 0) first_foreign_row_ = row.number;
      return;
    }
    // What lies between two records, with no gap, is a part of the list.
    if (!has_gap_ && signs.constants > 1) {
      before_break_.reset();
      first_foreign_row_ = 0;
      survey_.typed_total = {};
    }
    add(row);
  }

  /// A second total of the same column, over rows below the first, makes that a subtotal.
  void look_for_more_groups(const Row& row) {
    const Cell* cell = row.find(total_.column);
    if (cell == nullptr || cell->formula == 0) return;
    RowSigns signs;
    read_formula(formula_in(row, *cell), {row.number, cell->column}, signs);
    if (signs.gathered && signs.gathered->top == total_.row + 1 && signs.gathered->bottom + 1 == row.number)
      survey_.subtotal = total_;
    total_ = {};
  }

  void take(const Row& row) {
    using End = BodyBounds::End;
    const bool is_fixed = bounds_.end == End::kTable || bounds_.end == End::kArea;
    if (!has_ended_ && row.number > area_.bottom && (is_fixed || row.number >= bounds_.end_row))
      end_before_break();
    previous_row_ = std::exchange(last_row_, row.number);
    if (has_ended_) {
      if (total_.row != 0) look_for_more_groups(row);
      if (bounds_.end == End::kArea && survey_.first_row_below == 0 && !row.formulas.empty())
        survey_.has_total = signs_of(row).gathered.value_or(Area{kLastRow}).top <= area_.top;
      if (!bounds_.has_totals_row || row.number > area_.bottom + 1) note_below(row.number);
    } else if (row.number <= area_.bottom) {
      take_within_bounds(row);
    } else {
      take_beyond_bounds(row);
    }
  }

  const FillSite& site_;
  const BodyBounds& bounds_;
  const Area& area_;
  FormulaTracker tracker_;
  std::vector<ColumnSigns> columns_;
  BodySurvey survey_;
  BodyContents body_;
  /// The body as it was before the first gap, or the first row that may not belong to it.
  std::optional<BodyContents> before_break_;
  std::uint32_t first_after_break_ = 0;
  std::uint32_t first_foreign_row_ = 0;
  std::uint32_t previous_row_ = 0;
  std::uint32_t last_row_ = 0;
  std::uint32_t last_flanked_row_ = 0;
  std::size_t record_count_ = 0;
  /// The total that ended the body, until the next formula in its column.
  Address total_{};
  bool has_gap_ = false;
  bool has_wordy_records_ = false;
  bool has_ended_ = false;
};

}  // namespace

BodySurvey survey_body(const FillSite& site, const BodyBounds& bounds) {
  return BodyReader(site, bounds).run();
}

}  // namespace xlsx
