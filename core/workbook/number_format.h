#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace xlsx {

/// What a number format makes of a number.
enum class FormatClass : std::uint8_t {
  kNumber,
  kZeroPadded,  ///< 00000, 00000-0000
  kDate,
  kTime,
  kDateTime,
  kElapsed,     ///< [h]:mm
  kDateOrTime,  ///< a built-in format that is a date in some East Asian locales and a time in others
};

struct NumberFormat {
  std::string code;
  FormatClass format_class = FormatClass::kNumber;
};

FormatClass classify_format(std::string_view code);

/// A format that a workbook may use without defining it. An unknown id is General.
NumberFormat builtin_format(std::uint32_t id);

/// `number` as Excel shows it under a kZeroPadded format.
std::string show_zero_padded(std::int64_t number, std::string_view code);

}  // namespace xlsx
