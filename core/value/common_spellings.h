#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/value.h"
#include "core/intl/locale.h"

// The ways in which people commonly type numbers and dates. Inference chooses among them, conversion
// takes the unmistakable ones, and a message suggests the one that would fit.

namespace xlsx {

inline constexpr std::size_t kNumberSpellingCount = 5;
const Marks& number_spelling(std::size_t index);

/// Where the year is `yy`, it may also have four digits.
inline constexpr std::array<std::string_view, 13> kDateSpellings{
    "d/M/yy",   "M/d/yy",   "d.M.yy",   "d-M-yyyy",    "M-d-yyyy",   "yyyy/M/d",    "yyyy.M.d",
    "d MMM yy", "d-MMM-yy", "d/MMM/yy", "MMM d, yyyy", "MMM d yyyy", "yyyy年M月d日"};
inline constexpr std::array<std::string_view, 5> kClockSpellings{"H:mm", "H:mm:ss", "H:mm:ss.SSS", "h:mm a",
                                                                 "h:mm:ss a"};

/// Text that may be a date, a time, or one after the other.
struct MomentText {
  /// Splits text into its date and its time. Nothing if the time is in none of the known spellings.
  static std::optional<MomentText> split(std::string_view text);

  /// The day, if the date is plausible in that spelling.
  [[nodiscard]] std::optional<Value> read_date(std::size_t spelling, int century_start) const;
  [[nodiscard]] bool has_two_digit_year(std::size_t spelling) const;

  std::string_view date;
  /// The spelling of its time, if it has one.
  std::optional<std::size_t> clock;
  std::int64_t time_of_day = 0;
};

/// A time, or a date that nobody would read another way: its year has four digits, and either comes first
/// or goes with the name of a month. The date may have a time.
std::optional<Value> read_unmistakable_moment(std::string_view text);

/// `20210823 09:30:48`, `20210823T0930` and their kin, with the dashes and colons that parse_iso needs.
/// Nothing for other text. Digits after a space are more often a code, so they need their colons.
std::optional<std::string> expand_compact_timestamp(std::string_view text);

std::string date_spelling_pattern(std::size_t spelling, bool has_two_digit_years);

/// The settings under which `text` would be read, such as `date_format='d.M.yyyy'`; else empty.
std::string suggest_number_spelling(std::string_view text);
std::string suggest_moment_spelling(std::string_view text);

}  // namespace xlsx
