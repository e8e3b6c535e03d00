#include "core/layout/body/table_end.h"

#include <algorithm>

#include "core/layout/header/header_search.h"
#include "core/layout/rows/thresholds.h"

namespace xlsx {
namespace {

bool is_heading(const OddRow& row) {
  return row.role == Role::kLabel || row.role == Role::kNote || row.traits.cells == 1;
}

bool is_strange(const OddRow& row) {
  return row.role == Role::kStray || row.role == Role::kFigures || row.role == Role::kOtherHeader;
}

/// A label and its value, below far wider records.
bool is_detail(const OddRow& row) {
  return is_strange(row) && row.traits.is_sparse && row.traits.cells == 2 && row.traits.starts_with_word;
}

/// Whether the first rows with values below `index` have them where the table has text or nothing, or the
/// reverse.
bool are_other_records_below(TopRows& rows, std::size_t index, const TableShape& shape) {
  for (std::size_t i = index + 1; i - 1 <= index + kHeaderReach && rows.at(i) != nullptr; ++i) {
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
    return row.traits.reads_as_header ||
           (row.traits.is_sparse && row.traits.values == 0 &&
            row.traits.cells == rows.at(index + 1)->width()) ||
           are_other_records_below(rows, index, shape);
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
    if (is_detail(row)) return true;
    if (!is_strange(row)) return row.role == Role::kNote || row.role == Role::kLabel;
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
    are_all_lone &= row.traits.cells == 1 || is_detail(row) ||
                    (row.traits.names > 0 && 2 * row.traits.cells <= table_width);
    const bool follows_totals = i > 1 && stretch[i - 2].is_total();
    if (row.role == Role::kNote || follows_totals ||
        (row.traits.follows_gap && (has_note || (are_all_lone && table_width >= kSeveral))))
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
    if (notes >= kSeveral && row.traits.follows_gap) closing = i - 1;
  }
  return closing;
}

/// Whether a last row is the closing total. An export that was cut short ends with one that does not add up.
bool closes(const OddRow& row) {
  const RowTraits& traits = row.traits;
  if (row.role == Role::kFigures)
    return traits.sums.is_emphasized ||
           (traits.sums.exceeds_records && traits.cells > 1 && (traits.follows_gap || traits.is_sparse));
  if (row.role == Role::kSum && traits.sums.has_word)
    return traits.is_sparse || (traits.lacks_usual_cell && (traits.follows_gap || traits.sums.is_emphasized));
  return row.role == Role::kBalance || (row.is_total() && !traits.sums.stands_above);
}

/// Where the totals start that end just before `end`; `end` itself if there are none.
std::size_t find_totals(const Stretch& stretch, std::size_t end) {
  for (std::size_t start = end; start > 0 && end - start < kNearRows;) {
    if (stretch[--start].role == Role::kRecord) break;
    if (!stretch[start].traits.follows_gap) continue;
    std::size_t first = start;
    while (first + 1 < end && stretch[first].role == Role::kLabel) ++first;
    if (stretch[first].traits.is_summary) {
      const std::size_t earlier = find_totals(stretch, start);
      return stretch[earlier].traits.is_summary ? earlier : start;
    }
    if (closes(stretch[first])) return start;
    break;
  }
  if (end == 0 || !closes(stretch[end - 1])) return end;
  // The total of the last group is no part of the closing total.
  const auto is_part = [](const OddRow& row) {
    return closes(row) && row.role != Role::kSubtotal && row.role != Role::kNamedSum;
  };
  std::size_t start = end - 1;
  while (start > 0 && end - start < kNearRows && is_part(stretch[start - 1])) --start;
  return start;
}

/// Whether a row sums up the whole table, and not the last of its groups.
bool sums_up_table(const OddRow& row) {
  const SumTraits& sums = row.traits.sums;
  return closes(row) && (sums.gathers_all || sums.has_summary_word || row.traits.is_totals_of_excel_table);
}

/// Where the first total of the whole table stands that has only totals, notes and stray cells between it and
/// `end`; `end` itself if there is none.
std::size_t find_grand_total(const Stretch& stretch, std::size_t end, std::size_t table_width) {
  std::size_t start = end;
  std::size_t figures = 0;
  bool is_above_total = end < stretch.size() && closes(stretch[end]);
  for (std::size_t i = end; i > 0 && figures <= kNearRows; --i) {
    const OddRow& row = stretch[i - 1];
    const RowTraits& traits = row.traits;
    if (row.is_total()) {
      // The total of a table's only group is still a subtotal.
      const bool is_of_group = row.role == Role::kSubtotal && traits.total_word == TotalWord::kInLabel &&
                               i < stretch.size() && stretch[i].role == Role::kSubtotal;
      if (sums_up_table(row) && !is_of_group) start = i - 1;
      is_above_total = true;
    } else if (row.role == Role::kRecord || row.role == Role::kRepeatedHeader || row.is_gathered) {
      break;
    } else if (traits.values > 0 && row.role != Role::kSpare) {
      const bool is_narrow = traits.cells <= 2 || 2 * traits.cells <= table_width;
      if (!is_narrow || (traits.fills_stub && traits.cells > 1 && !is_above_total)) break;
      ++figures;
    }
  }
  return start;
}

/// Where the rows before `end` start that are labels with nothing below them, or a block of another shape.
std::size_t find_doubts(const Stretch& stretch, std::size_t end) {
  std::size_t start = end;
  while (start > 0 && (stretch[start - 1].role == Role::kLabel || stretch[start - 1].role == Role::kNote))
    --start;

  std::size_t last_strange = start;
  while (last_strange > 0 && !is_strange(stretch[last_strange - 1])) --last_strange;
  std::size_t first = last_strange;
  while (first > 0 && stretch[first - 1].role != Role::kRecord) --first;
  for (std::size_t i = first; i < last_strange; ++i) {
    const bool is_bare = stretch[i].role == Role::kFigures &&
                         (stretch[i].traits.is_sparse || stretch[i].traits.sums.exceeds_records);
    if (stretch[i].traits.follows_gap || stretch[i].is_total() || is_bare) return i;
  }
  return start;
}

}  // namespace

std::optional<std::size_t> find_other_table(const Stretch& stretch, TopRows& rows, const TableShape& shape) {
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
    if (start == 0 || index - start == kNearRows || !introduces(stretch[start - 1])) return std::nullopt;
  }
  if (!heads_other_table(stretch[index], rows, index, shape)) return std::nullopt;
  const bool has_title_apart =
      start == index && start > 0 && is_heading(stretch[start - 1]) && stretch[start - 1].traits.follows_gap;
  return has_title_apart ? start - 1 : start;
}

void take_gathered_as_records(Stretch& stretch) {
  const SumTraits sums = stretch.back().traits.sums;
  if (!stretch.back().is_total() || !(sums.by_formula || sums.match.is_everywhere())) return;
  bool follows_grand_total = false;
  for (OddRow& row : stretch) {
    const SumTraits& own = row.traits.sums;
    follows_grand_total |=
        sums_up_table(row) && row.role == Role::kSubtotal && row.traits.total_word != TotalWord::kInLabel;
    // A total of one row has that row for its record, even if the amounts are blank.
    if (sums.by_formula && row.role == Role::kLabel && row.traits.number == sums.top &&
        sums.top == sums.bottom)
      row.role = Role::kRecord;
    if (row.traits.number < sums.top || row.traits.number > sums.bottom || !own.has_amounts) continue;
    const bool is_only_called_total =
        (row.role == Role::kTotals || row.role == Role::kNamesake) && own.match.equal == 0;
    if (row.role != Role::kStray && row.role != Role::kFigures && !(sums.by_formula && is_only_called_total))
      continue;
    // Between the subtotal of an invoice and its total, a charge may be a record or not, and a tax is none.
    if (follows_grand_total && row.traits.lacks_usual_cell) {
      row.is_gathered = sums.by_formula && !row.traits.has_formula;
    } else {
      row.role = Role::kRecord;
    }
  }
}

TableEnd judge_end(const Stretch& stretch, std::size_t table_width) {
  std::size_t first_note = std::min(find_notes(stretch, table_width), find_closing_notes(stretch));
  for (std::size_t i = first_note; i < stretch.size(); ++i) {
    if (stretch[i].role == Role::kRecord) first_note = i + 1;
  }
  const auto above_spare_rows = [&](std::size_t end) {
    while (end > 0 && stretch[end - 1].role == Role::kSpare) --end;
    return end;
  };
  const std::size_t totals = find_totals(stretch, above_spare_rows(first_note));
  const std::size_t first_left_out = above_spare_rows(find_grand_total(stretch, totals, table_width));
  return {find_doubts(stretch, first_left_out), first_left_out, first_note};
}

}  // namespace xlsx
