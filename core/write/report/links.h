#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/write/edit/workbook_edit.h"
#include "core/write/sheet/sheet_edit.h"

namespace xlsx {

/// Adds links to a sheet, but only to web pages, mail addresses and cells of its workbook.
class SheetLinks {
 public:
  SheetLinks(WorkbookEdit& book, const SheetEntry& sheet, SheetEdit& edit);

  /// False if the cell gets no link, which is logged unless the address is blank.
  bool add(Address cell, const Value& address);

 private:
  bool refuse(Address cell, const Value& address, std::string_view why);

  WorkbookEdit& book_;
  const SheetEntry& sheet_;
  SheetEdit& edit_;
  /// Null until there is a link.
  Node* list_ = nullptr;
  std::size_t count_;
  Reservation memory_;
};

/// An `http`, `https` or `mailto` address as a file can hold it. Nothing for any other text.
std::optional<std::string> to_link_target(std::string_view address);

}  // namespace xlsx
