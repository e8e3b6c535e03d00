#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/address.h"
#include "core/base/arena.h"
#include "core/base/value.h"

namespace xlsx {

/// Makes the text of formulas that a reader left encoded. It lives as long as the workbook.
class FormulaSpeller {
 public:
  FormulaSpeller() = default;
  FormulaSpeller(const FormulaSpeller&) = delete;
  FormulaSpeller& operator=(const FormulaSpeller&) = delete;
  virtual ~FormulaSpeller() = default;

  /// Nothing if it can't be decoded.
  [[nodiscard]] virtual std::optional<std::string> spell(std::string_view encoded) const = 0;
};

/// A formula as it is stored: a cell that shares another's has only the index.
struct Formula {
  static constexpr std::uint32_t kNotShared = UINT32_MAX;

  std::string_view text{};
  std::uint32_t shared_index = kNotShared;
  /// For an array formula or a data table, the cells that it fills.
  std::string_view array_area{};
  /// The file stores it in a form that could not be decoded, so the text is empty.
  bool is_undecodable = false;
  /// If set, the text is empty and is made from `encoded` when it is asked for. Never so for an array
  /// formula.
  const FormulaSpeller* speller = nullptr;
  std::string_view encoded{};
  /// An array formula that spills: its area is only that of its last result.
  bool is_dynamic = false;

  /// Its own text, which may lie in `buffer`. Nothing if it can't be decoded.
  [[nodiscard]] std::optional<std::string_view> spelled(std::string& buffer) const;
  [[nodiscard]] std::size_t bytes() const { return sizeof(Formula) + text.size() + encoded.size(); }
  /// The same formula with its bytes in `arena`.
  [[nodiscard]] Formula kept_in(Arena& arena) const {
    return {arena.copy(text),    shared_index, arena.copy(array_area), is_undecodable, speller,
            arena.copy(encoded), is_dynamic};
  }
};

struct Cell {
  Value value;
  std::uint32_t style = 0;
  std::uint16_t column = 0;
  /// A position in the row's formulas, from 1; 0 for none.
  std::uint16_t formula = 0;

  /// Empty text. Some writers put such a cell where a real one follows, which is no damage.
  [[nodiscard]] bool is_hollow() const {
    return value.kind == Kind::kText && value.size == 0 && formula == 0;
  }
};

/// The cells of a row that have a value or a formula, from left to right. It borrows them.
struct Row {
  static constexpr std::uint8_t kDeepestLevel = 7;

  std::uint32_t number = 0;
  bool is_hidden = false;
  std::span<const Cell> cells;
  std::span<const Formula> formulas;
  /// How many groups of the sheet's outline it is in, up to kDeepestLevel.
  std::uint8_t outline_level = 0;

  /// Null if the row has no such cell.
  [[nodiscard]] const Cell* find(std::uint32_t column) const;
  /// The same row with only its cells from column `left` to column `right`.
  [[nodiscard]] Row clipped(std::uint32_t left, std::uint32_t right) const;
  /// Roughly the memory that a copy takes. Many cells may share one long string.
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] const Formula* formula_of(const Cell& cell) const {
    return cell.formula == 0 ? nullptr : &formulas[cell.formula - 1U];
  }
};

/// A copy of a row, which outlives the block that the row was read from.
class HeldRow {
 public:
  HeldRow() = default;
  explicit HeldRow(const Row& row) { assign(row); }

  void assign(const Row& row);
  /// Adds the cells of `more`. Returns the first that is out of place, or null.
  const Cell* append(const Row& more);

  [[nodiscard]] const Row& row() const { return row_; }

 private:
  Row row_;
  std::vector<Cell> cells_;
  std::vector<Formula> formulas_;
  Arena text_;
};

}  // namespace xlsx
