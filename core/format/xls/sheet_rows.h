#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/format/xls/cells_ahead.h"
#include "core/model/row_source.h"

namespace xlsx {

/// All cells of a sheet whose rows are out of order.
class SortedRows {
 public:
  SortedRows(CellRecords& records, Resources& resources);

  /// Nothing at the end. Valid until the next call.
  std::optional<Row> next();

 private:
  struct Placed {
    Cell cell;
    std::uint32_t row;
    /// If the cell has a formula, its place in formulas_.
    std::uint32_t formula;
  };

  std::vector<Placed> cells_;
  std::vector<Formula> formulas_;
  Arena text_;
  std::size_t next_ = 0;
  std::vector<Cell> row_cells_;
  std::vector<Formula> row_formulas_;
  Reservation memory_;
};

class XlsRows final : public RowSource {
 public:
  /// `worker` is null if there is to be no other thread.
  XlsRows(std::shared_ptr<const SheetSurvey> survey, const StyleRecords& styles, StringTable& strings,
          CellTyper typer, Resources& resources, SheetOutline::Wanted wanted, Worker* worker);

  const Row* next() override;
  /// The survey has already checked the records to the sheet's end.
  void skip_rest() override { is_skipped_ = true; }

 private:
  /// Reads the next row that has cells. False at the end.
  bool read_with_cells();

  std::shared_ptr<const SheetSurvey> survey_;
  Resources& resources_;
  CellRecords records_;
  Worker* worker_;
  std::size_t stretches_read_ = 0;
  std::optional<CellsAhead> cells_ahead_;
  std::optional<SortedRows> sorted_;
  /// The row that was read last. It may wait for the empty hidden rows above it.
  Row ahead_;
  bool is_ahead_waiting_ = false;
  std::size_t next_hidden_ = 0;
  bool is_skipped_ = false;
  Row empty_;
};

}  // namespace xlsx
