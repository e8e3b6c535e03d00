#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/suggestion.h"
#include "core/base/text.h"
#include "core/intl/unicode.h"

namespace xlsx {

/// The columns with just this name, or else those that have it in another case. A statement may repeat a
/// name.
std::vector<std::size_t> columns_named(std::string_view key, const std::string& name, const auto& columns) {
  std::vector<std::size_t> found;
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].name == name) found.push_back(i);
    names.emplace_back(columns[i].name);
  }
  if (!found.empty()) return found;
  const std::string folded = fold_case(name);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (fold_case(columns[i].name) == folded) found.push_back(i);
  }
  if (!found.empty()) return found;
  const auto meant = near_spelling(name, names);
  fail("{}the source has no column {}{}", key.empty() ? "" : std::string(key) + ": ",
       quote_name(shorten(name, 80)), meant ? "; the nearest is " + quote_name(*meant) : "");
}

}  // namespace xlsx
