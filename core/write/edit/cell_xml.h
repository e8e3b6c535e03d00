#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "core/base/calendar.h"
#include "core/base/value.h"

namespace xlsx {

/// Valid UTF-8 as a workbook spells it in XML, in an element or an attribute: with `_xHHHH_` for what XML
/// lacks.
std::string escape_string(std::string_view text);

/// The number that a cell holds for a number, date, time, timestamp or duration.
double cell_number(const Value& value, DateSystem system);

/// Copies `bytes`, and returns where they end.
inline char* put_bytes(char* out, std::string_view bytes) {
  std::memcpy(out, bytes.data(), bytes.size());
  return out + bytes.size();
}

/// The room that put_cell_content needs.
inline std::size_t room_for_cell(const Value& value) {
  constexpr std::size_t kTagsAndNumber = 128;
  constexpr std::size_t kLongestEscape = 7;
  return kTagsAndNumber + (kKindsWithBytes.has(value.kind) ? kLongestEscape * value.size : 0);
}

/// Writes a `c` element from after its `r` and `s` attributes, and returns where it ends.
char* put_cell_content(char* out, const Value& value, DateSystem system);

/// Appends the `c` element of a formula, which is given as XML. `result` may also be an error, and is blank
/// if it is not known.
void append_formula_cell(std::string& out, std::string_view address, std::string_view formula_xml,
                         const Value& result, std::uint32_t style, DateSystem system);

/// Appends the `c` element of a value that ExportRows may give. A blank one has only its style.
/// The cell is at `letters` and `row_digits`, such as `B` and `12`.
void append_cell(std::string& out, std::string_view letters, std::string_view row_digits, const Value& value,
                 std::uint32_t style, DateSystem system);

}  // namespace xlsx
