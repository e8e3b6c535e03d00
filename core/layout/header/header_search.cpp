#include "core/layout/header/header_search.h"

#include <algorithm>

#include "core/intl/unicode.h"
#include "core/layout/rows/row_shape.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

/// How many rows below a row are taken as a sample of its columns.
constexpr std::size_t kSample = 10;

/// How a row's cells compare with the columns below them.
struct Evidence {
  /// Labels over values, years over other numbers, dates over numbers.
  std::size_t contrasts = 0;
  /// Values over values like them, or over nothing.
  std::size_t agreements = 0;
};

Evidence weigh(TopRows& rows, std::size_t index, std::size_t sample) {
  const RowShape& row = *rows.at(index);
  // One year can be a figure like any other, unless all beside it are labels over values.
  const bool are_years_labels = row.has_run_of_years();
  Evidence evidence;
  for (const RowShape::Spot& spot : row.spots) {
    const TopRows::Below below = rows.below(index, spot.column, sample);
    const bool is_over_numbers = below.numbers > below.years + below.others;
    if (spot.content == Content::kPlaceholder) continue;
    if (spot.content == Content::kLabel) {
      if (below.has_mostly_values()) ++evidence.contrasts;
    } else if (is_over_numbers &&
               (spot.content == Content::kMoment || (spot.content == Content::kYear && are_years_labels))) {
      ++evidence.contrasts;
    } else if (below.labels <= below.values()) {
      ++evidence.agreements;
    }
  }
  return evidence;
}

/// A lone year beside labels, over numbers that are far from any year: `Country, 2023`.
bool is_one_year_over_figures(TopRows& rows, std::size_t index) {
  const RowShape& row = *rows.at(index);
  const RowShape::Spot& last = row.spots.back();
  const TopRows::Below below = rows.below(index, last.column, kSample);
  return row.labels + 1 == row.width() && last.content == Content::kYear && last.year >= 1990 &&
         last.year <= 2050 && below.years == 0 && below.numbers >= 2;
}

bool is_plainly_data(TopRows& rows, std::size_t index) {
  const Evidence evidence = weigh(rows, index, kSample);
  return evidence.agreements > evidence.contrasts && !is_one_year_over_figures(rows, index);
}

bool reads_as_header(TopRows& rows, std::size_t index) {
  const RowShape& row = *rows.at(index);
  if (row.width() == 0 || (row.starts_with_caption && row.width() <= 2 && row.labels < 2)) return false;
  const Evidence evidence = weigh(rows, index, kSample);
  return evidence.agreements * 4 <= evidence.contrasts &&
         (row.labels + evidence.contrasts) * 2 >= row.width();
}

/// The width that the upper half of the rows below reach.
std::size_t width_below(TopRows& rows, std::size_t index) {
  std::vector<std::size_t> widths;
  for (std::size_t i = index + 1; i <= index + kSample && rows.at(i) != nullptr; ++i)
    widths.push_back(rows.at(i)->width());
  std::sort(widths.begin(), widths.end());
  return widths.empty() ? 0 : widths[widths.size() / 2];
}

/// A row that may be the header, with what the rules ask about it.
struct Candidate {
  std::size_t index;
  std::size_t width;
  std::size_t width_below;
  std::size_t contrasts;
  /// After a blank row or a caption.
  bool follows_gap;
  bool has_names_only;
  /// How many rows follow it without a gap.
  std::size_t length;

  /// Whether the table that it would head is wider than `other`.
  [[nodiscard]] bool is_wider_than(std::size_t other) const {
    return width > other && (width_below > other || (width_below == 0 && follows_gap));
  }
};

bool is_title_or_note(const RowShape& row, const Candidate& header) {
  const bool heads_one_column =
      header.contrasts > 0 && header.follows_gap && header.index <= 3 && row.labels == 1;
  const bool stands_apart = header.follows_gap && header.has_names_only && header.width > 1;
  return row.width() <= 1 && (header.is_wider_than(1) || stands_apart || heads_one_column);
}

bool is_export_detail(const RowShape& row, const Candidate& header) {
  constexpr std::size_t kMostRowsApart = 6;
  if (header.width < 2 || row.width() == 0) return false;
  if (row.starts_with_caption) return header.is_wider_than(row.width()) || header.contrasts > 0;
  const bool is_narrow = row.width() <= 2 || row.width() * 2 <= header.width;
  const bool stands_apart = header.contrasts > 0 && header.has_names_only && header.follows_gap &&
                            header.index <= kMostRowsApart && header.width_below >= 2;
  return (is_narrow && header.is_wider_than(row.width())) || (stands_apart && header.width >= row.width());
}

bool is_group_row(TopRows& rows, std::size_t index, const Candidate& header) {
  const RowShape& row = *rows.at(index);
  const bool is_just_above =
      index + 2 >= header.index && row.number + (header.index - index) == rows.at(header.index)->number;
  const std::vector<RowShape::Spot>& names = rows.at(header.index)->spots;
  const bool has_gaps = std::any_of(names.begin(), names.end(), [&](const RowShape::Spot& name) {
    return row.find(name.column) == nullptr;
  });
  const bool leaves_columns_unnamed = header.is_wider_than(row.width()) ||
                                      (has_gaps && header.contrasts > 1) ||
                                      (row.repeats_labels && row.width() <= header.width);
  return is_just_above && row.has_names_only() && header.has_names_only && header.contrasts > 0 &&
         leaves_columns_unnamed;
}

/// Whether a row and those like it below are a table of their own, and no introduction to `header`.
bool heads_own_table(TopRows& rows, std::size_t index, const Candidate& header) {
  constexpr std::size_t kMostShortDetails = 5;
  const RowShape& row = *rows.at(index);
  const auto continues = [&](const RowShape& next) {
    return next.width() <= row.width() && (row.width() == 1 || next.width() > 1);
  };
  std::size_t length = 0;
  while (index + length + 1 < header.index && !rows.follows_gap(index + length + 1) &&
         continues(*rows.at(index + length + 1)))
    ++length;
  if (length < 2 || row.starts_with_caption || row.labels < row.width()) return false;
  const bool has_column_of_values =
      std::any_of(row.spots.begin(), row.spots.end(), [&](const RowShape::Spot& spot) {
        const TopRows::Below below = rows.below(index, spot.column, length);
        return below.numbers == length || (length > 2 && below.values() == length);
      });
  const bool is_full_grid =
      row.width() >= 3 && length >= 3 && rows.at(index + length)->width() == row.width();
  if (has_column_of_values || is_full_grid) return true;
  if (header.contrasts == 0) return row.width() > 1 || length >= std::max<std::size_t>(header.length, 4);
  const bool is_like_details = row.width() == 1
                                   ? header.length >= 2
                                   : row.width() == 2 && (length <= kMostShortDetails || header.width > 4);
  return !is_like_details && length >= header.length;
}

/// Whether all above the row at `index` is there to introduce it.
bool has_only_preamble_above(TopRows& rows, std::size_t index) {
  constexpr std::size_t kMostDetails = 20;
  const Candidate header{index,
                         rows.at(index)->width(),
                         width_below(rows, index),
                         weigh(rows, index, kSample).contrasts,
                         rows.follows_gap(index) || rows.at(index - 1)->starts_with_caption,
                         rows.at(index)->has_names_only(),
                         rows.block_length(index, kHeaderDepth)};
  std::size_t details = 0;
  std::size_t widest = 0;
  for (std::size_t i = 0; i < index; ++i) {
    const RowShape& row = *rows.at(i);
    if (!is_title_or_note(row, header) &&
        (++details > kMostDetails || (!is_export_detail(row, header) && !is_group_row(rows, i, header)))) {
      return false;
    }
    widest = std::max(widest, row.width());
    const bool starts_block = i == 0 || rows.follows_gap(i) || rows.at(i - 1)->width() < row.width();
    if (starts_block && heads_own_table(rows, i, header)) return false;
  }
  // Without a contrast, a wide row of text may well be a record under a header with a blank in it.
  return header.contrasts > 0 || header.follows_gap || (widest <= 2 && widest * 2 <= header.width);
}

bool is_in_brackets(std::string_view text) {
  return text.size() > 2 &&
         ((text.front() == '(' && text.back() == ')') || (text.front() == '[' && text.back() == ']'));
}

bool is_caption_of_units(std::string_view text) {
  const std::string key = loose_key(text);
  return key == "unit" || key == "units" || key == "einheit" || key == "unité" || key == "unidad";
}

}  // namespace

std::optional<std::size_t> find_declared_header(Grid& grid, const HeaderMatcher& matcher) {
  std::optional<std::size_t> best;
  std::size_t most = 0;
  for (std::size_t i = 0; i < kHeaderDepth && most < matcher.wanted() && grid.peek(i) != nullptr; ++i) {
    const std::size_t found = matcher.count_found(Header{0, 0, spellings_of_row(grid, i)});
    if (found > most) best = i;
    most = std::max(most, found);
  }
  return best;
}

std::optional<std::size_t> guess_header(Grid& grid) {
  TopRows rows(grid);
  if (rows.at(0) == nullptr) return std::nullopt;
  std::size_t header = 0;
  for (std::size_t i = 1; i < kHeaderDepth && rows.at(i) != nullptr; ++i) {
    const bool continues_block = i > 3 && !rows.follows_gap(i) &&
                                 rows.at(i)->width() <= rows.at(i - 1)->width() &&
                                 !rows.at(i - 1)->starts_with_caption && !rows.at(i - 1)->repeats_labels;
    if (!continues_block && reads_as_header(rows, i) && !is_units_row(rows, i) &&
        has_only_preamble_above(rows, i))
      header = i;
  }
  if (header == 0 && (rows.at(0)->width() == 0 || is_plainly_data(rows, 0))) return std::nullopt;
  return header;
}

bool heads_values(TopRows& rows, std::size_t index) {
  return reads_as_header(rows, index) && weigh(rows, index, kSample).contrasts > 0;
}

bool is_units_row(TopRows& rows, std::size_t index) {
  constexpr std::size_t kLongestUnit = 24;
  constexpr std::size_t kLongestUnknownUnit = 8;
  const Row* row = rows.at(index) != nullptr ? &rows.row(index) : nullptr;
  const auto may_be_unit = [](const Cell& cell) {
    return cell.value.kind == Kind::kText && cell.value.size <= kLongestUnit &&
           (content_of(cell.value) <= Content::kPlaceholder || is_unit(trim(cell.value.text())));
  };
  if (row == nullptr || !std::all_of(row->cells.begin(), row->cells.end(), may_be_unit)) return false;

  std::size_t known = 0;
  std::size_t unknown = 0;
  for (const Cell& cell : row->cells) {
    const std::string_view text = trim(cell.value.text());
    if (!is_filled(cell) || is_dash(text)) continue;
    const bool is_known = is_unit(text) || is_in_brackets(text);
    if (!rows.below(index, cell.column, kSample).has_mostly_values()) {
      if (!is_known && !is_caption_of_units(text)) return false;
    } else if (is_known && rows.at(index - 1)->find(cell.column) != nullptr) {
      ++known;
    } else if (is_placeholder(text) || (count_characters(text) > kLongestUnknownUnit &&
                                        text.find_first_of("/-.:") == std::string_view::npos)) {
      return false;
    } else {
      ++unknown;
    }
  }
  return known > 0 && unknown <= 2 * known && 2 * rows.at(index - 1)->width() > count_filled(*row);
}

bool holds_a_table(Grid& grid) {
  std::size_t wide_rows = 0;
  for (std::size_t i = 0; grid.peek(i) != nullptr; ++i) {
    if (count_filled(*grid.peek(i)) >= 2) ++wide_rows;
    if (wide_rows == 2 || i == 10) return true;
  }
  return false;
}

}  // namespace xlsx
