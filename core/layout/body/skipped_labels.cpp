#include "core/layout/body/skipped_labels.h"

#include <algorithm>
#include <utility>

#include "core/formula/idioms.h"
#include "core/layout/rows/row_shape.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

bool is_same_value(const Value& a, const Value& b) {
  return a.kind == b.kind &&
         (kKindsWithBytes.has(a.kind) ? trim(a.text()) == trim(b.text()) : a.integer == b.integer);
}

bool is_one_label(const Row& row) {
  if (count_filled(row) != 1) return false;
  const RowShape shape = shape_of(row);
  return shape.is_lone_label() || shape.is_lone_year();
}

bool is_two_texts(const Row& row) { return count_filled(row) == 2 && !shape_of(row).has_values(); }

}  // namespace

bool SkippedLabels::is_totals(const Row& row, bool is_by_pattern) const {
  // A full row that merely is hidden may be a record of a firm called Total Tools, or hold a running sum.
  const bool is_odd = is_by_pattern || count_filled(row) < header_.names.size();
  bool is_in_label = true;
  for (const Cell& cell : row.cells) {
    if (!is_filled(cell)) continue;
    is_in_label = is_in_label && cell.value.kind == Kind::kText;
    const std::string_view label = is_in_label ? trim(cell.value.text()) : "";
    if (is_in_label && (is_word_for_total(label) || (is_odd && has_word_for_total(label)))) return true;
    const Formula* formula = is_odd ? row.formula_of(cell) : nullptr;
    if (std::string buffer; formula != nullptr && summed_area_above(formula->spelled(buffer).value_or(""),
                                                                    {row.number, cell.column}))
      return true;
  }
  return false;
}

bool SkippedLabels::repeats_header(const Row& row) const {
  return std::ranges::any_of(header_rows_, [&](const HeldRow& held) {
    return std::ranges::equal(held.row().cells, row.cells, [](const Cell& a, const Cell& b) {
      return a.column == b.column && is_same_value(a.value, b.value);
    });
  });
}

void SkippedLabels::keep(const Cell& cell, Cells& cells) const {
  std::vector<HeldCell>& held = cells[cell.column];
  std::erase_if(held,
                [&](const HeldCell& earlier) { return is_same_value(earlier.value.get(), cell.value); });
  if (held.size() == wanted_.values) held.erase(held.begin());
  held.push_back({cell.value, cell.style});
}

void SkippedLabels::add(const Row& row, std::uint32_t row_above, bool is_by_pattern) {
  const bool is_label = wanted_.sections && header_.names.size() != 1 && is_one_label(row);
  // So many rows of that shape are records, and each would take memory.
  constexpr std::size_t kMostRuns = 10'000;
  const bool may_have_margin =
      wanted_.sections && header_.names.size() != 2 && runs_.size() < kMostRuns && is_two_texts(row);
  if (!is_label && !may_have_margin && wanted_.values == 0) return;
  // A hidden heading such as `Total assets` heads its rows as it would if it were shown.
  if ((!is_label || is_by_pattern) && is_totals(row, is_by_pattern)) return;
  if (repeats_header(row)) return;
  if (runs_.empty() || runs_.back().row_above != row_above || may_have_margin ||
      runs_.back().label_with_margin)
    runs_.push_back({row_above});
  Run& run = runs_.back();
  run.last_row = row.number;
  if (may_have_margin) {
    run.label_with_margin = section_label_of(row, styles_);
    for (const Cell& cell : row.cells) {
      if (is_filled(cell)) run.cells[cell.column].push_back({cell.value, cell.style});
    }
    return;
  }
  if (is_label) {
    if (!run.labels.empty() && run.labels.back().address.row + 1 != row.number) run.labels.clear();
    if (run.labels.size() == kLongestLabel) run.labels.pop_front();
    run.labels.push_back(section_label_of(row, styles_));
    run.cells.clear();
    return;
  }
  for (const Cell& cell : row.cells) {
    if (is_filled(cell)) keep(cell, run.cells);
  }
}

std::optional<SkippedLabels::Run> SkippedLabels::take_above(std::uint32_t row) {
  if (runs_.empty() || runs_.front().last_row >= row) return std::nullopt;
  Run run = std::move(runs_.front());
  runs_.pop_front();
  return run;
}

}  // namespace xlsx
