#include "core/layout/body/sum_finder.h"

#include <algorithm>
#include <functional>

#include "core/layout/rows/thresholds.h"
#include "core/policy/advice.h"

namespace xlsx {
namespace {

/// A code or a name, and the text beside it.
constexpr std::size_t kWatchedLabels = 2;
constexpr std::size_t kMostStarts = 32;

enum StartRank : std::size_t { kAfterGap, kAfterLabel, kAfterTotal };

std::size_t key_hash(const Value& value) {
  return value.kind == Kind::kText ? subject_hash(trim(value.text())) : subject_hash(plain_text(value));
}

bool is_better(const SumMatch& a, const SumMatch& b) {
  return a.is_everywhere() && (!b.is_everywhere() || a.digits > b.digits);
}

void describe_words(const Row& row, SumTraits& traits) {
  for (const Cell& cell : row.cells) {
    if (cell.value.kind != Kind::kText || !is_filled(cell)) continue;
    traits.has_word = traits.has_word || has_word_for_total(trim(cell.value.text()));
    traits.has_balance_word = traits.has_balance_word || is_word_for_balance(trim(cell.value.text()));
    traits.has_summary_word = traits.has_summary_word || is_word_for_summary(trim(cell.value.text()));
  }
}

}  // namespace

SumFinder::SumFinder(Grid& grid, const TableShape& shape, const RowQueue& first_rows, const Header& header)
    : shape_(shape),
      styles_(grid.workbook().styles()),
      sums_(find_amount_columns(shape, first_rows, header, styles_)),
      formulas_(grid.formulas()),
      says_summaries_above_(grid.reader().outline()->basics().has_summaries_above) {
  std::size_t position = 0;
  for (const TableShape::Column& column : shape.columns()) {
    if (!shape.is_mostly_filled(column)) continue;
    const bool is_text = !column.holds_values() && column.words > 0;
    text_columns_ += is_text ? 1 : 0;
    if ((is_text || position == 0) && label_positions_.size() < kWatchedLabels && !sums_.amounts().empty())
      label_positions_.push_back(position);
    ++position;
  }
  // Not every program says where the summaries are, but a table that starts above a group shows it.
  says_summaries_above_ |=
      first_rows.size() > 1 && first_rows.at(0).outline_level < first_rows.at(1).outline_level;
  for (std::size_t i = 0; i < first_rows.size(); ++i)
    has_summaries_above_ |= says_summaries_above_ && first_rows.at(i).outline_level > 0;
  starts_.push_back(start_here(0, SIZE_MAX));
}

bool SumFinder::may_close_group(const Row& row) const {
  return (is_bold(row) && !starts_[0].keys.is_bold) || std::ranges::any_of(starts_, [&](const Start& start) {
           return sums_.is_near_sum_since(start.totals);
         });
}

bool SumFinder::is_label(const Cell& cell, const Row& row) const {
  if ((!is_filled(cell) && !cell.value.has(Value::kCopied)) || cell.value.kind == Kind::kError) return false;
  const Content content = content_of(cell.value);
  if (content == Content::kPlaceholder) return false;
  if (content == Content::kLabel)
    return cell.value.kind != Kind::kText || !is_missing_mark(trim(cell.value.text()));
  const bool is_first_column = shape_.columns().size() > 1 && cell.column == shape_.columns()[0].column;
  if (content == Content::kMoment) return sums_.find(cell.column) == nullptr;
  return row.formula_of(cell) == nullptr && (is_first_column || !shape_.holds_values(cell.column));
}

bool SumFinder::is_bold(const Row& row) const {
  return std::ranges::any_of(row.cells, [&](const Cell& cell) {
    return sums_.find(cell.column) != nullptr && styles_.emphasis(cell.style).is_bold;
  });
}

SumFinder::Keys SumFinder::keys_of(const Row& row) const {
  Keys keys;
  for (const Cell& cell : row.cells) {
    if (!is_label(cell, row)) continue;
    keys.columns.push_back(cell.column);
    keys.hashes.push_back(key_hash(cell.value));
  }
  std::ranges::sort(keys.hashes);
  keys.is_bold = is_bold(row);
  keys.is_known = true;
  return keys;
}

void SumFinder::describe_labels(const Row& row, const Keys& keys, SumTraits& traits) const {
  std::size_t own_texts = 0;
  bool repeats_heading = false;
  traits.has_label = traits.has_own_label = traits.has_own_date = false;
  for (const Cell& cell : row.cells) {
    if (!is_label(cell, row)) continue;
    const std::size_t hash = key_hash(cell.value);
    traits.has_label = true;
    repeats_heading |= hash == keys.heading;
    if (hash == keys.heading || std::ranges::binary_search(keys.hashes, hash)) continue;
    traits.has_own_label = true;
    traits.has_own_date |= content_of(cell.value) == Content::kMoment;
    const TableShape::Column* column = shape_.find(cell.column);
    own_texts += column != nullptr && !column->holds_values() && shape_.is_mostly_filled(*column) ? 1U : 0U;
  }
  traits.fills_every_text = text_columns_ > 1 && own_texts >= text_columns_;
  traits.lacks_key = repeats_heading || std::ranges::any_of(keys.columns, [&](std::uint32_t column) {
                       const Cell* cell = row.find(column);
                       return cell == nullptr || !is_label(*cell, row);
                     });
  traits.is_emphasized = keys.is_known && !keys.is_bold && is_bold(row);
}

void SumFinder::describe_formulas(const Row& row, const Row* next, SumTraits& traits) const {
  std::vector<RowFormulas::Found> found = formulas_.all_in(row);
  if (found.empty()) return;
  if (!traits.has_word) {
    std::erase_if(found, [](const RowFormulas::Found& one) { return one.gathering.is_copy; });
    formulas_.drop_repeated(found, row, next);
    // A record may have a sum beside it that belongs to something else.
    const auto typed = std::ranges::count_if(row.cells, [&](const Cell& cell) {
      const AmountColumn* column = sums_.find(cell.column);
      return cell.formula == 0 &&
             (column == nullptr ? addend_of(cell.value) != 0
                                : !column->is_exempt && column->amount_of(cell.value) != 0);
    });
    if (typed > std::ssize(found) && !traits.match.is_everywhere()) return;
  }
  if (found.empty()) return;
  traits.by_formula = true;
  traits.top = kLastTextRow;
  traits.bottom = 0;
  for (const RowFormulas::Found& one : found) {
    traits.top = std::min(traits.top, one.gathering.top);
    traits.bottom = std::max(traits.bottom, one.gathering.bottom);
  }
  traits.stands_above = traits.top > row.number;
  traits.gathers_all |= traits.top <= starts_[0].row;
}

SumMatch SumFinder::compare_from(const Start& start, double sign) const {
  return sums_.compare(start.totals, sums_.totals_at(sums_.count()), sums_.count() - start.count, sign);
}

const SumFinder::Start* SumFinder::match_above(const Row& row, SumTraits& traits) const {
  const Start* best = nullptr;
  const auto consider = [&](const Start& start, double sign) {
    const SumMatch match = start.count < sums_.count() ? compare_from(start, sign) : SumMatch();
    if (!is_better(match, traits.match)) return;
    traits.match = match;
    best = &start;
  };
  if (row.outline_level < level_ && !has_summed_below_) {
    traits.closes_outline = true;
    consider(outline_starts_.at(row.outline_level), 1);
    traits.by_outline = best != nullptr;
    if (traits.by_outline) return best;
  }
  for (std::size_t i = starts_.size(); i > 0; --i) consider(starts_[i - 1], 1);
  const Start& run = *std::find_if(starts_.rbegin(), starts_.rend(),
                                   [](const Start& start) { return start.rank > kAfterGap; });
  // Payments are often listed with a minus, and totalled without.
  if (best == nullptr && traits.has_word && sums_.count() > run.count + 1) consider(run, -1);
  if (best != nullptr) return best;
  const SumMatch in_run = compare_from(run);
  const SumMatch in_all = compare_from(starts_[0]);
  traits.match = in_run.rows > 0 && in_run.of_two >= in_all.of_two ? in_run : in_all;
  return nullptr;
}

void SumFinder::match_recent_rows(SumTraits& traits) const {
  const std::uint64_t count = sums_.count();
  for (std::uint64_t rows = 1; rows <= count && rows + 1 < RunningSums::kRecentRows; ++rows) {
    const SumMatch match = sums_.compare(sums_.totals_at(count - rows), sums_.totals_at(count), rows);
    // One number that comes twice is no sign.
    if ((match.digits > 0 || match.equal > 1) && is_better(match, traits.match)) traits.match = match;
  }
}

void SumFinder::match_group_below(const Row& row, const RowsBelow& below, SumTraits& traits) const {
  Totals totals(sums_.amounts().size());
  const auto addends = [&] {
    std::uint64_t count = 0;
    for (const RunningSums::Total& total : totals) count += total.count;
    return count;
  };
  std::size_t rows = 0;
  std::uint8_t summed_level = Row::kDeepestLevel;
  for (; below.at(rows) != nullptr && below.at(rows)->outline_level > row.outline_level; ++rows) {
    if (rows == kMostHeldRows) {
      traits.may_sum_below = true;
      traits.by_formula |= has_summed_below_;
      return;
    }
    const Row& inner = *below.at(rows);
    if (inner.outline_level > summed_level) continue;
    const std::uint64_t before = addends();
    sums_.add_to(totals, inner);
    summed_level = addends() > before ? inner.outline_level : Row::kDeepestLevel;
  }
  const SumMatch match = sums_.compare({}, totals, rows);
  traits.may_sum_below = match.of_two > 0;
  if (match.unequal > 0 || (match.equal == 0 && !has_summed_below_)) return;
  traits.match = match;
  traits.by_outline = traits.stands_above = true;
  traits.gathers_all = false;
  traits.top = traits.bottom = 0;
}

bool SumFinder::sums_next_rows(const RowsBelow& below, const SumTraits& traits) const {
  Totals totals(sums_.amounts().size());
  for (std::size_t i = 0; i < RunningSums::kRecentRows && below.at(i) != nullptr; ++i) {
    sums_.add_to(totals, *below.at(i));
    const SumMatch match = sums_.compare({}, totals, i + 1);
    const bool is_telling = match.digits >= (match.of_two > 1 ? 1 : 2) * kTellingDigits;
    if (match.is_everywhere() && (traits.has_word || is_telling || (!traits.has_label && match.of_two > 1)))
      return true;
  }
  return false;
}

bool SumFinder::combines_totals() const {
  for (std::size_t i = 0; i + 1 < last_totals_.size(); ++i) {
    Totals difference = last_totals_[i];
    for (std::size_t k = 0; k < difference.size(); ++k) {
      difference[k].sum -= last_totals_.back()[k].sum;
      difference[k].count += last_totals_.back()[k].count;
    }
    const SumMatch match = sums_.compare({}, difference, 2);
    if (match.is_everywhere() && match.digits > 0) return true;
  }
  return false;
}

SumTraits SumFinder::describe(const Row& row, bool follows_gap, std::optional<RowsBelow> below) {
  sums_.set_aside(row);
  if (follows_gap) add_start(row.number, kAfterGap);
  SumTraits traits;
  traits.has_amounts = sums_.has_amounts();
  traits.follows_total = follows_total_;
  traits.follows_any_total = !last_totals_.empty();
  traits.follows_grand_total = sums_.count() < end_of_grand_total_;
  describe_words(row, traits);
  const Start* start = traits.has_amounts ? match_above(row, traits) : nullptr;
  if (start != nullptr) {
    traits.top = start->row;
    traits.bottom = row.number - 1;
    traits.gathers_all = start->count == 0;
    // SAP's word for a total is a star.
    const std::string first = first_text(row);
    traits.has_word |=
        traits.match.of_two > 0 && !first.empty() && first.find_first_not_of('*') == std::string::npos;
  }
  const Row* next = below ? below->at(0) : nullptr;
  if (!row.formulas.empty()) describe_formulas(row, next, traits);
  const auto known = std::find_if(starts_.rbegin(), starts_.rend() - 1, [&](const Start& any) {
    return any.keys.is_known && (start == nullptr || any.count <= start->count);
  });
  describe_labels(row, start != nullptr && start->keys.is_known ? start->keys : known->keys, traits);

  const bool is_likely =
      traits.has_word || traits.is_emphasized || (traits.follows_any_total && !traits.has_own_label);
  if (start == nullptr && traits.has_amounts && is_likely) match_recent_rows(traits);
  const bool heads_group = next != nullptr && next->outline_level > row.outline_level;
  if (traits.by_formula) {
    traits.by_outline |= traits.stands_above ? heads_group : row.outline_level < level_;
  } else if (heads_group && has_summaries_above_ && traits.has_amounts && !traits.by_outline) {
    match_group_below(row, *below, traits);
  }
  if (traits.by_formula || traits.match.is_everywhere() || !traits.has_amounts) return traits;
  if ((traits.has_word || expects_sums_of_next_rows_) && below && !traits.fills_every_text)
    traits.may_sum_below |= sums_next_rows(*below, traits);
  traits.combines_totals = follows_total_ && combines_totals();
  traits.exceeds_records = (traits.has_word || !traits.has_label) && sums_.exceeds_recent_rows();
  return traits;
}

SumFinder::Start SumFinder::start_here(std::uint32_t row, std::size_t rank) const {
  const auto totals = sums_.totals_at(sums_.count());
  return {sums_.count(), row, rank, {totals.begin(), totals.end()}};
}

void SumFinder::add_start(std::uint32_t row, std::size_t rank) {
  if (starts_.back().count != sums_.count()) {
    if (starts_.size() == kMostStarts) starts_.erase(std::ranges::min_element(starts_, {}, &Start::rank));
    starts_.push_back(start_here(row, rank));
  }
  starts_.back().rank = std::max(starts_.back().rank, rank);
  if (rank > kAfterGap) sums_.start_run();
}

void SumFinder::count_record(const Row& row) {
  const auto take_keys = [&](Start& start) {
    if (start.count != sums_.count() || start.keys.is_known) return;
    const std::size_t heading = start.keys.heading;
    start.keys = keys_of(row);
    start.keys.heading = heading;
    start.row = row.number;
  };
  take_keys(starts_.back());
  for (std::size_t level = 0; level < level_; ++level) take_keys(outline_starts_.at(level));
  sums_.keep();
  usual_cells_ = last_totals_.empty() ? 0 : std::min(row.cells.size(), shape_.columns().size());
}

void SumFinder::settle(const Row& row, Role role, const RowTraits& all) {
  const SumTraits& traits = all.sums;
  const bool is_total = role == Role::kSubtotal || role == Role::kNamedSum || role == Role::kTotals ||
                        (role == Role::kSum && (traits.match.is_everywhere() || traits.may_sum_below));
  const bool counts = !is_total && (role == Role::kRecord || role == Role::kStray || role == Role::kSum ||
                                    role == Role::kNamesake || role == Role::kFigures);
  for (; level_ < row.outline_level; ++level_) outline_starts_.at(level_) = start_here(row.number, 0);
  level_ = row.outline_level;
  has_summaries_above_ |= says_summaries_above_ && level_ > 0;
  has_summed_below_ |= role == Role::kSubtotal && traits.stands_above && traits.by_outline;
  follows_total_ = is_total;
  if ((counts || is_total) && last_totals_.empty()) expects_sums_of_next_rows_ &= traits.may_sum_below;
  std::size_t rank = is_total ? kAfterTotal : kAfterLabel;
  if (is_total) {
    const bool is_grand = role == Role::kSubtotal && traits.gathers_all && traits.follows_any_total &&
                          all.total_word == TotalWord::kWholeLabel;
    if (is_grand || !traits.has_summary_word) end_of_grand_total_ = is_grand ? sums_.count() + kSeveral : 0;
    // The groups within this one are closed. A row that was only taken for their sum must not hide them.
    while (role == Role::kSubtotal && !traits.stands_above && traits.match.is_everywhere() &&
           starts_.back().count > sums_.count() - traits.match.rows) {
      rank = std::max(rank, starts_.back().rank + 1);
      starts_.pop_back();
    }
    if (last_totals_.size() == kNearRows) last_totals_.erase(last_totals_.begin());
    last_totals_.push_back(sums_.amounts());
  }
  if (counts) count_record(row);
  if (counts && role != Role::kSum) return;
  add_start(row.number + 1, rank);
  if (const Cell* label = first_filled(row); role == Role::kLabel && label != nullptr)
    starts_.back().keys.heading = key_hash(label->value);
  usual_cells_ = SIZE_MAX;
}

}  // namespace xlsx
