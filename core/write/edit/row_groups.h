#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/base/resources.h"
#include "core/os/output.h"
#include "core/write/edit/request.h"

namespace xlsx {

/// Sorts rows into groups by the value of one column, in the order of first appearance. Only a few megabytes
/// of them stay in memory. As ExportRows it gives those of one group.
class RowGroups final : public ExportRows {
 public:
  /// Reads all of `rows`. What does not stay in memory goes to a scratch of `output`.
  RowGroups(ExportRows& rows, std::size_t column_count, std::size_t key_column, Output& output,
            Resources& resources);

  [[nodiscard]] std::size_t count() const { return groups_.size(); }
  [[nodiscard]] Value key_of(std::size_t group) const { return groups_[group].key.get(); }
  /// Each group can be read once. Until one is opened, there are no rows.
  void open(std::size_t group);
  const Value* next() override;

 private:
  static constexpr std::uint64_t kNoChunk = UINT64_MAX;

  /// In the scratch, this precedes some rows of one group.
  struct ChunkHeader {
    std::uint64_t next = kNoChunk;
    std::uint64_t size = 0;
  };
  struct Group {
    OwnedValue key;
    std::uint64_t first_chunk = kNoChunk;
    std::uint64_t last_chunk = kNoChunk;
    /// The rows that follow those in the chunks.
    std::string held{};
  };

  void spill();
  bool load_more();

  Output& output_;
  Resources& resources_;
  Reservation memory_;
  std::vector<Group> groups_;
  std::unique_ptr<Output> scratch_;
  std::uint64_t scratch_size_ = 0;

  Group* open_ = nullptr;
  std::string loaded_;
  std::size_t position_ = 0;
  std::vector<Value> row_;
};

}  // namespace xlsx
