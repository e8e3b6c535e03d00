#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/base/decimal.h"
#include "core/base/digit_word.h"
#include "core/base/text.h"
#include "core/base/value.h"
#include "core/xml/scanner.h"

// Reads the numbers that cells nearly always hold, eight digits at a time. The text must be followed
// by kScanPadding.

namespace xlsx {

/// Up to eight digits at the start of some text.
struct EightDigits {
  [[gnu::always_inline]] explicit EightDigits(const char* at) : word(load_word(at) ^ 0x3030303030303030U) {
    count = static_cast<unsigned>(std::countr_zero(bytes_above_nine(word))) / 8;
  }

  /// `number` with these digits after it.
  [[nodiscard, gnu::always_inline]] std::uint64_t after(std::uint64_t number) const {
    static constexpr std::array<std::uint32_t, 9> kPowers{1,       10,        100,        1000,       10'000,
                                                          100'000, 1'000'000, 10'000'000, 100'000'000};
    // The shifts drop what is no digit and leave leading zeros.
    return number * kPowers[count] + join_digits(word << (32 - 4 * count) << (32 - 4 * count));
  }

  std::uint64_t word;
  unsigned count = 0;
};

/// Appends a run of digits to `number`, which wraps past 19 of them, and returns the run's end.
[[gnu::always_inline]] inline const char* scan_digits(const char* at, std::uint64_t& number) {
  const EightDigits first(at);
  number = first.after(number);
  if (first.count < 8) return at + first.count;
  for (;;) {
    const EightDigits next(at += 8);
    number = next.after(number);
    if (next.count < 8 || !is_digit(at[8])) return at + next.count;
  }
}

/// The double nearest to `digits` / 10^`places`, for `digits` > 0 and 1 to 22 places. False for the
/// one number in a few hundred that lies too near the middle of two doubles to tell this cheaply.
[[gnu::always_inline]] inline bool divide_by_power_of_ten(std::uint64_t digits, std::size_t places,
                                                          double& result) {
  __extension__ using Wide = unsigned __int128;
  struct Reciprocal {
    std::uint64_t fraction;  // 2^shift / 5^places, rounded down, with its top bit set
    int shift;
  };
  static constexpr auto kReciprocals = [] {
    std::array<Reciprocal, kExactPowersOfTen.size()> table{};
    std::uint64_t power_of_five = 1;
    for (std::size_t i = 1; i < table.size(); ++i) {
      power_of_five *= 5;
      const int shift = 63 + static_cast<int>(std::bit_width(power_of_five));
      table[i] = {static_cast<std::uint64_t>((Wide{1} << shift) / power_of_five), shift};
    }
    return table;
  }();
  const Reciprocal reciprocal = kReciprocals[places];
  const int zeros = std::countl_zero(digits);
  // The true product exceeds `high` by less than 2, and by less than 4 once it is normalized.
  auto high = static_cast<std::uint64_t>((Wide{digits << zeros} * reciprocal.fraction) >> 64U);
  const int short_by = high >> 63U == 0 ? 1 : 0;
  high <<= short_by;
  if ((high & 0x7FFU) - 0x3FCU <= 4) return false;
  const int exponent = 127 - reciprocal.shift - static_cast<int>(places) - zeros - short_by;
  // The mantissa's own top bit adds the last 1 to the bias, and a carry from rounding adds another.
  result = std::bit_cast<double>((static_cast<std::uint64_t>(exponent + 1022) << 52U) + (high >> 11U) +
                                 (high >> 10U & 1U));
  return true;
}

/// Reads `-12`, `12.5` or `7.0E-2` exactly as parse_number_cell would. Null for anything less usual.
[[gnu::always_inline]] inline const char* scan_number(const char* at, Value& value) {
  const bool is_negative = *at == '-';
  const char* start = at + (is_negative ? 1 : 0);
  std::uint64_t digits = 0;
  at = scan_digits(start, digits);
  if (at == start) return nullptr;
  if (*at != '.') {
    const auto whole = static_cast<std::int64_t>(digits);
    if (at - start > 18) return nullptr;
    value = Value::of_integer(is_negative ? -whole : whole);
    return at;
  }
  const char* fraction = at + 1;
  at = scan_digits(fraction, digits);
  auto places = static_cast<std::size_t>(at - fraction);
  if (at - start > 20 || places == 0 || digits == 0) return nullptr;
  if (at[0] == 'E' && at[1] == '-' && at[2] >= '0' && at[2] <= '9') {
    places += static_cast<std::size_t>(at[2] - '0');
    at += 3;
  }
  double real = 0;
  if (places >= kExactPowersOfTen.size() || !divide_by_power_of_ten(digits, places, real)) return nullptr;
  const auto bits = std::bit_cast<std::uint64_t>(real);
  if (bits >= std::bit_cast<std::uint64_t>(1e15)) return nullptr;
  value = Value::of_real(std::bit_cast<double>(bits | static_cast<std::uint64_t>(is_negative) << 63U));
  // From 1 up, the exponent tells how many bits of the mantissa are the whole part.
  if (const std::uint64_t exponent = (bits >> 52U) - 1023; bits << 12U << exponent % 64 == 0 && exponent < 52)
    value = Value::of_integer(static_cast<std::int64_t>(value.real));
  return at;
}

}  // namespace xlsx
