#pragma once

#include <cstdint>

// Arithmetic on a word that holds one digit in each byte, the first digit in the lowest.

namespace xlsx {

/// Has the top bit of each byte that is no digit. Past the first of them, it may mark digits too.
constexpr std::uint64_t bytes_above_nine(std::uint64_t word) {
  return (word | (word + 0x7676767676767676U)) & 0x8080808080808080U;
}

/// The number that eight digits spell. Neighbours are joined three times.
constexpr std::uint64_t join_digits(std::uint64_t word) {
  word = (word * (10 * 0x100 + 1)) >> 8U & 0x00FF00FF00FF00FFU;
  word = (word * (100 * 0x10000 + 1)) >> 16U & 0x0000FFFF0000FFFFU;
  return (word * (10'000 * 0x100000000U + 1)) >> 32U;
}

}  // namespace xlsx
