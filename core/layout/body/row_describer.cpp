#include "core/layout/body/row_describer.h"

#include <algorithm>
#include <utility>

#include "core/layout/rows/note_text.h"
#include "core/layout/rows/thresholds.h"

namespace xlsx {
namespace {

bool are_alike(const Cell& a, const Cell& b) {
  if (a.column != b.column || a.value.kind != b.value.kind) return false;
  return kKindsWithBytes.has(a.value.kind) ? equals_ignoring_case(trim(a.value.text()), trim(b.value.text()))
                                           : a.value.integer == b.value.integer;
}

bool is_piece_of_line(const Cell& cell) {
  const std::string_view text = cell.value.kind == Kind::kText ? trim(cell.value.text()) : "";
  return text.size() >= kSeveral && text.find_first_not_of("*-=_") == std::string_view::npos;
}

/// A row's label is the text cells that it starts with.
TotalWord total_word_of(const Row& row, const TableShape& shape) {
  const Cell* first = first_filled(row);
  for (const Cell& cell : row.cells) {
    if (!is_filled(cell)) continue;
    if (cell.value.kind != Kind::kText || (&cell != first && shape.holds_values(cell.column))) break;
    if (&cell == first && is_word_for_total(trim(cell.value.text()))) return TotalWord::kWholeLabel;
    if (has_word_for_total(trim(cell.value.text()))) return TotalWord::kInLabel;
  }
  return TotalWord::kNone;
}

}  // namespace

RowDescriber::RowDescriber(Grid& grid, const TableShape& shape, const RowQueue& first_rows,
                           const Header& header, const std::vector<HeldRow>& header_rows,
                           std::uint32_t totals_row)
    : shape_(shape),
      header_(header),
      header_rows_(header_rows),
      totals_row_(totals_row),
      shape_has_values_(shape.has_values()),
      sums_(grid, shape, first_rows, header) {
  for (const HeaderName& name : header.names) known_columns_.insert(name.column);
  for (const TableShape::Column& column : shape.columns()) {
    known_columns_.insert(column.column);
    usual_cells_ += shape.is_always_filled(column) ? 1U : 0U;
  }
  const auto is_usual = [&](const TableShape::Column& column) { return shape.is_mostly_filled(column); };
  mostly_filled_ = static_cast<std::size_t>(std::ranges::count_if(shape.columns(), is_usual));
  usual_cells_ = std::max<std::size_t>(usual_cells_, mostly_filled_ > 1 ? 2 : 1);
  for (const HeldRow& row : header_rows) header_has_values_ |= shape_of(row.row()).has_values();
}

bool RowDescriber::has_plain_value(const Row& row) const {
  for (const Cell& cell : row.cells) {
    const Value& value = cell.value;
    const bool is_value =
        value.kind != Kind::kText || (value.size > 0 && value.size <= kShortText &&
                                      is_digit(value.text().back()) && is_digit(value.chars[0]));
    if (is_value) return !header_has_values_ || !is_header_row(row);
  }
  return false;
}

bool RowDescriber::is_header_row(const Row& row) const {
  return std::any_of(header_rows_.begin(), header_rows_.end(), [&](const HeldRow& held) {
    const Row& names = held.row();
    return names.cells.size() == row.cells.size() && (row.cells.size() > 1 || width() == 1) &&
           std::equal(names.cells.begin(), names.cells.end(), row.cells.begin(), are_alike);
  });
}

bool RowDescriber::renames_values(const Row& row) const {
  if (header_rows_.size() != 1 || header_rows_[0].row().cells.size() != row.cells.size()) return false;
  std::size_t repeated = 0;
  std::size_t renamed = 0;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    if (!shape_.holds_values(row.cells[i].column)) continue;
    ++(are_alike(row.cells[i], header_rows_[0].row().cells[i]) ? repeated : renamed);
  }
  return repeated > 0 && renamed > 0;
}

bool RowDescriber::is_spare(const Row& row) {
  if (row.cells.empty()) return false;
  const Value& first = row.cells[0].value;
  const std::int64_t before =
      std::exchange(running_number_, first.kind == Kind::kInteger ? first.integer : 0);
  if (!looks_spare(row)) return false;
  if (running_number_ <= 0) return true;
  // Where no cell is left to fill in, the number is the record's own. So is a year.
  return running_number_ - 1 == before && count_filled(row) < width() &&
         (content_of(first) != Content::kYear || running_number_ <= row.number);
}

void RowDescriber::describe_cells(const RowShape& cells, RowTraits& traits) const {
  traits.cells = cells.width();
  const bool is_among_years = cells.has_run_of_years();
  for (const RowShape::Spot& spot : cells.spots) {
    const bool is_mark = cells.width() > 1 && &spot != cells.spots.data() && shape_.holds_values(spot.column);
    if (shape_.is_name(spot, is_among_years)) {
      ++traits.names;
    } else if (spot.is_value() || is_mark) {
      ++traits.values;
    }
    traits.fills_other_column |= !known_columns_.contains(spot.column);
  }
  traits.is_sparse = 2 * cells.width() < mostly_filled_;
  traits.lacks_usual_cell = traits.is_sparse;
  traits.starts_with_word = cells.width() > 0 && cells.spots[0].is_word();
  traits.has_word_for_key = traits.starts_with_word && shape_.holds_values(cells.spots[0].column);
  for (const TableShape::Column& column : shape_.columns()) {
    if (cells.find(column.column) != nullptr) continue;
    traits.lacks_common_cells += shape_.is_mostly_filled(column) ? 1U : 0U;
    if (!shape_.is_always_filled(column)) continue;
    traits.lacks_usual_cell = true;
    traits.lacks_usual_text |= !column.holds_values();
  }
  // A second label in a margin, which few records fill, is a heading of the same kind.
  const bool is_label_with_margin =
      cells.width() == 2 && !cells.has_values() && takes_label_after_margin(cells.spots[1].column);
  const TableShape::Column* first = cells.width() > 0 ? shape_.find(cells.spots[0].column) : nullptr;
  const bool is_year_as_label = cells.is_lone_year() && (first == nullptr || first->years == 0);
  traits.is_lone_label =
      usual_cells_ > 1 && (cells.is_lone_label() || is_year_as_label || is_label_with_margin);
  traits.is_summary = traits.follows_gap && traits.lacks_usual_text && traits.values > 0 &&
                      first != nullptr && first->words == 0 && shape_.is_name(cells.spots[0], false);
}

bool RowDescriber::is_note(const Row& row, const RowShape& cells, const RowTraits& traits) const {
  const bool is_short = traits.lacks_usual_cell || traits.is_lone_label || traits.names > 0 ||
                        (traits.follows_gap && !shape_.has_wordy_records());
  if (cells.width() == 0 || !is_short) return false;
  const std::string first = first_text(row);
  const bool has_words_after =
      std::all_of(cells.spots.begin() + 1, cells.spots.end(),
                  [](const RowShape::Spot& spot) { return spot.content == Content::kLabel; });
  if (!has_words_after) return false;
  const bool is_like_records =
      !traits.follows_gap &&
      (cells.width() == 1 ? !shape_has_values_ && shape_.has_wordy_records() : !traits.lacks_usual_cell);
  if (is_like_records && (cells.width() == 1 || !cells.starts_with_caption)) return false;
  if (cells.width() == 1) return !cells.has_values() && (reads_as_note(first) || is_word_for_total(first));
  if (cells.width() > 2 || (is_like_records && traits.names == 0)) return false;
  // A mark or a caption, and then its text. A bare number may as well be the key of a record.
  const std::string second(trim(plain_text(row.find(cells.spots[1].column)->value)));
  if (cells.has_values()) return is_footnote_mark(first) && reads_as_note(second) && traits.lacks_usual_cell;
  return cells.starts_with_caption ||
         (is_footnote_mark(first) && (shape_has_values_ || !is_letter(first[0]))) ||
         (shape_has_values_ && reads_as_note(first) && !shape_.has_wordy_records());
}

bool RowDescriber::has_header_words(const Row& row, const RowShape& cells, const RowTraits& traits) const {
  if (cells.width() < 2 || traits.values > 0 || traits.names == 0) return false;
  std::set<std::string> names;
  for (const auto& [column, label] : labels_of(row, LabelMarks::kRaisedKept)) {
    if (shape_.holds_values(column)) names.insert(label);
  }
  const auto shares_a_name = [&](const HeldRow& held) {
    return std::any_of(row.cells.begin(), row.cells.end(), [&](const Cell& cell) {
      const Cell* name = held.row().find(cell.column);
      return name != nullptr && is_filled(cell) && are_alike(*name, cell);
    });
  };
  return names.size() >= 2 || std::any_of(header_rows_.begin(), header_rows_.end(), shares_a_name);
}

OddRow RowDescriber::judge(const Row& row, bool follows_gap, std::optional<RowsBelow> below) {
  const RowShape cells = shape_of(row);
  RowTraits traits;
  traits.number = row.number;
  traits.follows_gap = follows_gap;
  describe_cells(cells, traits);
  traits.reads_as_note = is_note(row, cells, traits);
  traits.repeats_header = is_header_row(row);
  traits.is_other_title = cells.width() == 1 && cells.spots[0].column == header_.title_column &&
                          first_filled(row) != nullptr &&
                          label_of(first_filled(row)->value, LabelMarks::kDropped) != header_.title;
  traits.reads_as_header = has_header_words(row, cells, traits);
  traits.renames_values = traits.reads_as_header && renames_values(row);
  traits.total_word = total_word_of(row, shape_);
  traits.is_totals_of_excel_table = row.number == totals_row_;
  traits.has_formula = !row.formulas.empty();
  traits.is_spare = is_spare_;
  traits.is_line = !row.cells.empty() && std::ranges::all_of(row.cells, is_piece_of_line);
  traits.fills_stub = shape_.stub() != nullptr && cells.find(shape_.stub()->column) != nullptr;
  traits.sums = sums_.describe(row, follows_gap, below);
  const Role role = role_of(traits);
  sums_.settle(row, role, traits);
  return {role, traits};
}

}  // namespace xlsx
