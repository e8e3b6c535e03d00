#include "core/layout/body/body_rows.h"

#include <algorithm>
#include <utility>

#include "core/layout/rows/note_text.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

/// It fills most of the record's columns, with cells of the same kinds.
bool is_like_record(const Row& row, const RowShape& record) {
  const RowShape shape = shape_of(row);
  const auto alike = std::ranges::count_if(shape.spots, [&](const RowShape::Spot& spot) {
    const RowShape::Spot* above = record.find(spot.column);
    return above != nullptr && above->is_word() == spot.is_word();
  });
  const std::string label = first_text(row);
  return 2 * static_cast<std::size_t>(alike) > std::max(record.width(), shape.width()) &&
         !is_word_for_total(label) && !shape.starts_with_caption &&
         (shape.width() > 1 || !reads_as_note(label));
}

}  // namespace

BodyRows::BodyRows(Grid& grid, const Options& options, Bounds bounds, Notes& notes, SkippedLabels* skipped)
    : RowWindow(grid.workbook().resources()),
      grid_(grid),
      options_(options),
      bounds_(std::move(bounds)),
      notes_(notes),
      skipped_(skipped),
      stop_at_(options.stop_at),
      skip_rows_(options.skip_rows.begin(), options.skip_rows.end()),
      takes_every_row_(options.footer.value_or(0) == 0 && skip_rows_.empty() && !options.skips_hidden),
      last_rows_(grid.workbook().resources()),
      last_read_(bounds_.row_above) {}

bool BodyRows::is_blank_row(std::uint32_t number) const {
  return !(options_.skips_hidden && grid_.is_row_hidden(number)) &&
         !(number < left_out_.size() && left_out_[number]);
}

void BodyRows::mark_left_out(std::uint32_t number) {
  if (left_out_.size() <= number) left_out_.resize(number + 1);
  left_out_[number] = true;
}

std::uint64_t BodyRows::count_from(std::size_t index) const {
  if (index >= ahead_.size()) return 0;
  const auto first = left_out_.begin() + static_cast<std::ptrdiff_t>(std::min<std::size_t>(
                                             ahead_.at(index).number, left_out_.size()));
  return ahead_.size() - index + rest_count_ +
         static_cast<std::uint64_t>(std::count(first, left_out_.end(), true));
}

void BodyRows::count_rest() {
  while (read() != nullptr) ++rest_count_;
}

void BodyRows::return_to_grid(std::size_t index) {
  for (std::size_t i = ahead_.size(); i > index; --i) grid_.put_back(ahead_.at(i - 1));
  is_at_end_ = true;
}

const Row* BodyRows::read() {
  if (takes_every_row_) return read_within_bounds();
  for (;;) {
    const Row* row = read_within_bounds();
    // A count of footer rows counts every filled row, skipped or not.
    if (const std::uint32_t count = options_.footer.value_or(0); row != nullptr && count > 0) {
      last_rows_.push(*row);
      if (last_rows_.size() <= count) continue;
      row = &last_rows_.pop();
    }
    if (row == nullptr) return nullptr;
    const bool is_by_pattern = matches_skip_rows(*row);
    if (!is_by_pattern && !(row->is_hidden && options_.skips_hidden)) {
      last_kept_ = row->number;
      return row;
    }
    if (skipped_ != nullptr) skipped_->add(*row, last_kept_, is_by_pattern);
    mark_left_out(row->number);
    // The row after it takes its place below the gap.
    if (follows_gap(row->number) && after_gaps_.size() == row->number + 1) after_gaps_.push_back(true);
  }
}

const Row* BodyRows::read_within_bounds() {
  const Row* row = nullptr;
  while (row == nullptr && !is_at_end_) {
    row = grid_.next();
    if (row != nullptr && row->number >= bounds_.end_row) grid_.put_back(*std::exchange(row, nullptr));
    is_at_end_ = row == nullptr;
    if (row != nullptr && bounds_.table) row = within_table(*row);
  }
  if (row == nullptr) return nullptr;
  bool is_after_gap = false;
  while (++last_read_ < row->number && !is_after_gap) is_after_gap = is_blank_row(last_read_);
  last_read_ = row->number;
  if (std::exchange(has_read_data_, true) && is_after_gap) {
    after_gaps_.resize(row->number + 1);
    after_gaps_[row->number] = true;
    is_at_end_ = options_.blank_rows == BlankRows::kStop;
  }
  if (stop_at_ && stop_at_->matches(first_text(*row))) is_at_end_ = true;
  return is_at_end_ ? nullptr : row;
}

const Row* BodyRows::within_table(const Row& row) {
  const ExcelTable& table = *bounds_.table;
  clipped_ = row.clipped(table.area.left, table.area.right);
  if (row.number == table.area.bottom) last_in_table_ = shape_of(clipped_);
  const bool goes_on = last_in_table_ && !table.has_totals && last_in_table_->number + 1 == row.number &&
                       is_like_record(clipped_, *last_in_table_);
  if (goes_on) last_in_table_->number = row.number;
  const bool is_inside = (table.area.has_row(row.number) || goes_on) &&
                         (first_filled(clipped_) != nullptr || !clipped_.formulas.empty());
  if (!is_inside) {
    notes_.outside_table(row, table, "left out because it lies");
    return nullptr;
  }
  if (clipped_.cells.size() < row.cells.size() && !has_noted_cells_beside_)
    has_noted_cells_beside_ = notes_.beside_table(row, table);
  return &clipped_;
}

bool BodyRows::matches_skip_rows(const Row& row) const {
  if (skip_rows_.empty()) return false;
  const std::string text = first_text(row);
  return std::any_of(skip_rows_.begin(), skip_rows_.end(),
                     [&](const Wildcard& pattern) { return pattern.matches(text); });
}

}  // namespace xlsx
