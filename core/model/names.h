#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/address.h"
#include "core/model/workbook.h"

namespace xlsx {

/// An Excel table or a defined name.
struct NamedThing {
  std::string name;
  /// One of the words "table", "range" and "formula".
  std::string_view kind;
  /// The sheet of its cells or, for a formula, the sheet that it is local to.
  std::optional<std::string> sheet;
  /// Nothing if it could not be decoded.
  std::optional<std::string> reference;
};

std::vector<NamedThing> list_names(Workbook& workbook);

/// The cells that a user's reference stands for.
struct Target {
  /// Null if the reference names no sheet.
  const Sheet* sheet = nullptr;
  Area area;
  std::optional<ExcelTable> table;
};

/// These take a name whose case is folded. With `is_qualified`, the reference itself named `context`, so the
/// names of other sheets are out of reach.
const DefinedName* find_defined_name(Workbook& workbook, const std::string& folded, const Sheet* context,
                                     bool is_qualified);
std::optional<Target> find_excel_table(Workbook& workbook, const std::string& folded);

/// Resolves `B3:F90`, `Jan!B3`, an Excel table, or a defined name, which may be `Jan!Name`. A name that
/// is local to `context` (which may be null) comes first, and `Feb!Name` never finds one that is local
/// to another sheet. Anything else is an Error.
Target resolve_reference(Workbook& workbook, std::string_view reference, const Sheet* context);

/// The cells of the sheet's filter, header first, and the rows that it prints atop each page. They come from
/// the built-in names, so the sheet is not read. The name of a filter can outlast the filter.
std::optional<Area> filter_area(Workbook& workbook, const Sheet& sheet);
std::optional<Area> print_title_rows(Workbook& workbook, const Sheet& sheet);

}  // namespace xlsx
