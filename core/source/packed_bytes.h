#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/model/row.h"

// How a CellBlock holds what is no number. Each function moves its pointer past what it has written or read.

namespace xlsx {

inline constexpr std::size_t kLongestCount = 10;

inline void put_count(char*& out, std::size_t count) {
  for (; count >= 0x80; count >>= 7U) *out++ = static_cast<char>(count | 0x80U);
  *out++ = static_cast<char>(count);
}

inline std::size_t take_count(const char*& in) {
  std::size_t count = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(*in++);
    count |= std::size_t{byte & 0x7FU} << shift;
    if (byte < 0x80) [[likely]]
      return count;
  }
}

/// Most texts are short, and two moves that overlap are faster for those than a call.
[[gnu::always_inline]] inline void pack_bytes(char*& out, std::string_view bytes) {
  const std::size_t size = bytes.size();
  const auto move_ends = [&]<std::size_t kWidth>() {
    std::memcpy(out, bytes.data(), kWidth);
    std::memcpy(out + size - kWidth, bytes.data() + size - kWidth, kWidth);
  };
  if (size >= 16 && size <= 32) {
    move_ends.operator()<16>();
  } else if (size >= 8 && size < 16) {
    move_ends.operator()<8>();
  } else if (size >= 4 && size < 8) {
    move_ends.operator()<4>();
  } else {
    std::copy(bytes.begin(), bytes.end(), out);
  }
  out += size;
}

inline std::string_view unpack_bytes(const char*& in, std::size_t size) {
  return {std::exchange(in, in + size), size};
}

/// The most that put_formulas() writes.
std::size_t packed_size(std::span<const Formula> formulas);
void put_formulas(char*& out, std::span<const Formula> formulas);
/// `speller` stands in for that of the workbook which the formulas came from.
void take_formulas(const char*& in, const FormulaSpeller* speller, std::vector<Formula>& formulas);

}  // namespace xlsx
