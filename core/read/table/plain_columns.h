#pragma once

#include <algorithm>
#include <array>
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

  /// Sets the targets to the values of a row. False if some cell needs a closer look, and the caller must
  /// then set them. Within one block, `index` must grow from call to call.
  bool take(const CellBlock& block, std::size_t index) {
    if (&block != block_ || index >= end_) decode(block, index);
    if (needs_look_[index] != 0) return are_unused_blank_ = false;
    if (!are_unused_blank_) blank_targets();
    const Value* decoded = decoded_.data() + (index - first_) * lanes_.size();
    if (do_outs_adjoin_) {
      std::copy_n(decoded, lanes_.size(), lanes_[0].out);
    } else {
      for (const Lane& lane : lanes_) *lane.out = *decoded++;
    }
    return true;
  }

 private:
  /// What becomes of the cells of one look.
  enum class Way : std::uint8_t { kNumber, kText, kWidened, kParsed, kClosely };
  struct Recipe {
    CellLook look;
    Way way;
  };
  /// A column of the current block that has to be read.
  struct Lane {
    Value* out;
    CellBlock::Cursor cursor;
    /// In recipes_, which has one for each tag.
    std::size_t first_recipe;
    /// The way of all its cells, or kClosely if they differ or its gaps need a look.
    Way common;
    bool is_uniform;
    Policy* policy;
  };

  void enter(const CellBlock& block);
  void add_lane(const CellBlock::Column& column, const Target& target);
  [[nodiscard]] Way way_for(const CellLook& look, const Policy::Shortcuts& shortcuts) const;
  void blank_targets();
  /// Decodes as many rows from `first` on as the processor keeps at hand.
  void decode(const CellBlock& block, std::size_t first);
  /// In a lane that `kIsUniform`, every row has a cell and all look the same.
  template <Way kCommon, bool kIsUniform>
  void decode_lane(Lane& lane, Value* out);

  Setup setup_;
  const CellBlock* block_ = nullptr;
  std::vector<Lane> lanes_;
  bool do_outs_adjoin_ = false;
  std::vector<Recipe> recipes_;
  /// The rows from `first_` to before `end_`, each with a value for each lane.
  std::vector<Value> decoded_;
  std::size_t first_ = 0;
  std::size_t end_ = 0;
  /// By the row's place in the block.
  std::array<std::uint8_t, CellBlock::kMostRows> needs_look_{};
  /// Of the targets that no lane sets, which might otherwise point to text that is gone.
  bool are_unused_blank_ = false;
  /// Where the lanes write that only watch a column.
  Value unwanted_;
};

}  // namespace xlsx
