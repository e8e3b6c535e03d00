#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/builder.h"

namespace xlsx::test {

/// The parts of a workbook's file, inflated.
struct ExportedParts {
  explicit ExportedParts(const std::string& path);

  /// How often a text occurs in all of them.
  [[nodiscard]] std::size_t count(std::string_view text) const;

  std::vector<std::string> order;
  Parts parts;
};

/// Calls `xlsx_export`, and gives its error's message or nothing. Each of `keys` follows a comma.
std::string export_error(const std::string& query, const std::string& keys,
                         const std::string& path = "out.xlsx");
/// The same for an export that must succeed.
ExportedParts export_parts(const std::string& query, const std::string& keys = "",
                           const std::string& path = "out.xlsx");

}  // namespace xlsx::test
