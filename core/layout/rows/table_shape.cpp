#include "core/layout/rows/table_shape.h"

#include <algorithm>
#include <functional>
#include <map>

#include "core/layout/rows/note_text.h"
#include "core/layout/rows/spare_row.h"
#include "core/layout/rows/thresholds.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

/// The position after the last row that a sample may take.
std::size_t end_of_sample(TopRows& rows, std::size_t first) {
  std::size_t valued = 0;
  std::size_t wide = 0;
  bool is_after_gap = false;
  std::size_t end = first;
  for (; end < first + kFirstRows && rows.at(end) != nullptr; ++end) {
    const RowShape& row = *rows.at(end);
    is_after_gap = end > first && (rows.follows_gap(end) || (is_after_gap && rows.at(end - 1)->width() == 1));
    // What follows a gap may be a footer or another table, unless it is filled like the row before.
    const bool has_enough = valued > 0 || wide >= 2;
    const bool is_narrower = valued == 2 && row.width() < rows.at(first)->width();
    if (is_after_gap && has_enough && row.width() > 1 &&
        (valued >= kSeveral || is_narrower || row.has_names_only()))
      break;
    valued += row.has_values() && !row.has_names_only() ? 1U : 0U;
    wide += row.width() > 1 && (first == 0 || row.width() == rows.at(first - 1)->width()) ? 1U : 0U;
  }
  return end;
}

/// The last rows of a short table may be its footer, if they are narrower than all the others. The more they
/// are, the narrower they must be.
void drop_narrow_end(TopRows& rows, std::vector<std::size_t>& sampled) {
  const auto width = [&](std::size_t index) { return rows.at(index)->width(); };
  for (std::size_t kept = 1; kept < sampled.size(); ++kept) {
    const auto split = sampled.begin() + static_cast<std::ptrdiff_t>(kept);
    const std::size_t above = width(*std::ranges::min_element(sampled.begin(), split, {}, width));
    const std::size_t below = width(*std::ranges::max_element(split, sampled.end(), {}, width));
    const std::size_t dropped = sampled.size() - kept;
    if (dropped < kept ? below < above : kept > 1 && dropped <= kNearRows && 2 * below <= above)
      return sampled.resize(kept);
  }
}

}  // namespace

TableShape::TableShape(TopRows& rows, std::size_t first, Sample sample) {
  const std::size_t end = end_of_sample(rows, first);
  std::size_t valued = 0;
  std::size_t lone = 0;
  bool has_wide_rows = false;
  for (std::size_t i = first; i < end; ++i) {
    valued += rows.at(i)->has_values() ? 1U : 0U;
    lone += rows.at(i)->is_lone_label() ? 1U : 0U;
    has_wide_rows |= rows.at(i)->width() > 1;
  }
  const bool are_lone_labels_odd = valued > 0 || 2 * lone < end - first;
  std::vector<std::size_t> sampled;
  for (std::size_t i = first; i < end; ++i) {
    const RowShape& row = *rows.at(i);
    const std::string label = first_text(rows.row(i));
    const bool is_lone = row.is_lone_label() || (row.is_lone_year() && has_wide_rows);
    const bool is_short = i > first && row.width() < rows.at(i - 1)->width();
    const bool is_spare = looks_spare(rows.row(i)) && row.width() < rows.at(first)->width();
    const bool is_odd = (is_lone && are_lone_labels_odd) || (i > first && is_word_for_total(label)) ||
                        (is_short && has_word_for_total(label)) || (i > first && is_spare);
    if (sample == Sample::kRowsWithValues ? row.has_values() : !is_odd) sampled.push_back(i);
  }
  if (sample == Sample::kRecords) drop_narrow_end(rows, sampled);
  row_count_ = sampled.size();
  std::map<std::uint32_t, Column> found;
  for (const std::size_t i : sampled) {
    wordy_count_ += reads_as_note(first_text(rows.row(i))) ? 1U : 0U;
    for (const RowShape::Spot& spot : rows.at(i)->spots) found[spot.column].add(spot);
  }
  for (const auto& entry : found) columns_.push_back(entry.second);
}

void TableShape::Column::add(const RowShape::Spot& spot) {
  column = spot.column;
  ++filled;
  values += spot.is_value() ? 1U : 0U;
  words += spot.is_word() ? 1U : 0U;
  numbers += spot.content == Content::kNumber ? 1U : 0U;
  years += spot.content == Content::kYear ? 1U : 0U;
}

const TableShape::Column* TableShape::find(std::uint32_t column) const {
  const auto found = std::partition_point(columns_.begin(), columns_.end(),
                                          [&](const Column& c) { return c.column < column; });
  return found != columns_.end() && found->column == column ? &*found : nullptr;
}

bool TableShape::has_values() const {
  return std::any_of(columns_.begin(), columns_.end(), std::mem_fn(&Column::holds_values));
}

const TableShape::Column* TableShape::stub() const {
  const auto found = std::find_if(columns_.begin(), columns_.end(),
                                  [&](const Column& column) { return is_mostly_filled(column); });
  return found != columns_.end() ? &*found : nullptr;
}

bool TableShape::is_name(const RowShape::Spot& spot, bool is_among_years) const {
  const Column* column = find(spot.column);
  if (column == nullptr || !column->holds_values()) return false;
  const bool is_over_numbers = 2 * column->numbers > column->values;
  return spot.is_word() ||
         (is_over_numbers && (spot.content == Content::kMoment || (spot.year != 0 && is_among_years)));
}

}  // namespace xlsx
