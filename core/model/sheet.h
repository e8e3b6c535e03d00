#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/address.h"

namespace xlsx {

enum class SheetKind : std::uint8_t { kWorksheet, kChart, kDialog, kMacro };
enum class Visibility : std::uint8_t { kVisible, kHidden, kVeryHidden };

/// The words that `xlsx_sheets` shows for these.
std::string_view name_of(SheetKind kind);
std::string_view name_of(Visibility visibility);

struct Sheet {
  /// The first sheet is 1.
  std::uint32_t position = 0;
  std::string name;
  SheetKind kind = SheetKind::kWorksheet;
  Visibility visibility = Visibility::kVisible;

  [[nodiscard]] bool is_worksheet() const { return kind == SheetKind::kWorksheet; }
  [[nodiscard]] bool is_visible_worksheet() const {
    return is_worksheet() && visibility == Visibility::kVisible;
  }
};

struct DefinedName {
  std::string name;
  /// The position of the sheet that it is local to; 0 if it is the workbook's.
  std::uint32_t scope = 0;
  std::string formula;
  /// As for a cell's formula.
  bool is_undecodable = false;
};

/// What Excel calls a table: a named area with a header and perhaps a totals row.
struct ExcelTable {
  std::string name;
  Area area;
  bool has_header = true;
  bool has_totals = false;
  /// Their names, from left to right.
  std::vector<std::string> columns{};
  /// Its filter has conditions.
  bool is_filtered = false;

  bool operator==(const ExcelTable&) const = default;
};

}  // namespace xlsx
