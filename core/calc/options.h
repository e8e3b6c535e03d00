#pragma once

#include <cstdint>
#include <string>

namespace xlsx::calc {

struct Options {
  /// If not, every formula is calculated from the workbook's constants.
  bool trusts_saved_results = true;
  /// How text becomes a number or a date. Empty for the United States.
  std::string locale{};
  /// What NOW gives, in milliseconds from 1970 on the local clock.
  std::int64_t now = 0;

  bool operator==(const Options&) const = default;
};

}  // namespace xlsx::calc
