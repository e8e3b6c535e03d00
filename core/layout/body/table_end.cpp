#include "core/layout/body/table_end.h"

#include <algorithm>

#include "core/layout/header/header_search.h"

namespace xlsx {
namespace {

bool is_heading(const OddRow& row) {
  return row.role == Role::kLabel || row.role == Role::kNote || row.traits.cells == 1;
}

/// Whether the first rows with values below `index` have them where the table has text or nothing, or the
/// reverse.
bool are_other_records_below(TopRows& rows, std::size_t index, const TableShape& shape) {
  constexpr std::size_t kMostHeaderRows = 4;
  for (std::size_t i = index + 1; i <= index + kMostHeaderRows && rows.at(i) != nullptr; ++i) {
    const RowShape& row = *rows.at(i);
    if (!row.has_values()) continue;
    return std::any_of(row.spots.begin(), row.spots.end(), [&](const RowShape::Spot& spot) {
      const TableShape::Column* column = shape.find(spot.column);
      return spot.is_value() ? column == nullptr || (column->values == 0 && column->words > 0)
                             : shape.is_name(spot, false);
    });
  }
  return false;
}

bool heads_other_table(const OddRow& row, TopRows& rows, std::size_t index, const TableShape& shape) {
  if (row.role == Role::kRepeatedHeader || row.traits.cells < 2 || !rows.at(index)->has_names_only() ||
      rows.at(index + 1) == nullptr)
    return false;
  if (heads_values(rows, index))
    return row.traits.reads_as_header || are_other_records_below(rows, index, shape);
  // A table of text, below one of figures.
  const RowShape& next = *rows.at(index + 1);
  return row.role == Role::kOtherHeader && !rows.follows_gap(index + 1) && !next.has_values() &&
         next.width() == row.traits.cells && row.traits.names >= 2;
}

std::size_t find_notes(const Stretch& stretch, std::size_t table_width) {
  const auto first_note =
      std::find_if(stretch.begin(), stretch.end(), [](const OddRow& row) { return row.role == Role::kNote; });
  const auto may_be_note = [&](std::size_t i) {
    const OddRow& row = stretch[i];
    if (row.role != Role::kStray && row.role != Role::kOtherHeader)
      return row.role == Role::kNote || row.role == Role::kLabel;
    // Among notes, a date or a page number stands alone.
    const bool follows_note = first_note < stretch.begin() + static_cast<std::ptrdiff_t>(i);
    return row.traits.values == 0
               ? row.traits.names == 0 || 2 * row.traits.cells <= table_width || follows_note
               : follows_note && row.traits.cells == 1;
  };
  std::size_t start = stretch.size();
  bool has_note = false;
  bool are_all_lone = true;
  for (std::size_t i = stretch.size(); i > 0 && may_be_note(i - 1); --i) {
    const OddRow& row = stretch[i - 1];
    has_note |= row.role == Role::kNote;
    are_all_lone &= row.traits.cells == 1;
    const bool follows_totals = i > 1 && stretch[i - 2].role == Role::kTotals;
    if (row.role == Role::kNote || follows_totals ||
        (row.traits.follows_gap && (has_note || (are_all_lone && table_width >= 3))))
      start = i - 1;
  }
  return start;
}

/// Where a block of several notes starts after a gap. What follows them is no record, unless the header comes
/// again.
std::size_t find_closing_notes(const Stretch& stretch) {
  std::size_t closing = stretch.size();
  std::size_t notes = 0;
  for (std::size_t i = stretch.size(); i > 0 && stretch[i - 1].role != Role::kRepeatedHeader; --i) {
    const OddRow& row = stretch[i - 1];
    notes = is_heading(row) ? notes + (row.role == Role::kNote ? 1 : 0) : 0;
    if (notes >= 3 && row.traits.follows_gap) closing = i - 1;
  }
  return closing;
}

/// Where the totals start that end just before `end`; `end` itself if there are none.
std::size_t find_totals(const Stretch& stretch, std::size_t end) {
  constexpr std::size_t kLargestBlock = 8;
  for (std::size_t start = end; start > 0 && end - start < kLargestBlock;) {
    if (!stretch[--start].traits.follows_gap) continue;
    std::size_t first = start;
    while (first + 1 < end && stretch[first].role == Role::kLabel) ++first;
    if (stretch[first].traits.is_summary) {
      const std::size_t earlier = find_totals(stretch, start);
      return stretch[earlier].traits.is_summary ? earlier : start;
    }
    if (stretch[first].role == Role::kTotals) return start;
    break;
  }
  return end > 0 && stretch[end - 1].role == Role::kTotals ? end - 1 : end;
}

/// Where the rows before `end` start that are labels with nothing below them, or a block of another shape.
std::size_t find_doubts(const Stretch& stretch, std::size_t end) {
  std::size_t start = end;
  while (start > 0 && (stretch[start - 1].role == Role::kLabel || stretch[start - 1].role == Role::kNote))
    --start;
  const auto is_strange = [](const OddRow& row) {
    return row.role == Role::kStray || row.role == Role::kOtherHeader;
  };
  std::size_t last_strange = start;
  while (last_strange > 0 && !is_strange(stretch[last_strange - 1])) --last_strange;
  for (std::size_t i = 0; i < last_strange; ++i) {
    if (stretch[i].traits.follows_gap || stretch[i].role == Role::kTotals) return i;
  }
  return start;
}

}  // namespace

std::optional<std::size_t> find_other_table(const Stretch& stretch, TopRows& rows, const TableShape& shape) {
  constexpr std::size_t kMostTitles = 8;
  const std::size_t index = stretch.size() - 1;
  // The same header starts a table only under a title of its own.
  if (stretch[index].role == Role::kRepeatedHeader && index > 0 && stretch[index - 1].traits.is_other_title &&
      stretch[index - 1].traits.follows_gap && !stretch[index].traits.follows_gap)
    return index - 1;
  if (stretch[index].traits.renames_values && index == 0 && heads_values(rows, index)) return index;
  std::size_t start = index;
  // Above the header there may be titles, export details, and the upper rows of a header that starts like
  // ours.
  const auto introduces = [](const OddRow& row) {
    return is_heading(row) || row.role == Role::kRepeatedHeader;
  };
  for (; !stretch[start].traits.follows_gap; --start) {
    if (start == 0 || index - start == kMostTitles || !introduces(stretch[start - 1])) return std::nullopt;
  }
  if (!heads_other_table(stretch[index], rows, index, shape)) return std::nullopt;
  const bool has_title_apart =
      start == index && start > 0 && is_heading(stretch[start - 1]) && stretch[start - 1].traits.follows_gap;
  return has_title_apart ? start - 1 : start;
}

TableEnd judge_end(const Stretch& stretch, std::size_t table_width) {
  const std::size_t first_note = std::min(find_notes(stretch, table_width), find_closing_notes(stretch));
  const std::size_t first_left_out = find_totals(stretch, first_note);
  return {find_doubts(stretch, first_left_out), first_left_out, first_note};
}

}  // namespace xlsx
