#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace xlsx {

/// An RK number is 30 bits of an integer or of a double, which may count hundredths.
inline bool is_whole_rk(std::uint32_t rk) { return (rk & 3U) == 2; }
inline std::int32_t rk_integer(std::uint32_t rk) { return static_cast<std::int32_t>(rk) >> 2; }
inline double rk_number(std::uint32_t rk) {
  const double number =
      (rk & 2U) != 0 ? rk_integer(rk) : std::bit_cast<double>(std::uint64_t{rk & ~3U} << 32U);
  return (rk & 1U) != 0 ? number / 100 : number;
}

/// Such as `#N/A`, or `unknown` for a code of no error.
std::string_view stored_error_text(std::uint32_t code, std::string_view unknown);

/// What half a surrogate pair becomes: `_xD800_`, as it is in xlsx, or U+FFFD.
enum class HalfPair : std::uint8_t { kEscaped, kReplaced };
/// Appends whole units of little-endian UTF-16 as UTF-8.
void append_wide(std::string& out, std::string_view units, HalfPair half = HalfPair::kEscaped);
/// Half a pair is replaced, and an odd last byte is ignored.
std::string from_utf16(std::string_view bytes);

}  // namespace xlsx
