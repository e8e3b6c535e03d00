#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/write/edit/request.h"

namespace xlsx {

/// The keys that shape a report. They name columns, so they are read only once those are known.
class ReportKeys {
 public:
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"title", "totals", "subtotals", "formulas", "highlight", "links", "widths", "table", "chart"});

  void set(std::string_view key, std::string text) { texts_[std::string(key)] = std::move(text); }
  [[nodiscard]] bool has(std::string_view key) const { return texts_.contains(key); }

  /// Fills in all that a request says of its report, from its `columns`. `formats` are by column, and also go
  /// to those. A mistake is an Error that names its key.
  void shape(ExportRequest& request, const std::vector<std::pair<std::string, std::string>>& formats) const;

 private:
  std::map<std::string, std::string, std::less<>> texts_;
};

/// `#RRGGBB` without its sign, in capitals. Anything else is an Error.
std::string read_color(std::string_view text);

}  // namespace xlsx
