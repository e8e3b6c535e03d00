#include "core/layout/body/row_formulas.h"

#include <algorithm>
#include <string>
#include <utility>

namespace xlsx {

bool RowFormulas::Seen::repeats(const Found& other, std::uint32_t other_row) const {
  const auto mine = std::ranges::lower_bound(found, other.column, {}, &Found::column);
  if (mine == found.end() || mine->column != other.column) return false;
  const auto is_copied = [&](std::uint32_t a, std::uint32_t b) { return a == b || a - row == b - other_row; };
  return mine->gathering.form == other.gathering.form &&
         is_copied(mine->gathering.top, other.gathering.top) &&
         is_copied(mine->gathering.bottom, other.gathering.bottom);
}

bool RowFormulas::may_gather(const Row& row, const Cell& cell) {
  const Formula& formula = *row.formula_of(cell);
  const Address address{row.number, cell.column};
  if (!formula.text.empty()) return xlsx::may_gather(formula.text, address);
  // OpenDocument spells cells in the same way, so most of its formulas need no translation.
  if (formula.encoded.starts_with("of:=") && !xlsx::may_gather(formula.encoded, address)) return false;
  const bool is_shared = formula.shared_index != Formula::kNotShared;
  std::uint32_t& plain = plain_shared_.at(formula.shared_index % plain_shared_.size());
  if (is_shared && plain == formula.shared_index) return false;
  const std::string text = tracker_.text(row, cell.column).value_or("");
  const bool may = xlsx::may_gather(text, address) && gathering_of(text, address);
  if (is_shared && !may) plain = formula.shared_index;
  return may;
}

bool RowFormulas::may_gather(const Row& row) {
  if (std::ranges::none_of(row.cells,
                           [&](const Cell& cell) { return cell.formula != 0 && may_gather(row, cell); }))
    return false;
  before_last_ = std::exchange(last_, {row.number, all_in(row)});
  return std::ranges::any_of(last_.found, [&](const Found& found) {
    return before_last_.row + 1 != row.number || !before_last_.repeats(found, row.number);
  });
}

std::vector<RowFormulas::Found> RowFormulas::all_in(const Row& row) const {
  std::vector<Found> found;
  for (const Cell& cell : row.cells) {
    if (cell.formula == 0) continue;
    if (const auto gathering =
            gathering_of(tracker_.text(row, cell.column).value_or(""), {row.number, cell.column}))
      found.push_back({cell.column, *gathering});
  }
  return found;
}

void RowFormulas::drop_repeated(std::vector<Found>& found, const Row& row, const Row* next) const {
  const Seen& above = last_.row == row.number ? before_last_ : last_;
  const Seen below = next != nullptr ? Seen{next->number, all_in(*next)} : Seen();
  std::erase_if(found, [&](const Found& one) {
    return (above.row + 1 == row.number && above.repeats(one, row.number)) || below.repeats(one, row.number);
  });
}

}  // namespace xlsx
