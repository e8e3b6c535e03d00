#include "core/layout/header/header_candidates.h"

#include <algorithm>

#include "core/layout/header/row_signs.h"
#include "core/layout/header/weights.h"
#include "core/layout/rows/thresholds.h"

namespace xlsx {
namespace {

/// A row's width, as a share of the table's, from where it is too full for a title or a detail.
constexpr Ramp kTooFull{0.5, 1};
/// The records under a row, from where they make it a table.
constexpr Ramp kEnoughRecords{0.8, 2.2};
/// The share of a column's cells that are of one kind, from where it is a column of values.
constexpr Ramp kOfOneKind{0.65, 0.9};

/// The share of a row's texts that are also in a row in or near the header, in the same columns.
double share_repeated(TopRows& rows, std::size_t header, std::size_t index) {
  double most = 0;
  for (std::size_t i = header - std::min(header, kHeaderReach); i <= header + kHeaderReach && i < index;
       ++i) {
    const auto is_repeated = [&](const Cell& cell) {
      const Cell* above = rows.row(i).find(cell.column);
      return is_filled(cell) && above != nullptr && plain_text(above->value) == plain_text(cell.value);
    };
    most = std::max(most, share_of(std::ranges::count_if(rows.row(index).cells, is_repeated),
                                   std::max(rows.at(index)->width(), rows.at(i)->width())));
  }
  return most;
}

/// A row and the rows that continue it, taken as a table.
struct Block {
  std::size_t records = 0;
  /// How surely it is a table, if it has enough records.
  double order = 0;
  bool has_names = false;
};

Block block_at(TopRows& rows, std::size_t index) {
  const RowShape& top = *rows.at(index);
  Block block{.has_names = top.labels == top.width()};
  if (top.starts_with_caption || top.width() == 0) return block;
  std::size_t length = 0;
  std::size_t cells = 0;
  bool has_values = false;
  for (std::size_t i = index + 1; length < kNearRows && rows.at(i) != nullptr; ++i, ++length) {
    const RowShape& row = *rows.at(i);
    // A caption among pairs shows what they all are.
    if (top.width() == 2 && row.width() == 2 && row.starts_with_caption && !row.has_values() &&
        !rows.follows_gap(i))
      return block;
    // A corner may be blank.
    const std::size_t widest = top.width() + (top.width() > 1 && row.has_values() ? 1 : 0);
    if (row.width() > widest || row.starts_with_caption ||
        (rows.follows_gap(i) && (length > 0 || !row.has_values())))
      break;
    if (row.width() <= 1 && top.width() > 1) continue;
    ++block.records;
    cells += row.width();
    has_values |= row.has_values();
  }
  // Pairs of label and value have no names above them, or values of many kinds.
  const bool is_among_pairs = index > 0 && !rows.follows_gap(index) && rows.at(index - 1)->width() == 2;
  if (top.width() <= 2 && top.labels > 0 && (!block.has_names || is_among_pairs)) return block;
  for (const RowShape::Spot& spot : top.spots) {
    const TopRows::Below below = rows.below(index, spot.column, length);
    const std::size_t of_one_kind =
        std::max({below.numbers + (top.width() > 2 ? below.years : 0), below.years, below.others});
    if (2 * of_one_kind > block.records)
      block.order = std::max(block.order, kOfOneKind(share_of(of_one_kind, below.labels + below.values())));
  }
  if (top.width() > 2 && block.has_names && !has_values)
    block.order = kTooFull(share_of(cells, block.records * top.width()));
  return block;
}

class CandidateDescriber {
 public:
  CandidateDescriber(TopRows& rows, const AuthorMarks& marks, std::size_t first)
      : rows_(rows), marks_(marks), first_(first) {}

  std::vector<HeaderCandidate> describe_up_to(std::size_t end) && {
    for (std::size_t i = first_; i < end && rows_.at(i) != nullptr; ++i) {
      const bool is_part_of_header =
          i > first_ &&
          (is_units_row(rows_, i) || (numbers_the_columns(rows_, i) && !is_headed_by_numbers(i)));
      if (rows_.at(i)->width() > 0 && !is_part_of_header) {
        const HeaderEvidence evidence = describe(i);
        if (is_within_table_) break;
        candidates_.push_back({i, evidence});
      }
      blocks_.push_back(block_at(rows_, i));
    }
    compare_widths();
    if (rows_.at(first_)->has_values() && !candidates_.empty() && candidates_[0].index == first_) {
      HeaderEvidence record = candidates_[0].evidence;
      record.agreement = record.excel_table = record.filter = record.pinned = record.set_apart = 0;
      record.is_record = 1;
      candidates_.push_back({first_, record});
    }
    return std::move(candidates_);
  }

 private:
  /// As a plate of samples is: the numbers of its columns have a blank corner, and no names above them.
  bool is_headed_by_numbers(std::size_t index) {
    const RowShape& row = *rows_.at(index);
    const RowShape* next = rows_.at(index + 1);
    return (index == first_ || rows_.follows_gap(index) || 2 * rows_.at(index - 1)->width() <= row.width()) &&
           next != nullptr && next->width() > row.width() && numbers_the_columns(rows_, index) &&
           next->spots[0].column < row.spots[0].column;
  }

  HeaderEvidence describe(std::size_t index) {
    const RowShape& row = *rows_.at(index);
    std::size_t length = 0;
    while (length < kNearRows && rows_.at(index + length + 1) != nullptr &&
           !heads_next_table(rows_, index, index + length + 1))
      ++length;
    const Comparison comparison = is_headed_by_numbers(index) ? Comparison{static_cast<double>(row.width())}
                                                              : compare_with_below(rows_, index, length);
    HeaderEvidence evidence;
    evidence.contrast = comparison.contrasts / (comparison.contrasts + 1);
    evidence.agreement = share_of(comparison.agreements, comparison.agreements + comparison.contrasts);
    evidence.figures = share_of(comparison.figures, row.width());
    evidence.is_caption = row.starts_with_caption && (row.width() <= 2 || row.has_values()) ? 1 : 0;
    evidence.follows_gap = index > first_ && rows_.follows_gap(index) ? 1 : 0;
    describe_below(index, length, evidence);
    describe_above(index, comparison, evidence);
    describe_marks(index, length, evidence);
    return evidence;
  }

  void describe_below(std::size_t index, std::size_t length, HeaderEvidence& evidence) {
    // Under merges, a name may stand beside the column that it is for.
    constexpr double kWorthOfNameAside = 0.8;
    const RowShape& row = *rows_.at(index);
    const bool ends_early = length < kNearRows && rows_.at(index + length + 1) != nullptr;
    std::size_t records = 0;
    std::size_t cells = 0;
    double covered = 0;
    std::vector<bool> is_used(row.width());
    // A row that has nothing of its own is measured against the table that follows.
    for (std::size_t i = index + 1; i <= index + std::max<std::size_t>(length, ends_early ? 1 : 0); ++i) {
      const RowShape& below = *rows_.at(i);
      std::size_t named = 0;
      for (const RowShape::Spot& spot : below.spots) {
        const RowShape::Spot* name = row.find(spot.column);
        if (name == nullptr) continue;
        ++named;
        is_used[static_cast<std::size_t>(name - row.spots.data())] = true;
      }
      cells += below.width();
      covered += std::max(static_cast<double>(named),
                          kWorthOfNameAside * static_cast<double>(std::min(row.width(), below.width())));
      records += length > 0 && (!ends_early || below.has_values() || below.width() > 1) ? 1U : 0U;
    }
    evidence.coverage = cells > 0 ? share_of(covered, cells) : 1;
    evidence.idle_names = cells > 0 ? share_of(std::ranges::count(is_used, false), row.width()) : 0;
    evidence.lacks_records = share_of(1, records + 1);
  }

  /// Whether the row at `upper` may name groups of the columns that the row at `index` names.
  bool may_name_groups(std::size_t upper, std::size_t index, const Comparison& comparison) {
    const RowShape& row = *rows_.at(upper);
    const RowShape& names = *rows_.at(index);
    if (names.number - row.number != index - upper || index - upper >= kHeaderReach ||
        !row.has_names_only() || !names.has_names_only() || comparison.contrasts == 0)
      return false;
    const bool has_gaps = std::ranges::any_of(
        names.spots, [&](const RowShape::Spot& name) { return row.find(name.column) == nullptr; });
    return (has_gaps && (comparison.contrasts > 1 || row.width() < names.width())) ||
           (row.repeats_labels && row.width() <= names.width());
  }

  /// Only the row that fits worst counts, so a preamble may have any length.
  void describe_above(std::size_t index, const Comparison& comparison, HeaderEvidence& evidence) {
    const std::size_t width = rows_.at(index)->width();
    const bool has_contrast = comparison.contrasts > 0;
    // Without a contrast, a wide row of text may well be a record with a remark beside it.
    const std::size_t sure_width = has_contrast ? width : std::min(width, usual_width_below(index));
    bool is_apart = false;
    std::size_t like_records = 0;
    for (std::size_t i = index; i-- > first_;) {
      const RowShape& row = *rows_.at(i);
      const Block& block = blocks_[i - first_];
      is_apart |= rows_.follows_gap(i + 1);
      const double fullness = kTooFull(share_of(row.width(), is_apart ? width : sure_width));
      const bool is_detail = row.starts_with_caption || (has_contrast && row.width() <= 2 && width > 2);
      if (!is_detail && !may_name_groups(i, index, comparison)) {
        double& worst = is_apart ? evidence.full_row_apart : evidence.full_row_above;
        worst = std::max(worst, is_apart && has_contrast ? fullness / 2 : fullness);
      }
      const double enough = kEnoughRecords(static_cast<double>(std::min(block.records, index - i - 1)));
      const bool is_like_it = !has_contrast && block.has_names && row.width() > 1 && fullness > 0;
      evidence.table_above = std::max(evidence.table_above, enough * (is_like_it ? 1 : block.order));
      is_within_table_ |= enough * block.order == 1;
      like_records += row.has_values() && row.width() >= width ? 1U : 0U;
    }
    evidence.ends_records = evidence.lacks_records * share_of(like_records, like_records + 1);
  }

  std::size_t usual_width_below(std::size_t index) {
    std::vector<std::size_t> widths;
    for (std::size_t i = index + 1; i <= index + kNearRows && rows_.at(i) != nullptr; ++i)
      widths.push_back(rows_.at(i)->width());
    std::ranges::sort(widths);
    return widths.empty() ? rows_.at(index)->width() : std::max<std::size_t>(widths[widths.size() / 2], 1);
  }

  void describe_marks(std::size_t index, std::size_t length, HeaderEvidence& evidence) {
    const double worth = evidence.coverage * evidence.coverage;
    evidence.excel_table = worth * marks_.heads_excel_table(*rows_.at(index));
    evidence.filter = worth * marks_.heads_filter(*rows_.at(index));
    evidence.set_apart = worth * marks_.sets_apart(rows_, index, length);
    if (marks_.ends_pinned_rows(rows_, index)) evidence.pinned = worth;
    // Over values, the names may have more rows of the header pinned below them.
    for (std::size_t i = index + 1; i <= index + std::min(length, kHeaderReach) && evidence.contrast > 0;
         ++i) {
      if (marks_.ends_pinned_rows(rows_, i)) evidence.pinned = std::max(evidence.pinned, worth / 2);
    }
  }

  void compare_widths() {
    std::size_t widest = 0;
    for (auto candidate = candidates_.rbegin(); candidate != candidates_.rend(); ++candidate) {
      const std::size_t width = rows_.at(candidate->index)->width();
      HeaderEvidence& evidence = candidate->evidence;
      evidence.outgrown = widest > width ? 1 - share_of(width, widest) : 0;
      if (evidence.contrast > evidence.agreement) {
        widest = std::max(widest, width);
      } else if (evidence.figures == 0 && evidence.lacks_records < 1) {
        widest = std::max(widest, std::min(width, usual_width_below(candidate->index)));
      }
    }
  }

  TopRows& rows_;
  const AuthorMarks& marks_;
  std::size_t first_;
  /// One for each row from the first on.
  std::vector<Block> blocks_;
  std::vector<HeaderCandidate> candidates_;
  bool is_within_table_ = false;
};

}  // namespace

bool heads_next_table(TopRows& rows, std::size_t header, std::size_t index) {
  const RowShape& row = *rows.at(index);
  const std::size_t width = rows.at(header)->width();
  if (!row.has_names_only() || (row.width() <= 1 && width > 1)) return false;
  std::size_t top = index;
  while (top > header + 1 && !rows.follows_gap(top) && rows.at(top - 1)->is_lone_label()) --top;
  const bool has_records_above = top > header + 1;
  // Right below a header, a narrower row of names is more of it. Right below records, it is one of them.
  if (rows.follows_gap(top)
          ? !has_records_above && row.width() < width
          : !has_records_above || row.width() <= std::max(width + 1, rows.at(top - 1)->width()))
    return false;
  const auto is_name = [&](const RowShape::Spot& spot) {
    return !spot.stands_for_value && rows.below(index, spot.column, kNearRows).has_mostly_values();
  };
  return heads_values(rows, index) && std::ranges::any_of(row.spots, is_name) && !is_units_row(rows, index) &&
         share_repeated(rows, header, index) * (rows.follows_gap(top) ? 1 : 2) < 1;
}

std::vector<HeaderCandidate> describe_candidates(TopRows& rows, const AuthorMarks& marks, std::size_t first,
                                                 std::size_t end) {
  return CandidateDescriber(rows, marks, first).describe_up_to(end);
}

}  // namespace xlsx
