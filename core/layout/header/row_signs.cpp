#include "core/layout/header/row_signs.h"

#include <algorithm>
#include <cmath>

#include "core/intl/unicode.h"
#include "core/layout/header/weights.h"
#include "core/layout/rows/thresholds.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

/// How far the only year in a row is the name of a column of other numbers, as in `Country, 2023`. It may be
/// a figure like any other, and the more so the further it lies from our time.
double lone_year_as_name(int year) {
  constexpr double kAtBest = 0.55;
  constexpr int kOurTime = 2000;
  constexpr Ramp kByDistance{200, 100};
  return kAtBest * kByDistance(std::abs(year - kOurTime));
}

bool is_in_brackets(std::string_view text) {
  return text.size() > 2 &&
         ((text.front() == '(' && text.back() == ')') || (text.front() == '[' && text.back() == ']'));
}

bool is_caption_of_units(std::string_view text) {
  const std::string key = loose_key(text);
  return key == "unit" || key == "units" || key == "einheit" || key == "unité" || key == "unidad";
}

/// Cells that count up from the start. Among them may be letters, and sums such as `5=3+4`.
struct Numbering {
  std::size_t count = 0;
  bool is_bracketed = true;
};

Numbering numbering_of(const Row& row) {
  // The column of labels may have no number.
  constexpr std::int64_t kLatestStart = 2;
  Numbering numbering;
  std::int64_t first = 0;
  std::int64_t last = 0;
  for (const Cell& cell : row.cells) {
    std::string text(trim(plain_text(cell.value)));
    const bool is_bracketed = is_in_brackets(text);
    std::erase_if(text, [](char c) { return c == '(' || c == ')' || c == '[' || c == ']'; });
    const auto number = parse_integer<std::int64_t>(trim(std::string_view(text).substr(0, text.find('='))));
    if (!number && count_characters(text) <= 1) continue;
    if (!number || (numbering.count == 0 ? *number < 0 || *number > kLatestStart : *number <= last))
      return {};
    last = *number;
    if (numbering.count == 0) first = last;
    ++numbering.count;

    numbering.is_bracketed &= is_bracketed;
  }
  // A few of the numbered columns may have been taken out.
  const std::size_t missing = static_cast<std::size_t>(last - first) + 1 - numbering.count;
  return missing * kNamesPerValue < numbering.count ? numbering : Numbering();
}

/// Whether the numbers of a row could not be a record like those below: one is over words or dates, or most
/// are over amounts of another order.
bool is_unlike_records(TopRows& rows, std::size_t index) {
  constexpr std::int64_t kLeastLargeAmount = 100;
  std::size_t over_amounts = 0;
  for (const RowShape::Spot& spot : rows.at(index)->spots) {
    const TopRows::Below below = rows.below(index, spot.column, kNearRows);
    if (spot.is_value() && below.labels + below.others + below.years > below.numbers) return true;
    const Cell* next = rows.row(index + 1).find(spot.column);
    const auto whole = next != nullptr ? parse_integer<std::int64_t>(trim(plain_text(next->value))) : 0;
    over_amounts += spot.is_value() && (!whole || *whole >= kLeastLargeAmount) ? 1U : 0U;
  }
  // Records fill their column of labels.
  return rows.at(index + 1)->spots[0].column < rows.at(index)->spots[0].column ||
         2 * over_amounts > rows.at(index)->width();
}

}  // namespace

Comparison compare_with_below(TopRows& rows, std::size_t index, std::size_t count) {
  const RowShape& row = *rows.at(index);
  const bool are_years_names = row.has_run_of_years();
  const bool has_lone_year = row.labels > 0 && row.labels + 1 == row.width();
  Comparison comparison;
  for (const RowShape::Spot& spot : row.spots) {
    if (spot.content == Content::kPlaceholder) continue;
    const TopRows::Below below = rows.below(index, spot.column, count);
    if (spot.content == Content::kLabel) {
      if (below.has_mostly_values())
        comparison.contrasts += share_of(below.values(), below.values() + below.labels);
      continue;
    }
    const bool is_year = spot.content == Content::kYear;
    double as_name = 0;
    if (below.numbers > below.years + below.others) {
      if (spot.content == Content::kMoment || (is_year && are_years_names)) {
        as_name = 1;
      } else if (is_year && has_lone_year && below.years == 0) {
        as_name = lone_year_as_name(spot.year);
      }
    } else if (is_year && are_years_names && below.years == 0 && count > 0) {
      continue;  // A year for which there are no figures.
    }
    comparison.contrasts += as_name;
    comparison.figures += 1 - as_name;
    if (below.labels <= below.values()) comparison.agreements += 1 - as_name;
  }
  return comparison;
}

bool heads_values(TopRows& rows, std::size_t index) {
  const RowShape& row = *rows.at(index);
  if (row.width() == 0 || (row.starts_with_caption && row.width() <= 2 && row.labels < 2)) return false;
  const Comparison comparison = compare_with_below(rows, index, kNearRows);
  return comparison.contrasts > 0 && comparison.agreements * kNamesPerValue <= comparison.contrasts &&
         share_of(static_cast<double>(row.labels) + comparison.contrasts, row.width()) * 2 >= 1;
}

bool numbers_the_columns(TopRows& rows, std::size_t index) {
  const Numbering numbering = numbering_of(rows.row(index));
  if (numbering.count < (numbering.is_bracketed ? 2 : kSeveral)) return false;
  const RowShape* next = rows.at(index + 1);
  if (numbering.is_bracketed || next == nullptr || next->width() == 0) return numbering.is_bracketed;
  return numbering_of(rows.row(index + 1)).count < kSeveral && is_unlike_records(rows, index);
}

bool is_units_row(TopRows& rows, std::size_t index) {
  const Row* row = rows.at(index) != nullptr ? &rows.row(index) : nullptr;
  const auto may_be_unit = [](const Cell& cell) {
    return cell.value.kind == Kind::kText && cell.value.size <= kShortText &&
           (content_of(cell.value) <= Content::kPlaceholder || is_unit(trim(cell.value.text())));
  };
  if (row == nullptr || !std::all_of(row->cells.begin(), row->cells.end(), may_be_unit)) return false;

  std::size_t known = 0;
  std::size_t unknown = 0;
  for (const Cell& cell : row->cells) {
    const std::string_view text = trim(cell.value.text());
    if (!is_filled(cell) || is_dash(text)) continue;
    const bool is_known = is_unit(text) || is_in_brackets(text);
    if (!rows.below(index, cell.column, kNearRows).has_mostly_values()) {
      if (!is_known && !is_caption_of_units(text)) return false;
    } else if (is_known && rows.at(index - 1)->find(cell.column) != nullptr) {
      ++known;
    } else if (is_placeholder(text) || (count_characters(text) > kShortWord &&
                                        text.find_first_of("/-.:") == std::string_view::npos)) {
      return false;
    } else {
      ++unknown;
    }
  }
  return known > 0 && unknown <= 2 * known && 2 * rows.at(index - 1)->width() > count_filled(*row);
}

}  // namespace xlsx
