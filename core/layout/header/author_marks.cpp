#include "core/layout/header/author_marks.h"

#include <algorithm>
#include <array>

#include "core/layout/header/weights.h"
#include "core/model/names.h"

namespace xlsx {
namespace {

/// For each look, the share of the cells below a row's cells that lack the look which those have.
struct LookEvidence {
  double bold = 0;
  double fill = 0;
  double border = 0;
};

constexpr auto kLookWeights = std::to_array<Weight<LookEvidence>>(
    {{&LookEvidence::bold, 1}, {&LookEvidence::fill, 0.9}, {&LookEvidence::border, 0.4}});

double share_atop(const Area& area, const RowShape& row) {
  if (area.top != row.number) return 0;
  return share_of(std::ranges::count_if(
                      row.spots, [&](const RowShape::Spot& spot) { return area.has_column(spot.column); }),
                  row.width());
}

}  // namespace

AuthorMarks::AuthorMarks(Grid& grid)
    : styles_(grid.workbook().styles()),
      tables_(grid.workbook().excel_tables(grid.sheet())),
      filter_(filter_area(grid.workbook(), grid.sheet())),
      last_pinned_rows_{grid.reader().outline()->basics().frozen_rows} {
  if (const auto titles = print_title_rows(grid.workbook(), grid.sheet()))
    last_pinned_rows_.push_back(titles->bottom);
}

double AuthorMarks::heads_excel_table(const RowShape& row) const {
  double share = 0;
  for (const ExcelTable& table : tables_) share += table.has_header ? share_atop(table.area, row) : 0;
  return std::min(share, 1.0);
}

double AuthorMarks::heads_filter(const RowShape& row) const {
  return filter_ ? share_atop(*filter_, row) : 0;
}

bool AuthorMarks::ends_pinned_rows(TopRows& rows, std::size_t index) const {
  const RowShape* next = rows.at(index + 1);
  return std::ranges::any_of(last_pinned_rows_, [&](std::uint32_t last) {
    return rows.at(index)->number <= last && next != nullptr && next->number > last;
  });
}

double AuthorMarks::sets_apart(TopRows& rows, std::size_t index, std::size_t count) const {
  LookEvidence differences;
  std::size_t compared = 0;
  for (std::size_t i = index + 1; i <= index + count && rows.at(i) != nullptr; ++i) {
    for (const Cell& cell : rows.row(i).cells) {
      const Cell* above = rows.row(index).find(cell.column);
      if (above == nullptr || !is_filled(*above)) continue;
      const Emphasis upper = styles_.emphasis(above->style);
      const Emphasis lower = styles_.emphasis(cell.style);
      ++compared;
      differences.bold += upper.is_bold && !lower.is_bold ? 1 : 0;
      differences.fill += upper.fill != 0 && upper.fill != lower.fill ? 1 : 0;
      differences.border += upper.has_border && !lower.has_border ? 1 : 0;
    }
  }
  return std::min(share_of(score_of(differences, kLookWeights), compared), 1.0);
}

}  // namespace xlsx
