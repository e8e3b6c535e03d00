#pragma once

#include <string>
#include <vector>

#include "core/base/value.h"
#include "core/workbook/workbook.h"

namespace xlsx {

struct Property {
  std::string name;
  /// Text, a number, a boolean, or a timestamp in UTC.
  OwnedValue value;
  bool is_custom = false;
};

/// Those that the workbook has. A part that is absent holds none.
std::vector<Property> read_builtin_properties(Workbook& workbook);
std::vector<Property> read_custom_properties(Workbook& workbook);

}  // namespace xlsx
