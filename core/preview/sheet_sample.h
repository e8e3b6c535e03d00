#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/definition/definition.h"
#include "core/policy/problem.h"
#include "core/source/workbook_pool.h"

namespace xlsx {

/// What a table over one sheet would be, going by the top of the sheet.
struct SheetSample {
  struct Record {
    std::int64_t row;
    std::vector<OwnedValue> values;
  };

  bool is_empty = false;
  /// Null if the sheet is empty, or CREATE would fail.
  std::shared_ptr<const Definition> definition;
  /// The first ten.
  std::vector<Record> records;
  std::uint64_t record_count = 0;
  /// Whether the sheet goes on below the rows that were read.
  bool is_cut = false;
  std::vector<Problem> problems;
  /// The Error that ended the reading.
  std::optional<std::string> failure;
};

/// The option that names just this sheet: its name or, if that can't be printed or is taken, its position.
Literal sheet_literal(const Workbook& workbook, const Sheet& sheet);

/// `workbook` must be the open one of `workbooks`, and read only the tops of its sheets.
SheetSample sample_sheet(PooledWorkbook& workbook, const Sheet& sheet, WorkbookPool& workbooks,
                         Definition declared, Settings settings);

}  // namespace xlsx
