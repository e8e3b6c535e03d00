#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/infer/number_twins.h"
#include "core/value/common_spellings.h"
#include "core/value/plain_spellings.h"
#include "core/value/text_forms.h"

namespace xlsx {

/// Which of several ways to read a column's text still fit every cell, and whether they agree.
template <std::size_t kCount>
class Readings {
 public:
  using Set = std::uint32_t;

  [[nodiscard]] Set alive() const { return alive_; }
  /// Adds what one reading made of a cell.
  void note(std::size_t reading, std::uint64_t result) {
    results_[reading] = (results_[reading] ^ result) * 0x9E3779B97F4A7C15U + 1;
  }
  void keep_only(Set fitting) { alive_ &= fitting; }
  void include(const Readings& other) {
    keep_only(other.alive_);
    for (std::size_t i = 0; i < kCount; ++i) note(i, other.results_[i]);
  }

  /// The first reading that fits every cell. There must be one.
  [[nodiscard]] std::size_t first() const { return static_cast<std::size_t>(std::countr_zero(alive_)); }
  /// Whether two readings fit every cell but give different results.
  [[nodiscard]] bool is_ambiguous() const {
    for (std::size_t i = 0; i < kCount; ++i) {
      if ((alive_ >> i & 1U) != 0 && results_[i] != results_[first()]) return true;
    }
    return false;
  }

 private:
  Set alive_ = (Set{1} << kCount) - 1;
  std::array<std::uint64_t, kCount> results_{};
};

/// The text cells of one column that are numbers in some spelling.
class TextNumbers {
 public:
  /// Counts `text` if it is a number, and returns whether it is. With `has_marks`, only the user's spelling
  /// in `forms` is tried.
  bool add(std::string_view text, TextForms& forms, bool has_marks);

  /// Does the same, faster, for text that has given `number` under the marks in force. If it returns false,
  /// it has done nothing.
  bool add_plainly(std::string_view text, const PlainNumber& number, bool has_marks);

  /// Narrows the readings to those that also fit `other`.
  void include(const TextNumbers& other);

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] bool has_code() const { return has_code_; }
  [[nodiscard]] std::uint64_t with_plus() const { return with_plus_; }
  [[nodiscard]] bool has_negative() const { return has_negative_; }
  /// Whether every cell could be a number, and yet together they are codes: 4.1 beside 4.10, or IP addresses.
  [[nodiscard]] bool are_codes_together(const Marks& in_force) const;
  /// Whether a number has a fraction and more than 15 digits, as when a program has printed a double.
  [[nodiscard]] bool has_long_fraction() const { return has_long_fraction_; }
  [[nodiscard]] bool has_mixed_signs() const { return has_mixed_signs_ || (sign_ == "%" && has_bare_); }
  [[nodiscard]] bool has_one_spelling() const { return readings_.alive() != 0; }
  [[nodiscard]] bool has_reading() const { return has_one_spelling() && !has_mixed_signs(); }
  [[nodiscard]] bool is_ambiguous() const { return readings_.is_ambiguous(); }

  /// The functions below need a column of one spelling. Of two readings, they take the first.
  [[nodiscard]] bool has_fraction() const { return (with_fraction_ >> readings_.first() & 1U) != 0; }
  void write_reading(const Rules& rules, Settings& added) const;

 private:
  void note(std::size_t reading, const TypedNumber& number);

  Readings<kNumberSpellingCount> readings_;
  NumberTwins twins_;
  std::uint64_t count_ = 0;
  std::uint64_t with_marks_ = 0;
  std::uint64_t with_plus_ = 0;
  std::uint64_t ip_addresses_ = 0;
  std::uint32_t with_fraction_ = 0;

  bool has_negative_ = false;
  bool has_code_ = false;
  bool has_long_fraction_ = false;
  bool has_bare_ = false;
  bool has_mixed_signs_ = false;
  std::string sign_;
};

/// Adds the pattern by which a strict column of whole numbers takes `+` for a sign.
void write_signed_reading(const Rules& rules, Settings& added);

/// Whether `text` is three or more groups of digits with points between them, such as `1.2.10`.
bool is_dotted_groups(std::string_view text);

}  // namespace xlsx
