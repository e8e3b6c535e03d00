#include "core/layout/header/header_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "core/layout/header/header_candidates.h"
#include "core/layout/header/weights.h"
#include "core/layout/rows/thresholds.h"

namespace xlsx {
namespace {

// One mark of the author's outweighs a full row above, but not values like those below. A row is a record
// once more than half of its telling cells agree.
constexpr auto kHeaderWeights = std::to_array<Weight<HeaderEvidence>>({
    {&HeaderEvidence::contrast, 4},
    {&HeaderEvidence::agreement, -16},
    {&HeaderEvidence::figures, -3},
    {&HeaderEvidence::coverage, 6},
    {&HeaderEvidence::idle_names, -2},
    {&HeaderEvidence::lacks_records, -4},
    {&HeaderEvidence::outgrown, -4},
    {&HeaderEvidence::is_caption, -3},
    {&HeaderEvidence::follows_gap, 0.5},
    {&HeaderEvidence::full_row_above, -5},
    {&HeaderEvidence::full_row_apart, -4},
    {&HeaderEvidence::table_above, -14},
    {&HeaderEvidence::ends_records, -8},
    {&HeaderEvidence::excel_table, 10},
    {&HeaderEvidence::filter, 7},
    {&HeaderEvidence::pinned, 7},
    {&HeaderEvidence::set_apart, 7},
    {&HeaderEvidence::is_record, -8},
});

/// What speaks for one of several stacked tables as the main one.
struct TableEvidence {
  /// How often its count of cells has doubled, which unlike the others has no bound.
  double size = 0;
  double is_first = 0;
  double marked = 0;
  /// Labels and their values: one record, or two columns that lack a sure header or a gap below them.
  double is_details = 0;
};

// A later table needs three times the cells of the first.
constexpr auto kTableWeights = std::to_array<Weight<TableEvidence>>({
    {&TableEvidence::size, 1},
    {&TableEvidence::is_first, 1.58},
    {&TableEvidence::marked, 0.5},
    {&TableEvidence::is_details, -1.58},
});
/// A second choice that lacks fewer points than this is worth a warning.
constexpr double kClose = 1;

/// How many rows a table may have for the search to look below it, and how many of the last one are counted.
constexpr std::size_t kLongestPassedTable = 100;
constexpr std::size_t kMostCountedRows = 3 * kLongestPassedTable;

/// Where the titles start that stand above the header at `index`, and below the row at `above`.
std::size_t start_of_titles(TopRows& rows, std::size_t above, std::size_t index) {
  std::size_t first = index;
  for (std::size_t i = index; i > above + 1 && (i == index || rows.at(i)->is_lone_label()); --i) {
    if (rows.follows_gap(i)) first = i;
  }
  return first;
}

}  // namespace

std::optional<std::size_t> find_declared_header(Grid& grid, const HeaderMatcher& matcher) {
  std::optional<std::size_t> best;
  std::size_t most = 0;
  for (std::size_t i = 0; i < kDeclaredDepth && most < matcher.wanted() && grid.peek(i) != nullptr; ++i) {
    const std::size_t found = matcher.count_found(Header{0, 0, spellings_of_row(grid, i)});
    if (found > most) best = i;
    most = std::max(most, found);
  }
  return best;
}

StackedTable guess_table(TopRows& rows, const AuthorMarks& marks, std::size_t first, std::size_t end) {
  std::vector<HeaderCandidate> candidates = describe_candidates(rows, marks, first, end);
  const auto score = [](const HeaderCandidate& any) { return score_of(any.evidence, kHeaderWeights); };
  std::ranges::stable_sort(candidates, std::greater(), score);
  StackedTable table{first};
  for (const HeaderCandidate& candidate : candidates) {
    const HeaderEvidence& evidence = candidate.evidence;
    const auto header = evidence.is_record > 0 ? std::nullopt : std::optional(candidate.index);
    if (&candidate == candidates.data()) {
      table.header = header;
      table.has_sure_header = header && evidence.contrast + evidence.set_apart > 0;
      table.marked = std::max({evidence.excel_table, evidence.filter, evidence.pinned});
    } else {
      table.other_headers.push_back(header);
      table.close_count += score(candidates[0]) - score(candidate) < kClose ? 1U : 0U;
    }
  }
  return table;
}

TableStack guess_stack(TopRows& rows, const AuthorMarks& marks, std::size_t end) {
  TableStack stack;
  std::vector<double> scores;
  std::size_t first = 0;
  for (bool has_more = true; has_more;) {
    const StackedTable& table = stack.tables.emplace_back(guess_table(rows, marks, first, end));
    const std::size_t top = table.header.value_or(first);
    const std::size_t most = stack.tables.size() == 1 ? kLongestPassedTable : kMostCountedRows;
    std::size_t cells = rows.at(top)->width();
    std::size_t records = 0;
    has_more = false;
    for (std::size_t i = top + 1; !has_more && i <= top + most && rows.at(i) != nullptr; ++i) {
      if (i < end && i <= top + kLongestPassedTable && heads_next_table(rows, top, i)) {
        first = start_of_titles(rows, top, i);
        has_more = true;
      } else if (!rows.at(i)->is_lone_label()) {
        cells += rows.at(i)->width();
        ++records;
      }
    }
    const bool is_pairs = rows.at(top)->width() == 2 && rows.at(top)->spots[0].is_word() &&
                          (!table.has_sure_header || (has_more && !rows.follows_gap(first)));
    const TableEvidence evidence{std::log2(static_cast<double>(cells + 1)), scores.empty() ? 1.0 : 0.0,
                                 table.marked, is_pairs || records <= 1 ? 1.0 : 0.0};
    scores.push_back(score_of(evidence, kTableWeights));
  }
  stack.main = static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
  const double best = std::exchange(scores[stack.main], std::numeric_limits<double>::lowest());
  const auto second = std::ranges::max_element(scores);
  if (best - *second < kClose) stack.rival = static_cast<std::size_t>(second - scores.begin());
  return stack;
}

bool holds_a_table(Grid& grid) {
  std::size_t wide_rows = 0;
  for (std::size_t i = 0; grid.peek(i) != nullptr; ++i) {
    if (count_filled(*grid.peek(i)) >= 2) ++wide_rows;
    if (wide_rows == 2 || i == kNearRows) return true;
  }
  return false;
}

}  // namespace xlsx
