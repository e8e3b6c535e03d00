#include "core/layout/body/running_sums.h"

#include "core/layout/rows/thresholds.h"

namespace xlsx {
namespace {

void count_equal_sum(SumMatch& match, double amount, std::uint64_t terms, bool is_exact) {
  ++match.equal;
  match.of_two += terms >= 2 ? 1 : 0;
  match.of_three += terms >= kSeveral ? 1 : 0;
  if (terms >= 2 && is_exact) match.digits += Decimal::from_double_as_shown(amount).significant_digits();
}

}  // namespace

RunningSums::RunningSums(const std::vector<AmountColumn>& columns)
    : width_(columns.size()), recent_(kRecentRows * columns.size() + 1), amounts_(columns.size()) {
  for (const AmountColumn& column : columns) columns_.push_back({column});
}

[[gnu::noinline]] const Cell* RunningSums::Column::find_in(const Row& row) {
  if (row.cells.empty()) return nullptr;
  std::size_t at = std::min<std::size_t>(position, row.cells.size() - 1);
  while (at > 0 && row.cells[at].column > column) --at;
  while (at + 1 < row.cells.size() && row.cells[at].column < column) ++at;
  if (row.cells[at].column != column) return nullptr;
  // One place further right, add() finds it both here and there.
  position = static_cast<std::uint32_t>(at < position ? at + 1 : at);
  return &row.cells[at];
}

bool RunningSums::is_near_sum_since(std::span<const Total> start) const {
  const Total* before = recent(count_ - 1);
  const Total* after = recent(count_);
  for (std::size_t i = 0; i < start.size(); ++i) {
    const double amount = after[i].sum - before[i].sum;
    if (std::abs(before[i].sum - start[i].sum - amount) < kMostRounding * std::abs(amount)) return true;
  }
  return false;
}

void RunningSums::set_aside(const Row& row) {
  --count_;
  std::ranges::fill(amounts_, Total());
  add_to(amounts_, row);
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const Cell* cell = row.find(columns_[i].column);
    columns_[i].is_filled = amounts_[i].count > 0 ||
                            (cell != nullptr && !cell->value.is_blank() && cell->value.kind != Kind::kError &&
                             content_of(cell->value) == Content::kNumber);
  }
}

void RunningSums::start_run() {
  for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].before_run = totals_at(count_)[i].sum;
}

void RunningSums::add_to(Totals& totals, const Row& row) const {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const Cell* cell = row.find(columns_[i].column);
    const double amount = cell != nullptr ? columns_[i].amount_of(cell->value) : 0;
    totals[i] = {totals[i].sum + amount, totals[i].count + (amount != 0 ? 1 : 0)};
  }
}

bool RunningSums::has_amounts() const {
  return std::ranges::any_of(columns_, [](const Column& column) { return column.is_filled; });
}

const AmountColumn* RunningSums::find(std::uint32_t column) const {
  const auto found = std::ranges::find_if(columns_, [&](const Column& any) { return any.column == column; });
  return found != columns_.end() ? &*found : nullptr;
}

bool RunningSums::is_rate_or_balance(std::size_t index, std::uint32_t summed) const {
  const double amount = amounts_[index].sum;
  const auto is_near = [&](double other) {
    return std::abs(other - amount) < kMostRounding * std::abs(amount);
  };
  const double last = count_ > 0 ? totals_at(count_)[index].sum - totals_at(count_ - 1)[index].sum : 0;
  if (std::abs(last - amount) < columns_[index].unit / 2) return true;
  for (std::size_t i = 0; i < amounts_.size(); ++i) {
    for (std::size_t j = 0; j < amounts_.size(); ++j) {
      if (i == j || (summed >> i & summed >> j & 1U) == 0) continue;
      const double ratio = amounts_[i].sum / amounts_[j].sum;
      if (is_near(ratio) || is_near(100 * ratio)) return true;
    }
  }
  return false;
}

SumMatch RunningSums::compare(std::span<const Total> start, std::span<const Total> end, std::uint64_t rows,
                              double sign) const {
  SumMatch match{rows};
  // A bit for each column.
  std::uint32_t summed = 0;
  std::uint32_t others = 0;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (!columns_[i].is_filled) continue;
    const Total first = start.empty() ? Total() : start[i];
    const double amount = sign * amounts_[i].sum;
    const double sum = end[i].sum - first.sum;
    const std::uint64_t count = end[i].count - first.count;
    const double error = kFloatingError * (std::abs(end[i].sum) + std::abs(first.sum) + 1);
    const double rounding =
        std::min(kMostRounding * std::abs(amount), columns_[i].unit * static_cast<double>(count + 1) / 2);
    const double off = std::abs(sum - amount);
    if (off <= error + (count > 1 ? rounding : 0)) {
      if (amount == 0) continue;
      summed |= 1U << i;
      count_equal_sum(match, amount, count, off <= error);
    } else if (count > 1 && std::abs(sum / static_cast<double>(count) - amount) < rounding) {
      ++match.means;
    } else {
      others |= 1U << i;
    }
  }
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if ((others >> i & 1U) == 0) continue;
    // A column that only the subtotals fill says nothing.
    const bool is_its_own = match.of_two > 1 && end[i].count == (start.empty() ? 0 : start[i].count);
    if (match.equal > 0 && (is_its_own || is_rate_or_balance(i, summed))) continue;
    ++(columns_[i].is_exempt ? match.own_rates : match.unequal);
  }
  return match;
}

bool RunningSums::exceeds_recent_rows() const {
  for (std::uint64_t count = count_; count > 0 && count_ - count + 2 < kRecentRows; --count) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const double amount = totals_at(count)[i].sum - totals_at(count - 1)[i].sum;
      if (amounts_[i].count > 0 && !columns_[i].is_exempt && std::abs(amount) > std::abs(amounts_[i].sum))
        return false;
    }
  }
  return true;
}

}  // namespace xlsx
