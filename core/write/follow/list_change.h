#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/write/edit/workbook_edit.h"
#include "core/write/sheet/row_move.h"

namespace xlsx {

/// What an export does to the list in a sheet that was there before.
struct ListChange {
  struct Extent {
    /// From the body's first row to the last record. With no records, that first row stands for them.
    Area records;
    /// 0 if there is none.
    std::uint32_t header_row = 0;
    /// Only for a sheet that is written anew, whose rows do not move.
    std::uint32_t totals_row = 0;
  };

  const SheetEntry* sheet = nullptr;
  Extent before{};
  Extent after{};
  RowMove move{};
  bool had_records = true;
  /// The body was just one row.
  bool was_one_row = false;
  /// Rows that lost their records stay in the body.
  bool keeps_spare_rows = false;
  /// Something lies beside the rows that lost their records.
  bool is_flanked = false;
  bool gains_subtotals = false;
  /// Those whose formula is filled down and reads later rows. Its relative references go on doing that.
  std::set<std::uint32_t> columns_reading_ahead{};
  /// The old header of each column that now has another.
  std::map<std::uint32_t, std::string> lost_headers{};

  /// Where a reference comes to lead that is one cell, or that stays with its own row. Nothing if its cells
  /// are gone.
  [[nodiscard]] std::optional<Area> moved(const Area& area) const;
  /// The same for a range, which goes on covering the records if it did. A total below the list, by
  /// `covers_body`, also keeps the spare rows, since that is how they are known to belong to the body.
  [[nodiscard]] std::optional<Area> followed(const Area& area, bool covers_body = false) const;
  /// Whether a range covers all records in one of the list's columns.
  [[nodiscard]] bool is_covered_by(const Area& area) const;
};

}  // namespace xlsx
