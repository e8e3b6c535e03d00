#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/calendar.h"
#include "core/base/text.h"

// What a cell can hold.

namespace xlsx {

inline constexpr std::size_t kMostUnitsInCell = 32'767;

/// Why no cell can hold this text, or null if one can.
const char* text_fault(std::string_view text);

/// A quick test that most texts pass, and that none with a fault does.
inline bool is_short_ascii(std::string_view text) {
  return text.size() <= kMostUnitsInCell && is_all_ascii(text);
}

/// Whether an integer has at most 15 digits, which are all that Excel keeps.
constexpr bool is_short_integer(std::int64_t integer) {
  constexpr std::int64_t kLeastLong = 1'000'000'000'000'000;
  return integer > -kLeastLong && integer < kLeastLong;
}

/// The first moment that has a serial.
constexpr std::int64_t first_moment(DateSystem system) {
  return (system == DateSystem::k1904 ? -24'107 : -25'567) * kDay;
}

/// Whether Excel can show a duration.
constexpr bool is_showable_duration(std::int64_t length) { return length >= 0 && length < 2'958'466 * kDay; }

}  // namespace xlsx
