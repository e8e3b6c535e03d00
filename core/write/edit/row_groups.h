#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/resources.h"
#include "core/container/spool.h"
#include "core/write/edit/request.h"

namespace xlsx {

/// Sorts rows into groups by the value of one column, in the order of first appearance. Only a few megabytes
/// of them stay in memory. As ExportRows it gives those of one group.
class RowGroups final : public ExportRows {
 public:
  /// Reads all of `rows`. What does not stay in memory goes to a scratch of `output`.
  /// With no key there is one group, and reading stops at the first row that no sheet could hold.
  RowGroups(ExportRows& rows, std::size_t column_count, std::optional<std::size_t> key_column, Output& output,
            Resources& resources);

  [[nodiscard]] std::size_t count() const { return groups_.size(); }
  [[nodiscard]] std::uint64_t row_count(std::size_t group) const {
    return group < groups_.size() ? groups_[group].row_count : 0;
  }
  [[nodiscard]] Value key_of(std::size_t group) const { return groups_[group].key.get(); }
  /// Each group can be read once. One beyond count() has no rows.
  void open(std::size_t group);
  const Value* next() override;

 private:
  struct Group {
    OwnedValue key;
    std::uint64_t row_count = 0;
    /// Each holds whole rows.
    std::vector<Spool::Span> chunks{};
    /// The rows that follow those in the chunks.
    std::string held{};
  };

  void spill();
  bool load_more();

  Spool spool_;
  Resources& resources_;
  Reservation memory_;
  std::vector<Group> groups_;

  Group* open_ = nullptr;
  std::size_t next_chunk_ = 0;
  std::string loaded_;
  std::size_t position_ = 0;
  std::vector<Value> row_;
};

}  // namespace xlsx
