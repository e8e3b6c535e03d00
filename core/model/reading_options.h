#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "core/settings/choices.h"

namespace xlsx {

/// What a formula's result depends on, apart from its workbook.
struct Surroundings {
  /// How text becomes a number or a date. Empty for the United States.
  std::string locale{};
  /// What NOW gives, in milliseconds from 1970 on the local clock. It is the same in every call.
  std::function<std::int64_t()> now = [] { return std::int64_t{0}; };
};

/// The settings that decide which cells a file's bytes give.
struct ReadingOptions {
  /// ICU's name for the encoding of text whose file names none. Empty if it is not set.
  std::string encoding{};
  Calculate calculate = Calculate::kMissing;
  Surroundings surroundings{};
  /// For delimited text. An empty delimiter is to be found, and an empty quote is none.
  std::string delimiter{};
  std::string quote = "\"";

  /// Differs for any two sets of options that give other stored cells, and is empty for the default ones.
  [[nodiscard]] std::string key() const {
    if (encoding.empty() && delimiter.empty() && quote == "\"") return "";
    return '\0' + encoding + '\0' + delimiter + '\0' + quote;
  }
};

}  // namespace xlsx
