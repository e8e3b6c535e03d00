#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/layout/body/row_role.h"

namespace xlsx {

/// The odd rows since the last record. They are the next rows of a window, which `rows` below stands for.
using Stretch = std::vector<OddRow>;

/// Where another table starts, titles and all, if the last row of the stretch is in its header.
std::optional<std::size_t> find_other_table(const Stretch& stretch, TopRows& rows, const TableShape& shape);

/// The rows that the last row of the stretch gathers are records, however they look.
void take_gathered_as_records(Stretch& stretch);

/// What becomes of the stretch that a table ends with.
struct TableEnd {
  /// The rows from here on stay with a doubt, because they may be no records.
  std::size_t first_doubted;
  /// The rows from here on are left out: totals and spare rows, and then notes.
  std::size_t first_left_out;
  std::size_t first_note;
};
TableEnd judge_end(const Stretch& stretch, std::size_t table_width);

}  // namespace xlsx
