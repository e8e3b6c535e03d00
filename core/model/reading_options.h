#pragma once

#include <string>

namespace xlsx {

/// The settings that decide which cells a file's bytes give.
struct ReadingOptions {
  /// ICU's name for the encoding of text whose file names none. Empty if it is not set.
  std::string encoding{};

  /// Differs for any two sets of options, and is empty for the default ones.
  [[nodiscard]] std::string key() const { return encoding.empty() ? "" : '\0' + encoding; }
};

}  // namespace xlsx
