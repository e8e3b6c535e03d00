#pragma once

#include <optional>
#include <string>
#include <utility>

#include "core/format/xlsb/records.h"
#include "core/model/sheet_outline.h"
#include "core/opc/parts.h"

namespace xlsx::xlsb {

/// Reads the records of a sheet that are not its rows.
class OutlineRecords {
 public:
  OutlineRecords(SheetOutline& outline, Package& package, std::string part)
      : outline_(outline), package_(package), part_(std::move(part)) {}

  void read(Record record);

 private:
  void read_columns(Record& record);
  void read_view(Record& record);
  void read_pane(Record& record);
  void read_link(Record& record);

  SheetOutline& outline_;
  Package& package_;
  std::string part_;
  /// The sheet's relationships are read only when the first link needs them.
  std::optional<Relationships> relationships_;
  /// A custom view has a page header of its own.
  std::uint32_t rows_above_view_ = 0;
  bool is_in_custom_views_ = false;
};

}  // namespace xlsx::xlsb
