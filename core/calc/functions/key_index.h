#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/calc/context.h"

namespace xlsx::calc {

/// Equality as lookups and criteria see it. Letter case is ignored, and unlike with `=`, every bit of a
/// number counts.
bool is_same_key(const Scalar& a, const Scalar& b);
/// The same for values of which is_same_key() holds.
std::size_t hash_of_key(const Scalar& key);

enum class Keys : std::uint8_t {
  kAsTheyAre,
  /// Text that spells a number is that number, as for COUNTIF.
  kTextAsNumbers,
};

Scalar key_of(Context& context, const Scalar& value, Keys keys);

/// The sheet's rows, in order, at which a settled column of cells has a key that is not blank. It gives
/// nothing until the column has been searched so often that an index pays, and the caller must then search it
/// cell by cell.
std::optional<std::span<const std::uint32_t>> indexed_rows(Context& context, const Grid& column,
                                                           const Scalar& key, Keys keys);

}  // namespace xlsx::calc
