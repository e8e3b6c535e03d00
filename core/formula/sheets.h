#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/address.h"

namespace xlsx {

/// A sheet's name as a formula has it: in quotes only if Excel would put it in quotes.
std::string quote_sheet(std::string_view name);
bool sheet_needs_quotes(std::string_view name);

/// An area and the sheet that was written before it, if any.
struct Reference {
  std::optional<std::string> sheet;
  Area area;
};

/// An area, `Jan!B3:F90` or `'Q1 plan'!B2`, as a user types it: the quotes may be missing.
std::optional<Reference> parse_reference(std::string_view text);

namespace syntax {

/// What a token's qualifier says.
struct Sheets {
  /// Empty if none is written.
  std::string first{};
  /// The end of a span such as `Jan:Dec!`, and else empty.
  std::string last{};
  bool is_in_other_workbook = false;
  /// It is `#REF!`.
  bool is_deleted = false;
};

Sheets sheets_of(std::string_view qualifier);

}  // namespace syntax
}  // namespace xlsx
