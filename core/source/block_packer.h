#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/os/bulk_store.h"
#include "core/source/cell_block.h"

namespace xlsx {

/// The rows of a sheet, from the top down.
struct CellBlocks {
  std::vector<CellBlock> blocks;
  BulkStore store;
  /// The memory that they count for.
  std::uint64_t bytes = 0;
};

/// Turns rows into blocks.
class BlockPacker {
 public:
  /// Is asked before more memory is taken, and may refuse. It is asked for every byte of the blocks, and for
  /// the room to work in where that passes two megabytes.
  using Claim = std::function<bool(std::size_t bytes)>;

  explicit BlockPacker(Claim claim) : claim_(std::move(claim)) {}

  /// These return false if a claim was refused. The packer is of no further use then.
  [[nodiscard]] bool add(const Row& row);
  [[nodiscard]] bool finish(CellBlocks& packed);

 private:
  template <typename Word>
  using Waiting = std::array<Word, CellBlock::kMostRows>;

  /// A column of the block that is being filled.
  struct Lane {
    /// Returns the tag for a look other than the last.
    std::uint8_t change_look(const CellLook& look);

    CellLook last_look;
    std::uint8_t last_tag = 0;
    std::uint16_t number = 0;
    std::uint32_t count = 0;
    std::vector<CellLook> looks;
    Waiting<std::uint8_t> tags{};
    Waiting<std::uint64_t> contents{};
  };

  [[nodiscard]] bool is_full_for(const Row& row) const;
  Lane* open_lane(std::uint16_t column);
  bool make_room_for_text(std::size_t size);
  bool count_bytes(std::size_t bytes);
  bool seal();

  Claim claim_;
  CellBlocks packed_;
  std::uint64_t bytes_sealed_ = 0;
  std::uint64_t cells_sealed_ = 0;

  std::size_t row_count_ = 0;
  std::size_t cell_count_ = 0;
  Waiting<std::uint64_t> heads_{};
  Waiting<std::uint64_t> formulas_{};
  /// The first `lane_count_` are in use.
  std::vector<std::unique_ptr<Lane>> lanes_;
  std::size_t lane_count_ = 0;
  /// By column; null where the block has no cell.
  std::vector<Lane*> lane_of_;
  Bytes text_;
  std::size_t text_size_ = 0;
  std::size_t text_capacity_ = 0;
};

}  // namespace xlsx
