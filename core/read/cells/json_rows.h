#pragma once

#include <optional>
#include <string>

#include "core/model/workbook.h"
#include "core/read/cells/row_stream.h"
#include "core/read/cells/sheet_walk.h"

namespace xlsx {

/// The rows of `xlsx_rows`.
class JsonRows final : public RowStream {
 public:
  enum Position : std::uint8_t { kSheet, kRowNumber, kIsHidden, kCells, kCount };

  JsonRows(std::shared_ptr<Workbook> workbook, const std::optional<SheetChoice>& sheet, UsedColumns used,
           Reporter& reporter);
  bool next() override;

 private:
  SheetWalk walk_;
  UsedColumns used_;
  std::unique_ptr<RowSource> reader_;
  std::string json_;
  /// Declared after `walk_` so that it is destroyed before the workbook, whose resources it draws on.
  std::optional<Reservation> memory_;
};

}  // namespace xlsx
