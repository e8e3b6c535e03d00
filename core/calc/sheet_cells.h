#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/calc/values.h"

namespace xlsx::calc {

/// A position among a book's formulas, from 1. 0 is none.
using FormulaId = std::uint32_t;
inline constexpr FormulaId kIdMask = 0x7FFF'FFFF;

struct Slot {
  Scalar value{};
  std::uint32_t row = 0;
  /// Each cell of an array formula has that formula.
  FormulaId formula : 31 = 0;
  /// The value is not the one that the file has.
  bool is_changed : 1 = false;
};

/// What a function has worked out about a column's values, and wants to use again in the next row.
class ColumnMemo {
 public:
  enum Use : std::uint8_t { kLookups, kRunningTotals, kSortedNumbers, kUses };
  virtual ~ColumnMemo() = default;
};

/// The cells of a column that have a value or a formula, from the top down.
class CellColumn {
 public:
  /// The position of the first slot at or below `row`.
  [[nodiscard]] std::size_t position_of(std::uint32_t row) const {
    if (slots_.empty() || row <= slots_.front().row) return 0;
    if (row > slots_.back().row) return slots_.size();
    // Most columns have no gaps, or none below their header.
    const std::size_t from_end = slots_.back().row - row;
    if (from_end < slots_.size() && slots_[slots_.size() - 1 - from_end].row == row)
      return slots_.size() - 1 - from_end;
    return search(row);
  }
  [[nodiscard]] std::span<Slot> between(std::uint32_t top, std::uint32_t bottom) {
    return std::span(slots_).first(position_of(bottom + 1)).subspan(position_of(top));
  }
  [[nodiscard]] Slot* find(std::uint32_t row) {
    const std::size_t position = position_of(row);
    return position < slots_.size() && slots_[position].row == row ? &slots_[position] : nullptr;
  }

  /// Gives each of these rows a slot, and returns them.
  std::span<Slot> fill(std::uint32_t top, std::uint32_t bottom, Reservation& memory);
  void shrink_to_fit() { slots_.shrink_to_fit(); }

  /// Must be called when a value that may have been read changes, or is to be calculated again.
  void forget();
  /// It lasts until forget().
  template <typename Memo>
  Memo& memo(Resources& resources) {
    std::unique_ptr<ColumnMemo>& memo = memos_[Memo::kUse];
    if (!memo) memo = std::make_unique<Memo>(resources);
    return static_cast<Memo&>(*memo);
  }

  /// The first slot in these rows whose formula `is_open`, or null. It remembers one stretch that has none,
  /// so that a range which is read in every row is searched once.
  template <typename Test>
  Slot* find_open(std::uint32_t top, std::uint32_t bottom, Test is_open) {
    if (top >= settled_top_ && bottom < settled_end_) return nullptr;
    const bool starts_within = top >= settled_top_ && top <= settled_end_;
    const std::span<Slot> slots = between(starts_within ? settled_end_ : top, bottom);
    for (auto slot = slots.begin(); slot != slots.end(); ++slot) {
      if (slot->row >= settled_top_ && slot->row < settled_end_) {
        if (bottom < settled_end_) break;
        slot += std::ssize(between(slot->row, settled_end_ - 1)) - 1;
      } else if (slot->formula != 0 && is_open(slot->formula)) {
        note_settled(top, slot->row);
        return &*slot;
      }
    }
    note_settled(top, bottom + 1);
    return nullptr;
  }

 private:
  [[nodiscard]] std::size_t search(std::uint32_t row) const;
  void note_settled(std::uint32_t top, std::uint32_t end);

  std::vector<Slot> slots_;
  std::uint32_t settled_top_ = 0;
  std::uint32_t settled_end_ = 0;
  std::array<std::unique_ptr<ColumnMemo>, ColumnMemo::kUses> memos_;
};

/// A sheet's cells, by column.
struct SheetCells {
  /// Column A is the first.
  std::vector<CellColumn> columns;
  /// In order.
  std::vector<std::uint32_t> hidden_rows;
  /// The areas of the filters that have conditions.
  std::vector<Area> filters;
  std::vector<Area> merges;

  /// Null beyond the last column that has a cell.
  [[nodiscard]] CellColumn* column(std::uint32_t number) {
    return number <= columns.size() ? &columns[number - 1] : nullptr;
  }
  /// The columns of an area, as far as they have cells.
  [[nodiscard]] std::span<CellColumn> columns_of(const Area& area) {
    const auto known = std::span(columns).first(std::min<std::size_t>(area.right, columns.size()));
    return known.subspan(std::min<std::size_t>(area.left - 1, known.size()));
  }
  [[nodiscard]] Slot* find(Address cell) {
    return cell.column <= columns.size() ? columns[cell.column - 1].find(cell.row) : nullptr;
  }
  std::span<Slot> fill(std::uint32_t column, std::uint32_t top, std::uint32_t bottom, Reservation& memory);
};

}  // namespace xlsx::calc
