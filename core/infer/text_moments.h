#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/infer/text_numbers.h"

namespace xlsx {

/// The text cells of one column that are dates or times in some spelling.
class TextMoments {
 public:
  /// Counts `text` if it is a date or time, and returns whether it is. With `has_patterns`, only the user's
  /// patterns in `forms` and ISO form are tried.
  bool add(std::string_view text, TextForms& forms, bool has_patterns, int century_start);

  /// Does the same, faster, for `2020-12-31`, with or without its time, and for `31/12/2020` and its kin. No
  /// pattern may be in force. If it returns false, it has done nothing.
  bool add_plainly(std::string_view text, int century_start);

  /// How many texts were dates, times, timestamps or durations, as `kind` says.
  [[nodiscard]] std::uint64_t count(Kind kind) const { return counts_.of(kind); }
  [[nodiscard]] bool has_reading() const { return readings_.alive() != 0; }
  [[nodiscard]] bool is_ambiguous() const { return readings_.is_ambiguous(); }
  [[nodiscard]] bool has_two_digit_years() const { return has_two_digit_years_; }
  /// Whether all are dates in digits that end with the year, and none has a day that could be a month.
  [[nodiscard]] bool has_late_days_only() const { return has_late_day_ && !has_other_day_; }

  /// Whether the dates have several spellings which, as a list, give each of them one reading.
  [[nodiscard]] bool has_list_of_readings() const;

  /// Adds the settings that read this column's dates. Of two readings, it takes the first.
  void write_reading(const Rules& rules, Settings& added) const;

 private:
  void note_day(std::string_view text);
  std::optional<Kind> add_common_spelling(std::string_view text, int century_start);
  bool add_date(const MomentText& parts, int century_start);

  Readings<kDateSpellings.size()> readings_;
  KindCounts counts_;
  /// A bit for each way of writing the time that followed a date, and that stood alone.
  std::uint32_t clocks_after_dates_ = 0;
  std::uint32_t lone_clocks_ = 0;
  /// A bit for the first spelling that fitted each date.
  std::uint32_t spellings_ = 0;
  bool has_lone_dates_ = false;
  bool has_two_digit_years_ = false;
  bool has_late_day_ = false;
  bool has_other_day_ = false;
  bool has_used_settings_ = false;
};

}  // namespace xlsx
