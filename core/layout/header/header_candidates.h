#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/layout/header/author_marks.h"

namespace xlsx {

/// What speaks for and against one row as the header of the first table. Each runs from 0 to 1.
struct HeaderEvidence {
  /// It has names over columns of values; the more, the nearer to 1.
  double contrast = 0;
  /// The share of its telling cells that are values like those below them.
  double agreement = 0;
  /// The share of its cells that are values and name nothing.
  double figures = 0;
  /// The share of the cells below it that it has a name for.
  double coverage = 0;
  /// The share of its cells that have nothing below them.
  double idle_names = 0;
  /// Few records or none follow it.
  double lacks_records = 0;
  /// A later row of names is that much wider.
  double outgrown = 0;
  /// As in `Exported: today`.
  double is_caption = 0;
  double follows_gap = 0;

  /// A row that it would leave out is too full for a title or a detail: right above it, or beyond a blank
  /// row.
  double full_row_above = 0;
  double full_row_apart = 0;
  /// The rows that it would leave out hold a table.
  double table_above = 0;
  /// Rows with values and of its width lie above it, and few rows below.
  double ends_records = 0;

  /// As in AuthorMarks. They count by the coverage, for titles are bold and frozen too.
  double excel_table = 0;
  double filter = 0;
  double pinned = 0;
  double set_apart = 0;

  /// The candidate is that there is no header, and that this row is the first record.
  double is_record = 0;
};

struct HeaderCandidate {
  std::size_t index;
  HeaderEvidence evidence;
};

/// Describes the rows from `first` on and before `end`, until they are plainly within a table.
std::vector<HeaderCandidate> describe_candidates(TopRows& rows, const AuthorMarks& marks, std::size_t first,
                                                 std::size_t end);

/// Whether the row at `index` is the header of another table than the one at `header`, which is above it.
bool heads_next_table(TopRows& rows, std::size_t header, std::size_t index);

}  // namespace xlsx
