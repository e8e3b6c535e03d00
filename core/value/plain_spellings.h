#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/base/calendar.h"
#include "core/base/decimal.h"
#include "core/base/digit_word.h"
#include "core/intl/locale.h"

// Numbers and dates as programs write them, which is nearly every field of a CSV file. These readers are for
// speed alone. What they take, parse_number_text and parse_iso read in the same way; all else they decline.

namespace xlsx {

/// The marks that a PlainNumber may have: a point and a comma, in either role.
struct PlainMarks {
  /// Equal to no char.
  static constexpr int kNone = 256;

  int decimal = '.';
  int group = ',';

  static PlainMarks of(const Marks& marks) {
    const auto plain = [](std::string_view mark) { return mark == "." ? '.' : mark == "," ? ',' : kNone; };
    return marks.decimal == marks.group ? PlainMarks{kNone, kNone}
                                        : PlainMarks{plain(marks.decimal), plain(marks.group)};
  }
};

/// Such as `7`, `-0.25` or `1,234.50`, in at most 15 characters after the sign. It has no needless leading
/// zero.
struct PlainNumber {
  /// All its digits, without the marks.
  std::int64_t digits = 0;
  /// How many of them follow the decimal mark.
  std::uint32_t places = 0;
  bool is_negative = false;
  bool has_groups = false;

  /// False if `text` is anything else.
  [[gnu::always_inline]] bool read(std::string_view text, PlainMarks marks) {
    const char* at = text.data();
    const char* const end = at + text.size();
    is_negative = at != end && *at == '-';
    at += is_negative ? 1 : 0;
    if (read_short({at, end}, marks.decimal)) return !is_negative || digits != 0;
    if (end - at > kDoubleDigits) return false;
    const char* const first = at;
    std::int64_t sum = 0;
    const auto take_digits = [&]() __attribute__((always_inline)) {
      const char* const start = at;
      for (unsigned digit = 0; at != end && (digit = static_cast<unsigned>(*at - '0')) < 10; ++at)
        sum = sum * 10 + digit;
      return static_cast<std::uint32_t>(at - start);
    };
    const std::uint32_t leading = take_digits();
    if (leading == 0 || (leading > 1 && *first == '0')) return false;
    places = 0;
    has_groups = false;
    if (at != end) {
      has_groups = *at == marks.group;
      if (has_groups && (leading > 3 || *first == '0')) return false;
      while (at != end && *at == marks.group) {
        ++at;
        if (take_digits() != 3) return false;
      }
      if (at != end && (*at++ != marks.decimal || (places = take_digits()) == 0 || at != end)) return false;
    }
    digits = sum;
    return !is_negative || sum != 0;
  }

  [[nodiscard]] bool has_marks() const { return has_groups || places > 0; }
  /// False if it is surely no number with its marks in each other's roles.
  [[nodiscard]] bool may_have_second_reading() const { return places == (has_groups ? 0 : 3); }
  [[nodiscard]] std::int64_t signed_digits() const { return is_negative ? -digits : digits; }
  /// Both operands are exact, so the one division rounds correctly.
  [[nodiscard]] double to_double() const {
    return static_cast<double>(signed_digits()) / kExactPowersOfTen[places];
  }

 private:
  /// Takes up to eight characters without groups. A loop over them would mispredict its end.
  [[gnu::always_inline]] bool read_short(std::string_view text, int decimal_mark) {
    const std::size_t size = text.size();
    if (size - 1 >= sizeof(std::uint64_t)) return false;
    // The text ends in the highest byte, and zeros lead up to it. Pieces may overlap.
    const auto piece = [&](std::size_t at, auto bytes) __attribute__((always_inline)) {
      std::memcpy(&bytes, text.data() + at, sizeof bytes);
      return (std::uint64_t{bytes} ^ static_cast<decltype(bytes)>(0x3030'3030U)) << 8 * (8 - size + at);
    };
    std::uint64_t word = size >= 4 ? piece(0, std::uint32_t{}) | piece(size - 4, std::uint32_t{})
                                   : piece(0, std::uint8_t{}) | piece(size / 2, std::uint8_t{}) |
                                         piece(size - 1, std::uint8_t{});
    std::size_t leading = size;
    places = 0;
    if (const std::uint64_t others = bytes_above_nine(word); others != 0) {
      places = static_cast<std::uint32_t>(7 - std::countr_zero(others) / 8);
      leading = size - places - 1;
      if ((others & (others - 1)) != 0 || places == 0 || leading == 0 || text[leading] != decimal_mark)
        return false;
      const std::uint64_t before_mark = (others >> 7U) - 1;
      word = (word & before_mark) << 8U | (word & ~before_mark << 8U);
    }
    digits = static_cast<std::int64_t>(join_digits(word));
    has_groups = false;
    return text[0] != '0' || leading == 1;
  }
};

/// Reads `2020-03-02` or `2020-03-02 23:00:00`, which may have a `T`, in the years 1901 to 2099. For other
/// text it gives a blank.
[[gnu::always_inline]] inline Value read_plain_moment(std::string_view text) {
  constexpr std::size_t kDateSize = 10;
  constexpr std::size_t kTimestampSize = 19;
  if (text.size() != kDateSize && text.size() != kTimestampSize) return {};
  std::uint64_t misfits = 0;
  // Of eight bytes such as `23:00:59`, gives the three numbers in the bytes 0, 3 and 6.
  const auto three_pairs = [&](std::size_t at, std::uint64_t zeros) __attribute__((always_inline)) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + at, sizeof word);
    word ^= zeros;
    misfits |= (word | (word + 0x7676'7F76'767F'7676U)) & 0x8080'8080'8080'8080U;
    return word * 10 + (word >> 8U);
  };
  const std::uint64_t date = three_pairs(2, 0x3030'2D30'302D'3030U);
  const std::uint32_t century = text[0] == '2' && text[1] == '0'   ? 100
                                : text[0] == '1' && text[1] == '9' ? 0
                                                                   : 200;
  const std::uint32_t years = century + static_cast<std::uint8_t>(date) - 1U;
  const std::uint32_t month = static_cast<std::uint8_t>(date >> 24U) - 1U;
  const std::uint32_t day = static_cast<std::uint8_t>(date >> 48U) - 1U;
  if (misfits != 0 || years > 2099 - 1901 || month >= 12) return {};

  // In these years every fourth is a leap year.
  static constexpr std::array<std::array<std::uint32_t, 13>, 2> kMonthStarts{
      {{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365},
       {0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335, 366}}};
  constexpr std::int64_t kDaysFrom1901To1970 = 25'202;
  const auto& starts = kMonthStarts[years % 4 == 3 ? 1 : 0];
  if (day >= starts[month + 1] - starts[month]) return {};
  const std::int64_t midnight = (years * 1461 / 4 + starts[month] + day - kDaysFrom1901To1970) * kDay;
  if (text.size() == kDateSize) return Value::of(Kind::kDate, midnight);

  const std::uint64_t clock = three_pairs(kDateSize + 1, 0x3030'3A30'303A'3030U);
  const auto hours = static_cast<std::uint8_t>(clock);
  const auto minutes = static_cast<std::uint8_t>(clock >> 24U);
  const auto seconds = static_cast<std::uint8_t>(clock >> 48U);
  if (misfits != 0 || (text[kDateSize] != ' ' && text[kDateSize] != 'T') || hours > 23 || minutes > 59 ||
      seconds > 59)
    return {};
  return Value::of(Kind::kTimestamp, midnight + hours * kHour + minutes * kMinute + seconds * kSecond);
}

/// 1 for `true` and 0 for `false`, in any case; else -1.
inline int read_plain_truth(std::string_view text) {
  if (text.size() != 4 && text.size() != 5) return -1;
  constexpr std::uint32_t kTrue = 0x6575'7274;
  constexpr std::uint32_t kEndOfFalse = 0x6573'6C61;
  std::uint32_t last = 0;
  std::memcpy(&last, text.data() + text.size() - sizeof last, sizeof last);
  const bool is_short = text.size() == 4;
  const bool fits =
      (last | 0x2020'2020U) == (is_short ? kTrue : kEndOfFalse) && (text[0] | ' ') == (is_short ? 't' : 'f');
  return fits ? static_cast<int>(is_short) : -1;
}

}  // namespace xlsx
