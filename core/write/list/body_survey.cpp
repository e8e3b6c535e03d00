#include "core/write/list/body_survey.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/formula/lexer.h"
#include "core/layout/rows/note_text.h"
#include "core/write/list/row_signs.h"

namespace xlsx {
namespace {

class BodyReader {
 public:
  BodyReader(const FillSite& site, const BodyBounds& bounds)
      : site_(site),
        bounds_(bounds),
        area_(bounds.area),
        judge_(area_, site.workbook().resources(), body_.formulas) {
    body_.bottom = area_.bottom;
  }

  BodySurvey run() {
    const auto rows = site_.workbook().open_stored_rows(site_.original(), {});
    while (const Row* row = rows->next()) {
      if (!row->formulas.empty()) judge_.note_formulas(*row);
      if (row->number < area_.top) {
        if (row->number + 1 == area_.top) judge_.note_header(row->clipped(area_.left, area_.right));
        continue;
      }
      survey_.has_hidden_rows = survey_.has_hidden_rows || row->is_hidden;
      const Row own = row->clipped(area_.left, area_.right);
      flanked_above_ = last_flanked_row_;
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
  [[nodiscard]] bool is_note(const RowSigns& signs) const {
    if (signs.constants != 1 || signs.texts != 1 || signs.has_list_formula) return false;
    return (has_gap_ && area_.right > area_.left) || (!has_wordy_records_ && reads_as_note(signs.label));
  }

  void add(const Row& row) {
    constexpr std::size_t kRecordsForWording = 100;
    for (auto entry = body_.formulas.begin(); entry != body_.formulas.end();) {
      const Cell* cell = row.find(entry->first);
      ColumnFormula& model = entry->second;
      const bool is_overtyped = cell != nullptr && is_constant(row, *cell);
      const bool stays =
          is_overtyped ? model.is_filled_down && !model.is_overtyped : cell != nullptr && cell->formula != 0;
      model.is_overtyped = is_overtyped;
      entry = stays ? std::next(entry) : body_.formulas.erase(entry);
    }
    for (const Cell& cell : row.cells) {
      if (has_formula(row, cell)) {
        add_formula(row, cell);
      } else if (is_content(cell)) {
        if (body_.last_record() != row.number && record_count_++ == 0) survey_.first_record = row.number;
        body_.last_constant = {row.number, cell.column};
        body_.last_flanked_row = last_flanked_row_;
        if (row.number == area_.top) survey_.first_constants.insert(cell.column);
        if (cell.value.kind == Kind::kText && record_count_ <= kRecordsForWording &&
            &cell == row.cells.data())
          has_wordy_records_ = has_wordy_records_ || reads_as_note(trim(cell.value.text()));
      }
    }
    judge_.note_body_row(row);
    body_.last_filled_row = row.number;
    body_.bottom = std::max(body_.bottom, row.number);
  }

  void add_formula(const Row& row, const Cell& cell) {
    const std::string text = judge_.formula_in(row, cell);
    if (row.number == area_.top) survey_.first_formulas[cell.column] = text;
    if (judge_.is_copy(text, {row.number, cell.column})) {
      body_.formulas[cell.column].is_filled_down = true;
      return;
    }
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
    const bool starts_lower = signs.gathered && signs.gathered->top > area_.top &&
                              signs.gathered->top <= area_.top + 2 &&
                              signs.gathered->has_row(body_.last_record()) && first_foreign_row_ == 0;
    if (starts_lower) survey_.true_top = signs.gathered->top;
    if (covers_more) {
      before_break_.reset();
      body_.bottom =
          std::min(signs.gathered->bottom, (first_foreign_row_ != 0 ? first_foreign_row_ : row.number) - 1);
      survey_.first_row_below = first_foreign_row_;
      survey_.doubtful_row = {};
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
        is_total_by_formula(judge_.signs_of(row))) {
      note_break(row.number);
      before_break_->bottom = std::min(before_break_->bottom, row.number - 1);
    } else if (std::ranges::any_of(row.cells, [&](const Cell& cell) { return is_constant(row, cell); })) {
      before_break_.reset();
    }
    add(row);
  }

  [[nodiscard]] bool is_foreign(const RowSigns& signs, bool is_total) const {
    if (signs.constants == 0) return !signs.has_list_formula;
    const bool is_unusual_total =
        signs.replaces_amounts && !signs.has_list_formula && signs.constants == 1 && signs.texts == 1;
    return bounds_.end != BodyBounds::End::kOpen || is_total || is_unusual_total || is_note(signs);
  }

  /// For the first record after a gap.
  void doubt_gap(const Row& row) {
    if (record_count_ == 0 && row.number == area_.top + 1) {
      survey_.true_top = row.number;
    } else if (flanked_above_ + 1 == row.number) {
      // Rows that were inserted for a list beside this one leave such a gap.
      has_gap_ = false;
    } else if (survey_.doubtful_row.row == 0) {
      survey_.doubtful_row = {row.number, row.cells[0].column};
    }
  }

  void take_beyond_bounds(const Row& row) {
    const bool follows_gap = row.number > std::max(body_.bottom, previous_row_) + 1;
    const bool is_first_gap = follows_gap && !before_break_;
    if (follows_gap) {
      has_gap_ = true;
      note_break(row.number);
    }
    const RowSigns signs = judge_.signs_of(row);
    if (is_total_by_formula(signs)) return end_at_total(row, signs);
    const bool is_worded_as_header = judge_.reads_as_header(row, signs, has_gap_);
    if (judge_.is_styled_as_header(row, signs) || (is_worded_as_header && has_gap_)) {
      end_before_break();
      return note_below(row.number);
    }
    if (is_worded_as_header) {
      // Only a total that covers this row shows that it is a record.
      note_break(row.number);
      has_gap_ = true;
      survey_.doubtful_row = {row.number, row.cells[0].column};
    }
    const bool is_total = judge_.is_typed_total(row, signs) && !signs.has_new_formula;
    if (is_total && !has_gap_ && signs.constants > signs.texts)
      survey_.typed_total = {row.number, row.cells[0].column};
    if (is_foreign(signs, is_total)) {
      note_break(row.number);
      if (first_foreign_row_ == 0) first_foreign_row_ = row.number;
      return;
    }
    if (is_first_gap && judge_.is_like_records(row, signs)) doubt_gap(row);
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
    judge_.read_formula(judge_.formula_in(row, *cell), {row.number, cell->column}, signs);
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
        survey_.has_total = judge_.signs_of(row).gathered.value_or(Area{kLastRow}).top <= area_.top;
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
  BodySurvey survey_;
  BodyContents body_;
  RowJudge judge_;
  /// The body as it was before the first gap, or the first row that may not belong to it.
  std::optional<BodyContents> before_break_;
  std::uint32_t first_after_break_ = 0;
  std::uint32_t first_foreign_row_ = 0;
  std::uint32_t previous_row_ = 0;
  std::uint32_t last_row_ = 0;
  std::uint32_t last_flanked_row_ = 0;
  /// The same, before the row that is being read.
  std::uint32_t flanked_above_ = 0;
  std::size_t record_count_ = 0;
  /// The total that ended the body, until the next formula in its column.
  Address total_{};
  bool has_gap_ = false;
  bool has_wordy_records_ = false;
  bool has_ended_ = false;
};

std::pair<std::uint32_t, std::uint32_t> rows_read_by(const ColumnFormula& model) {
  std::pair rows(model.row, model.row);
  for (const syntax::Token& token : syntax::tokens_of(model.formula.text())) {
    if (token.kind != syntax::TokenKind::kCells || !token.qualifier.empty()) continue;
    for (const syntax::Coordinate& row : {token.cells.first.row, token.cells.last.row}) {
      if (!row.is_fixed && row.place != 0)
        rows = {std::min(rows.first, row.place), std::max(rows.second, row.place)};
    }
  }
  return rows;
}

}  // namespace

std::uint32_t rows_read_above(const ColumnFormula& model) { return model.row - rows_read_by(model).first; }

std::uint32_t rows_read_below(const ColumnFormula& model) { return rows_read_by(model).second - model.row; }

BodySurvey survey_body(const FillSite& site, const BodyBounds& bounds) {
  return BodyReader(site, bounds).run();
}

}  // namespace xlsx
