#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/policy/policy.h"
#include "core/source/cell_block.h"

namespace xlsx {

/// Takes a table's values straight from the blocks of the cache. It asks the policies about each look of a
/// column, and not about each cell, and does not touch a column that is unused and can raise no problem.
class PlainColumns {
 public:
  /// A column of the table that reads the values of a sheet's column.
  struct Target {
    std::uint32_t sheet_column;
    Policy::Shortcuts shortcuts;
    Policy* policy;
    Value* out;
    bool is_used;
  };
  struct Setup {
    /// By their sheet columns, from left to right.
    std::vector<Target> targets;
    /// Cells in other columns are taken to be absent.
    Area area;
    /// Whether a formula with a result can raise no problem.
    bool trusts_results;
    /// Whether a cell of that sheet column may raise a problem by being there.
    std::function<bool(std::uint32_t column)> is_watched;
  };

  explicit PlainColumns(Setup setup) : setup_(std::move(setup)) {}

  /// Sets the targets to the values of a row. False if some cell needs a closer look; the targets then hold
  /// anything. Within one block, `index` must grow from call to call.
  bool take(const CellBlock& block, std::size_t index);

 private:
  /// What becomes of the cells of one look.
  struct Recipe {
    enum class Way : std::uint8_t { kNumber, kText, kWidened, kParsed, kClosely };

    CellLook look;
    Way way;
    /// 1, or 0 where there is no cell.
    std::uint8_t step;
  };
  struct Lane {
    CellBlock::Cursor cursor;
    /// In recipes_, which has one for each tag.
    std::size_t first_recipe;
    Value* out;
    Policy* policy;
  };

  void enter(const CellBlock& block);
  void add_lane(const CellBlock::Column& column, const Target& target);
  [[nodiscard]] Recipe::Way way_for(const CellLook& look, const Policy::Shortcuts& shortcuts) const;

  Setup setup_;
  const CellBlock* block_ = nullptr;
  std::size_t next_index_ = 0;
  /// Otherwise the caller has set every target, and those that no lane sets must be blanked.
  bool was_plain_ = true;
  std::vector<Lane> lanes_;
  std::vector<Recipe> recipes_;
  /// Where the lanes write that only watch a column.
  Value unwanted_;
};

}  // namespace xlsx
