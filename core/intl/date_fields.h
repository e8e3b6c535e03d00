#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/value.h"

namespace xlsx {

/// A date pattern taken apart. It reads the usual patterns itself, a hundred times faster than ICU.
class DateFields {
 public:
  /// A malformed pattern is an Error. `D`, `Y` and `m` become the letters that users mean by them.
  explicit DateFields(std::string_view pattern);

  /// The pattern in ICU's letters. For reading, `h` without `a` is the 24-hour clock, and a year
  /// of fewer than four letters is `yy`.
  [[nodiscard]] std::string icu_pattern(bool is_for_reading) const;

  [[nodiscard]] bool has_any(std::string_view letters) const;
  [[nodiscard]] bool has_calendar() const { return has_any("GyYuUrQqMLwWdDFgEec"); }
  [[nodiscard]] bool has_zone() const { return has_any("XxZzOvV"); }
  /// The kind of value that the fields describe; kBlank if that is neither a day nor a time, as with `dd
  /// MMM`.
  [[nodiscard]] Kind kind() const { return kind_; }

  /// How many digits the pattern writes, if it writes nothing else; otherwise 0.
  [[nodiscard]] std::size_t packed_width() const;

  /// Whether read() knows all its fields: numbers and, in English, months and AM or PM.
  [[nodiscard]] bool is_simple(bool is_english) const;
  /// Nothing unless the whole text fits. A year of two digits is from `century_start` on.
  [[nodiscard]] std::optional<Value> read(std::string_view text, int century_start) const;

 private:
  struct Field {
    /// 0 for literal text.
    char letter = 0;
    std::size_t width = 0;
    std::string literal;
    /// Whether it touches another number, so that only its width tells where it ends.
    bool is_packed = false;

    [[nodiscard]] bool is_number() const;
  };
  struct Parts;
  /// Where the parts of a date such as 31/12/2020 are, if it is written in full.
  struct DigitPlaces {
    std::size_t year = 0, month = 0, day = 0;
    std::array<std::size_t, 2> separators{};
  };

  void split(std::string_view pattern);
  void respell();
  void find_kind();
  void find_digit_places();
  [[nodiscard]] std::optional<Value> read_by_fields(std::string_view text, int century_start) const;
  inline bool consume_field(const Field& field, std::string_view& text, Parts& parts) const;

  std::vector<Field> fields_;
  /// Only for a pattern of three numbers and two separators.
  std::optional<DigitPlaces> places_;
  Kind kind_ = Kind::kBlank;
  bool has_half_days_ = false;
};

/// 1 to 12 for the English month that starts `text`, which is consumed; else -1.
int consume_month_name(std::string_view& text);

}  // namespace xlsx
