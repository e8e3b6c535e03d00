#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/arena.h"
#include "core/base/open_list.h"
#include "core/format/xls/cell_strings.h"
#include "core/format/xls/sheet_survey.h"
#include "core/model/cell_values.h"
#include "core/model/row.h"

namespace xlsx {

/// Turns a sheet's records into cells, a stretch of one row at a time.
class CellRecords {
 public:
  CellRecords(const SheetSurvey& survey, const StyleRecords& styles, StringTable& strings, CellTyper typer);
  /// Goes on where `other` has stopped, through another stream of the same records. Any thread may use it.
  CellRecords(const CellRecords& other, const RecordStream& stream);

  /// Must precede that, and reads all the shared strings. False if it is not possible, or the sheet has
  /// ended.
  bool prepare_to_hand_over();
  [[nodiscard]] const RecordStream& stream() const { return reader_.stream(); }

  /// Reads the next cells that follow each other in one row, and puts them in order. False at the sheet's
  /// end.
  bool read_stretch();
  /// Valid until the next read.
  [[nodiscard]] Row stretch() const { return {row_, false, cells_.all(), formulas_}; }
  /// Otherwise the texts of its cells last as long as the workbook.
  [[nodiscard]] bool has_own_text() const { return has_own_text_; }
  /// The columns of the stretch whose text had its encoding guessed.
  [[nodiscard]] const std::vector<std::uint32_t>& guessed_columns() const { return guessed_columns_; }

 private:
  void read_cell();
  std::uint32_t style_of_cell(bool has_attributes);
  /// Returns the place for its value.
  Value& add(std::uint32_t column, std::uint32_t style);
  void add_number(std::uint32_t column, std::uint32_t style, double number);
  void add_rk(std::uint32_t column, std::uint32_t style, std::uint32_t rk);
  void put_in_shared_texts();
  void read_text(std::uint32_t column, std::uint32_t style, std::size_t place);
  void read_formula(std::uint32_t column, std::uint32_t style, std::size_t place);
  void read_formula_string();
  Formula keep_formula(std::string_view tokens, std::string_view extra, Address cell,
                       const FormulaGroup* group);
  Value keep_text(std::uint32_t column, const Value& text);
  [[noreturn]] void fail_too_long(std::uint32_t column) const;
  [[noreturn]] void fail_at(std::uint32_t column, std::string_view why) const;

  const SheetSurvey& survey_;
  RecordReader reader_;
  StringTable& strings_;
  const StyleRecords& styles_;
  CellTextReader texts_{styles_};
  CellTyper typer_;
  StyleRange style_range_;
  std::uint32_t max_text_;
  /// Whether the reader stands on the first cell of the next stretch.
  bool is_cell_waiting_ = false;
  /// Whether the last cell is a formula whose result is in a STRING record.
  bool awaits_string_ = false;
  std::uint16_t large_xf_index_ = 0;
  std::uint32_t row_ = 0;
  bool are_columns_in_order_ = true;
  bool has_own_text_ = false;
  SheetSurvey::GroupFinder groups_{survey_};
  OpenList<Cell> cells_;
  /// The positions of the cells that still hold the index of a shared string.
  OpenList<std::size_t> indexed_;
  std::vector<Formula> formulas_;
  std::vector<std::uint32_t> guessed_columns_;
  /// The bytes of the last formula, here to spare an allocation for each.
  std::string stored_formula_;
  Arena text_;
  Reservation memory_;
};

}  // namespace xlsx
