#include "core/layout/header/header_band.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/intl/unicode.h"
#include "core/layout/header/row_signs.h"
#include "core/layout/rows/thresholds.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

using BandRole = HeaderBand::Role;

/// A row below the start of a header, as the rules see it.
struct RowBelow {
  /// Its cells that name a column of values, and those that are a value in one.
  std::size_t names = 0;
  std::size_t values = 0;
  std::size_t width = 0;
  bool holds_units = false;
  /// 1, 2, 3 and so on.
  bool numbers_the_columns = false;
  /// It has only names, and looks like the header above it and unlike the rows below.
  bool is_marked = false;
  /// As `Ann, sick, leave`.
  bool has_short_words = false;
  /// No two of its cells are alike.
  bool is_all_different = false;
  /// Where the records have their labels.
  bool fills_stub = false;
  /// A number where the records have theirs in place of a label.
  bool has_key = false;
  /// No cell where every record has its number or date.
  bool lacks_key = false;
  /// As `Series ID` over a column of dates.
  bool has_caption_over_values = false;
  /// The rows above it give each column of the records a name of its own.
  bool is_under_complete_names = false;
  /// Its cells in columns that most records fill, and that still lack a name of their own.
  std::size_t names_supplied = 0;
};

enum class Verdict : std::uint8_t {
  kHeader,
  kRecord,
  kEither,  ///< a part of the header only if a later row is
};

struct BandRule {
  Verdict verdict;
  bool (*applies)(const RowBelow&);
};

/// The first that applies decides.
// clang-format off
constexpr auto kBandRules = std::to_array<BandRule>({
    {Verdict::kHeader, [](const RowBelow& r) { return r.holds_units || r.numbers_the_columns || r.is_marked; }},
    {Verdict::kRecord, [](const RowBelow& r) { return r.has_key && r.width > 1; }},
    // A lone label is a section's, unless it names a column of values that has no name yet.
    {Verdict::kHeader, [](const RowBelow& r) { return r.width == 1 && r.names == 1 && r.names_supplied == 1 && !r.fills_stub; }},
    {Verdict::kEither, [](const RowBelow& r) { return r.width == 1 && r.values == 0 && !(r.names == 1 && r.is_under_complete_names); }},
    {Verdict::kEither, [](const RowBelow& r) { return r.has_caption_over_values && r.values > 0; }},
    // A key of letters among keys of digits.
    {Verdict::kRecord, [](const RowBelow& r) { return r.has_caption_over_values && r.names == 1 && r.is_under_complete_names; }},
    // The same names in another language, or as codes.
    {Verdict::kHeader, [](const RowBelow& r) { return r.names >= kSeveral && r.values == 0 && r.is_all_different && !(r.has_short_words && r.fills_stub && r.is_under_complete_names && !r.has_caption_over_values); }},
    // Filled like the records, with words in place of some figures.
    {Verdict::kRecord, [](const RowBelow& r) {
       return r.fills_stub && !r.has_caption_over_values && r.names > 0 && (r.is_under_complete_names || 2 * r.names < r.width - 1);
     }},
    {Verdict::kHeader, [](const RowBelow& r) { return r.names > 0 && (r.fills_stub ? kNamesPerValue : 1) * r.values <= r.names; }},
    // The choices under the questions of a survey.
    {Verdict::kHeader, [](const RowBelow& r) { return r.values == 0 && r.lacks_key && r.names_supplied > 0 && r.width > 1; }},
    // The names of several columns of labels.
    {Verdict::kHeader, [](const RowBelow& r) { return r.values == 0 && r.names_supplied == r.width; }},
    {Verdict::kRecord, [](const RowBelow&) { return true; }},
});
// clang-format on

bool is_short_word(const Cell& cell) {
  const std::string text(trim(plain_text(cell.value)));
  return count_characters(text) <= kShortWord && text.find_first_of("_0123456789") == std::string::npos;
}

class BandFinder {
 public:
  BandFinder(Grid& grid, const AuthorMarks& marks, std::size_t anchor)
      : grid_(grid),
        marks_(marks),
        rows_(grid),
        anchor_(anchor),
        shape_(rows_, anchor + 1, TableShape::Sample::kRowsWithValues) {
    for (const auto& entry : unrepeated(labels_with_groups(grid, anchor, LabelMarks::kRaisedKept)))
      named_.insert(entry.first);
    if (is_merged_title()) named_.clear();
  }

  HeaderBand find(std::uint32_t limit) {
    const bool names_all_values = are_all_named(true);
    const std::size_t end = grow_down(limit, names_all_values);
    HeaderBand band{grow_up(), anchor_, {}, TableShape(rows_, end, TableShape::Sample::kRecords)};
    const auto has_caption = [&](std::size_t i) {
      return shape_.stub() != nullptr && rows_.at(i)->find(shape_.stub()->column) != nullptr;
    };
    std::size_t captions = 0;
    for (std::size_t i = band.first; i < end; ++i) captions += has_caption(i) ? 1U : 0U;
    const bool describes_series = captions > kSeveral;
    for (std::size_t i = band.first; i < end; ++i) {
      const bool is_description = (describes_series && i > band.first && has_caption(i)) ||
                                  (i > anchor_ && numbers_the_columns(rows_, i));
      const std::vector<RowShape::Spot>& spots = rows_.at(i)->spots;
      const bool is_over_values = std::any_of(spots.begin(), spots.end(), [&](const RowShape::Spot& spot) {
        return shape_.holds_values(spot.column);
      });
      const bool is_spare = i > anchor_ && ((names_all_values && is_over_values) || holds_units(i) ||
                                            adds_no_name(band.first, i));
      band.roles.push_back(is_description ? BandRole::kDescription
                           : is_spare     ? BandRole::kUnits
                                          : BandRole::kLabels);
    }
    return band;
  }

 private:
  /// Over a single column, only its merge tells a title from a name. Finding the merges takes a pass over the
  /// sheet.
  bool is_merged_title() {
    const RowShape& top = *rows_.at(anchor_);
    const RowShape* next = rows_.at(anchor_ + 1);
    if (top.width() != 1 || next == nullptr || next->width() != 1 || !shape_.is_name(next->spots[0], false))
      return false;
    return std::any_of(grid_.merges().begin(), grid_.merges().end(), [&](const Area& merge) {
      return merge.top == top.number && merge.left == top.spots[0].column && merge.right > merge.left;
    });
  }

  [[nodiscard]] bool are_all_named(bool only_values) const {
    return std::all_of(
        shape_.columns().begin(), shape_.columns().end(), [&](const TableShape::Column& column) {
          const bool counts = shape_.is_mostly_filled(column) &&
                              (!only_values || (column.holds_values() &&
                                                (&column != shape_.stub() || shape_.columns().size() == 1)));
          return !counts || named_.contains(column.column);
        });
  }

  bool holds_units(std::size_t index) {
    const Row& row = rows_.row(index);
    const auto is_unit_over_values = [&](const Cell& cell) {
      const std::string text(trim(plain_text(cell.value)));
      return !is_filled(cell) ||
             (shape_.holds_values(cell.column) && cell.column != shape_.stub()->column && is_unit(text));
    };
    return is_units_row(rows_, index) ||
           (shape_.stub() != nullptr && shape_.is_always_filled(*shape_.stub()) &&
            std::all_of(row.cells.begin(), row.cells.end(), is_unit_over_values));
  }

  /// Whether the rows from `first` to just above `index` give a label to every column of values, and one of
  /// its own to each that the row at `index` has a cell in.
  bool adds_no_name(std::size_t first, std::size_t index) {
    std::set<std::uint32_t> labelled;
    std::set<std::uint32_t> own;
    for (std::size_t i = first; i < index; ++i) {
      const Labels labels = labels_of(rows_.row(i), LabelMarks::kRaisedKept);
      for (const auto& entry : labels) {
        labelled.insert(entry.first);
        own.erase(entry.first);
      }
      for (const auto& entry : unrepeated(labels)) own.insert(entry.first);
    }
    const RowShape& row = *rows_.at(index);
    bool is_over_values = false;
    for (const TableShape::Column& column : shape_.columns()) {
      if (!column.holds_values() || &column == shape_.stub()) continue;
      const bool has_cell = row.find(column.column) != nullptr;
      if (has_cell ? !own.contains(column.column)
                   : shape_.is_mostly_filled(column) && !labelled.contains(column.column))
        return false;
      is_over_values |= has_cell;
    }
    return is_over_values;
  }

  bool is_marked_as_header(std::size_t index) {
    constexpr double kClearly = 0.75;
    return !rows_.follows_gap(index) && marks_.sets_apart(rows_, index, kNearRows) > kClearly &&
           marks_.sets_apart(rows_, index - 1, kNearRows) > kClearly &&
           marks_.sets_apart(rows_, index - 1, 1) < 1 - kClearly;
  }

  RowBelow describe(std::size_t index) {
    const RowShape& row = *rows_.at(index);
    const TableShape::Column* stub = shape_.stub();
    const RowShape::Spot* in_stub = stub != nullptr ? row.find(stub->column) : nullptr;
    RowBelow below;
    below.width = row.width();
    below.holds_units = holds_units(index);
    below.is_all_different =
        unrepeated(labels_of(rows_.row(index), LabelMarks::kRaisedKept)).size() == row.width();
    below.fills_stub =
        in_stub != nullptr || (stub != nullptr && row.width() > 1 && row.spots[0].column < stub->column);
    below.has_key = in_stub != nullptr && in_stub->content == Content::kNumber && stub->holds_values() &&
                    named_.contains(stub->column);
    below.lacks_key =
        stub != nullptr && !below.fills_stub && stub->holds_values() && shape_.is_always_filled(*stub);
    below.has_caption_over_values = in_stub != nullptr && row.width() > 1 && shape_.is_name(*in_stub, false);
    below.numbers_the_columns = numbers_the_columns(rows_, index);
    below.is_marked = row.width() > 1 && !row.has_values() && is_marked_as_header(index);
    below.has_short_words = std::ranges::all_of(rows_.row(index).cells, is_short_word);
    below.is_under_complete_names = are_all_named(false) && (row.width() > 1 || shape_.columns().size() == 1);
    const bool is_among_years = row.has_run_of_years();
    for (const RowShape::Spot& spot : row.spots) {
      const TableShape::Column* column = shape_.find(spot.column);
      if (shape_.is_name(spot, is_among_years)) {
        ++below.names;
      } else if (spot.is_value() || (column != nullptr && column->holds_values())) {
        ++below.values;
      }
      if (column != nullptr && shape_.is_mostly_filled(*column) && !named_.contains(spot.column))
        ++below.names_supplied;
    }
    // The only column of a table is its stub, and has no other cell to name it.
    if (shape_.columns().size() == 1) below.fills_stub = below.is_under_complete_names;
    return below;
  }

  std::size_t grow_down(std::uint32_t limit, bool has_named_values) {
    std::size_t end = anchor_ + 1;
    for (std::size_t i = end;
         i <= anchor_ + kFirstRows && rows_.at(i) != nullptr && rows_.at(i)->number < limit; ++i) {
      const RowBelow row = describe(i);
      const Verdict verdict = std::find_if(kBandRules.begin(), kBandRules.end(), [&](const BandRule& rule) {
                                return rule.applies(row);
                              })->verdict;
      if (verdict == Verdict::kRecord || (!shape_.has_values() && !row.is_marked && !row.numbers_the_columns))
        break;
      if (verdict == Verdict::kEither) continue;
      end = i + 1;
      // Below complete names, a cell over the labels is a caption such as `Unit`, and more such rows may
      // follow.
      if (has_named_values && row.names > 0) continue;
      for (const RowShape::Spot& spot : rows_.at(i)->spots) named_.insert(spot.column);
    }
    return end;
  }

  /// Whether the row at `index` names groups of the columns that the row below it names.
  bool names_groups(std::size_t index) {
    const RowShape& row = *rows_.at(index);
    const RowShape& below = *rows_.at(index + 1);
    if (row.width() == 0 || below.width() == 0 || !row.has_names_only() || row.starts_with_caption ||
        below.number > row.number + 2)
      return false;
    const std::uint32_t left =
        shape_.columns().empty() ? rows_.at(anchor_)->spots[0].column : shape_.columns()[0].column;
    const bool starts_at_left = row.spots[0].column <= left;
    const Labels labels = labels_of(rows_.row(index + 1), LabelMarks::kRaisedKept);
    const bool is_needed = unrepeated(labels).size() < labels.size() || index + 1 < anchor_ ||
                           below.spots[0].column > left || !are_all_named(true);
    // Details of an export, each a caption and a value, stand apart from the header.
    if (starts_at_left && below.number > row.number + 1) return false;
    if (row.width() == 1) return is_needed && !starts_at_left && below.width() > 1;
    return is_needed || (!starts_at_left && below.number == row.number + 1);
  }

  std::size_t grow_up() {
    std::size_t first = anchor_;
    while (first > 0 && names_groups(first - 1)) --first;
    return first;
  }

  Grid& grid_;
  const AuthorMarks& marks_;
  TopRows rows_;
  std::size_t anchor_;
  TableShape shape_;
  /// The columns that have a name of their own so far.
  std::set<std::uint32_t> named_;
};

}  // namespace

HeaderBand find_band(Grid& grid, const AuthorMarks& marks, std::size_t anchor, std::uint32_t limit) {
  return BandFinder(grid, marks, anchor).find(limit);
}

}  // namespace xlsx
