#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "core/layout/grid.h"

namespace xlsx {

struct HeaderName {
  std::uint32_t column;
  std::string name;
};

struct Header {
  /// The rows that gave the names; 0 if there is no header.
  std::uint32_t first_row = 0;
  std::uint32_t last_row = 0;
  /// From left to right. They differ from each other in any case, and a blank header cell has none.
  std::vector<HeaderName> names{};

  /// Null if that column has no name.
  [[nodiscard]] const HeaderName* find(std::uint32_t column) const;
};

/// Hands out names that differ, in any case, from each other and from those of the hidden columns.
class UniqueNames {
 public:
  UniqueNames();
  /// False if it is taken.
  bool claim(std::string_view name);
  /// `name`, or else the first free one of `name_2`, `name_3` and so on.
  std::string claim_like(const std::string& name);

 private:
  /// With the last number that was tried after each.
  std::unordered_map<std::string, std::size_t> taken_;
};

/// The header that is one row. A row of group names just `above` it, which may be null, tells
/// repeated names apart and gives the labels that are merged down into the header.
Header name_row(Grid& grid, const Row& row, const Row* above);

/// The header that is the rows from `first_row` to `last_row`, of which `rows` are the filled ones.
Header name_span(Grid& grid, const std::vector<const Row*>& rows, std::uint32_t first_row,
                 std::uint32_t last_row);

}  // namespace xlsx
