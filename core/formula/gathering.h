#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/address.h"

namespace xlsx {

/// The other rows of its own column that a formula sums up, as `SUM(B2:B9)`, `MAX(B2:B9)` and `B10-B11` do.
struct Gathering {
  /// The first and the last of them. A column of an Excel table is taken for all the rows above.
  std::uint32_t top = 0;
  std::uint32_t bottom = 0;
  /// It only repeats one cell, as `B14` does.
  bool is_copy = false;
  /// Equal for formulas that differ only in their references.
  std::size_t form = 0;
};

/// Nothing for a formula that uses its own row, as a running balance does, or that interpolates.
std::optional<Gathering> gathering_of(std::string_view formula, Address cell);

/// A quick test, which is true if the formula names two cells of the column in other rows than its own.
bool may_gather(std::string_view formula, Address cell);

}  // namespace xlsx
