#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/open_list.h"
#include "core/format/xlsb/book.h"
#include "core/model/cell_values.h"

namespace xlsx::xlsb {

/// Makes one row after another from the records of their cells.
class RowBuilder {
 public:
  RowBuilder(Book& book, const Sheet& sheet, SheetOutline::Wanted wanted);

  void begin(std::uint32_t number);
  void mark(bool is_hidden, std::uint8_t outline_level) {
    row_.is_hidden |= is_hidden;
    row_.outline_level = std::max(row_.outline_level, outline_level);
  }
  /// Reads up to the first record that has nothing to do with cells, and returns that.
  Record read_cells(RecordStream& records);
  /// Borrows the cells of another piece of the same row.
  void add(const Row& piece);
  /// Valid until the next begin().
  const Row& finish();

  [[nodiscard]] std::uint32_t number() const { return row_.number; }
  /// Whether some cell had a style other than the first.
  [[nodiscard]] bool has_met_styles() const { return style_bits_ != 0; }
  [[noreturn]] void fail_at(std::uint32_t column, std::string_view why) const;

 private:
  struct SharedFormula {
    std::string tokens;
    std::string extra;
  };

  bool read(Record& record);
  void read_head(Record& record, bool has_column);
  Cell& add_cell(const Value& value);
  void add_number(double number);
  void add_rk(std::uint32_t rk);
  void add_error(std::uint8_t code);
  void add_text(const Value& text);
  void add_shared_text(std::uint32_t index);
  void put_in_shared_texts();
  void check_length(const Value& text, std::uint32_t column) const;
  void read_formula(Record record);
  void read_formula_group(Record record);
  void set_formula(std::string_view tokens, std::string_view extra, FormulaUse use = FormulaUse::kCell);
  void sort_cells();

  Book& book_;
  std::string subject_;
  StringTable& strings_;
  CellTyper typer_;
  TextDecoder decoder_;
  std::uint32_t max_text_;

  Row row_;
  OpenList<Cell> cells_;
  std::vector<Formula> formulas_;
  /// The positions of the cells that still hold the index of a shared string.
  OpenList<std::size_t> indexed_;
  Arena text_;
  bool is_in_order_ = true;
  /// Of the last cell, even if it was blank.
  std::uint32_t column_ = 0;
  std::uint32_t style_ = 0;
  std::uint32_t style_bits_ = 0;
  bool next_has_value_metadata_ = false;
  bool has_value_metadata_ = false;
  /// Where the last formula points, if it only points at another.
  std::optional<Address> anchor_;
  std::map<Address, SharedFormula> shared_;
  Reservation row_memory_;
  Reservation shared_memory_;
};

}  // namespace xlsx::xlsb
