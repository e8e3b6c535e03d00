#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace xlsx {

/// One piece of a number format.
struct FormatToken {
  enum class Is : std::uint8_t {
    kLiteral,  ///< shown as it is, without the quotes or backslash that it had
    kGap,      ///< `_x`: as wide as x
    kFill,     ///< `*x`: x repeated to the width of the cell
    kText,     ///< `@`
    kGeneral,
    kDigit,  ///< one of `0`, `#` and `?`
    kPoint,
    kComma,
    kPercent,
    kExponent,      ///< `E+`, `e-`
    kFractionBar,   ///< the slash of `# ?/?`
    kEra,           ///< `g`
    kYear,          ///< `y`
    kEraYear,       ///< `e`
    kBuddhistYear,  ///< `b`
    kMonth,
    kDays,
    kWeekday,  ///< `aaa`
    kHours,
    kMinutes,
    kSeconds,
    kSubsecond,  ///< the `.00` after seconds
    kHalfDay,    ///< `AM/PM`, `A/P`
    kElapsed,    ///< the letters of `[h]`, `[mm]` or `[ss]`
  };
  /// What a token shows: text, a part of a number, or a field of a date or time.
  enum class Role : std::uint8_t { kText, kNumber, kField };

  Is is;
  /// The token as it was written, so its length is a field's width.
  std::string text;

  [[nodiscard]] Role role() const;
  [[nodiscard]] bool is_field() const { return role() == Role::kField; }
};

/// The `[<=100]` of a section, as the outcomes of a comparison that it accepts.
struct FormatCondition {
  bool takes_less = false;
  bool takes_equal = false;
  bool takes_greater = false;
  double bound = 0;

  [[nodiscard]] bool holds(double number) const {
    return number < bound ? takes_less : number > bound ? takes_greater : takes_equal;
  }
};

/// What lies between two semicolons. It has either fields or places for digits, never both.
struct FormatSection {
  std::vector<FormatToken> tokens;
  /// As written, or as the section's position implies. Without one it takes every number that is left.
  std::optional<FormatCondition> condition;
  /// The `407` of `[$€-407]`.
  std::string locale;
  /// Windows' number for the calendar of `B2`, `[HIJ]` or `[$-1070000]`; 0 if none is named.
  unsigned calendar = 0;
  /// Whether it takes only negative numbers, which Excel then shows without their sign.
  bool is_for_negatives = false;

  [[nodiscard]] bool has(FormatToken::Is is) const;
};

/// An Excel number format taken apart. Colours are dropped.
struct FormatCode {
  /// Any text is accepted, since workbooks hold codes that Excel would refuse. What has no meaning is
  /// literal.
  static FormatCode parse(std::string_view code);
  /// Why Excel would refuse a code, as a clause. Empty if it would take it.
  static std::string fault_of(std::string_view code);
  /// The code as a workbook must store it, with General in place of another language's word for it.
  static std::string as_stored(std::string_view code);

  /// Null if no section takes the number, which is then shown as General.
  [[nodiscard]] const FormatSection* section_for(double number) const;

  /// There are at most three sections for numbers.
  std::vector<FormatSection> number_sections;
  std::optional<FormatSection> text_section;
};

}  // namespace xlsx
