#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/value.h"

namespace xlsx {

/// A parsed JSON value. It keeps the order of keys, repeated keys, and all digits of numbers.
struct Json {
  enum class Is : std::uint8_t { kNull, kBoolean, kNumber, kString, kArray, kObject };
  Is is = Is::kNull;
  /// Its name in the object that holds it.
  std::string key{};
  /// A string, a number's digits, `true` or `false`.
  std::string text{};
  std::vector<Json> items{};

  /// As SQL has it, with a boolean as 0 or 1. Nothing for an array, an object or a number out of range.
  /// A text points into this.
  [[nodiscard]] std::optional<Value> value() const;
};

/// Nothing unless all of `text` is valid. Only `levels` of items are kept, and the arrays and objects
/// of the last level seem empty, so that no input can make the tree deep.
std::optional<Json> parse_json(std::string_view text, std::size_t levels);

/// Whether `text` is JSON as far as it goes.
bool is_start_of_json(std::string_view text);

/// The items of a JSON array of strings or numbers. Any other text is a list of itself.
std::vector<std::string> parse_text_list(std::string_view text);

std::string to_json_string(std::string_view text);
std::string to_json_array(const std::vector<std::string>& texts);

}  // namespace xlsx
