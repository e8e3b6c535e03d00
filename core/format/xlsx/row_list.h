#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/open_list.h"
#include "core/model/row.h"

namespace xlsx {

/// Row elements in the order of the XML, with their shared strings still indexes.
/// The scanner and expat both build it through the same steps, so they can't differ in its rules.
class RowList {
 public:
  /// What a row's tag says besides its number.
  struct Marks {
    bool is_hidden = false;
    std::uint8_t outline_level = 0;
  };
  struct Head {
    /// 0 if the XML gives no number, which means the row after the previous one.
    std::uint32_t number;
    Marks marks;
    std::uint32_t first_cell;
    std::uint32_t cell_count;
    std::uint32_t first_formula;
    std::uint32_t formula_count;
  };

  void clear();

  /// These functions return false if the XML is damaged. `number` and `address` have null data if absent.
  bool begin_row(std::string_view number, Marks marks);
  /// For a number that is known to be sound, or 0.
  void begin_row(std::uint32_t number, Marks marks) {
    open_row.number = number;
    open_row.marks = marks;
    open_row.first_cell = static_cast<std::uint32_t>(cells.size());
    open_row.first_formula = static_cast<std::uint32_t>(formulas.size());
    open_cell = {};
    last_filled_column = 0;
  }
  bool begin_cell(std::string_view address);
  /// Text must stay valid as long as the list's rows; `text` is there to hold it.
  bool end_cell(const Value& value, std::uint32_t style, const std::optional<Formula>& formula);
  void end_row();
  void add(const Cell& cell);

  std::vector<Head> heads;
  OpenList<Cell> cells;
  /// The positions of the cells that have bytes or a shared string, in order.
  OpenList<std::uint32_t> texts;
  std::vector<Formula> formulas;
  Arena text;
  /// Not 0 if some cell has a style other than the first.
  std::uint32_t style_bits = 0;

  Head open_row{};
  /// The last cell begun, and the last one kept.
  Address open_cell;
  std::uint32_t last_filled_column = 0;
};

RowList::Marks make_marks(std::string_view hidden, std::string_view height, std::string_view level);

/// A formula from its element's attributes and text. Excel gives a cell metadata only for a dynamic array.
Formula make_formula(std::string_view type, std::string_view shared_index, std::string_view area,
                     std::string_view text, bool has_cell_metadata);

}  // namespace xlsx
