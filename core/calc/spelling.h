#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/calendar.h"
#include "core/calc/options.h"

namespace xlsx::calc {

/// How Excel reads text as a number, and writes a number as text.
class Spelling {
 public:
  Spelling(const Options& options, DateSystem system);

  /// A number, an amount, a percentage, a date or a time. Nothing where Excel gives #VALUE!.
  std::optional<double> read_number(std::string_view text);
  /// As `&` writes it.
  std::string write_number(double number);
};

}  // namespace xlsx::calc
