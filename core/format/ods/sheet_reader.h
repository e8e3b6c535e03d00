#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/format/ods/ods_workbook.h"
#include "core/format/ods/sheet_parser.h"
#include "core/model/cell_values.h"
#include "core/model/row_source.h"

namespace xlsx::ods {

/// Gives a table's rows one by one: it counts out the repeats, and applies the styles.
class SheetReader final : public RowSource {
 public:
  /// The comments that it passes are added to `comments`, unless that is null. A sheet whose end is not known
  /// needs a `watch`.
  SheetReader(OdsWorkbook& workbook, const Sheet& sheet, SheetOutline::Wanted wanted,
              Comments* comments = nullptr, ListWatch* watch = nullptr);

  const Row* next() override;
  void skip_rest() override;
  /// As in ListReader.
  void show_rest_of_part() { reader_.show_rest_of_part(); }

 private:
  /// Moves to the next run of rows that has cells or is hidden. False at the end.
  bool next_run();
  void spread_cells(const RowRun& run, std::span<const CellRun> cells);
  void apply_style(Value& value, std::uint32_t style) const;
  void apply_to_number(Value& number, std::uint32_t style) const;
  void take_mark(const CellMark& mark, std::uint32_t row_count);
  void note_mark(const CellMark& mark, Address address);
  [[noreturn]] void fail_at(std::uint32_t column, std::string_view why) const;

  OdsWorkbook& workbook_;
  std::string subject_;
  std::span<const StyleClass> classes_;
  CellTyper typer_;
  /// The first day that has the same serial number in Excel.
  std::int64_t first_serial_day_;
  Comments* comments_;
  SheetParser parser_;
  ContentStreams::Loan cursor_;
  ListReader reader_;

  const StoredRows* list_ = nullptr;
  std::size_t next_run_ = 0;
  std::uint32_t next_number_ = 1;
  std::uint32_t repeats_left_ = 0;
  bool has_frozen_pane_ = false;
  Row row_;
  std::vector<Cell> cells_;
  std::vector<Formula> formulas_;
  Arena array_areas_;
};

}  // namespace xlsx::ods
