#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/arena.h"
#include "core/base/resources.h"

namespace xlsx {

/// The primary keys that one read has seen.
class KeySet {
 public:
  explicit KeySet(Resources& resources) : memory_(resources, "the primary keys") {}

  /// Adds a key. If it is there already, returns the number of the row that had it.
  std::optional<std::uint32_t> add(std::span<const Value> parts, std::uint32_t row);
  /// Takes back the last call of add().
  void undo_add();

 private:
  struct Slot {
    /// Null for a free slot.
    const char* bytes = nullptr;
    std::uint32_t size = 0;
    std::uint32_t row = 0;
    std::size_t hash = 0;
  };

  void encode(const Value& part);
  Slot& find(std::string_view bytes, std::size_t hash);
  void grow();

  std::vector<Slot> slots_;
  /// The slot that the last call of add() filled, if any. No other key was placed beyond it for its sake.
  Slot* added_ = nullptr;
  std::size_t count_ = 0;
  Arena arena_;
  std::string key_;
  Reservation memory_;
};

}  // namespace xlsx
