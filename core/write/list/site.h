#pragma once

#include <string>
#include <utility>

#include "core/write/edit/request.h"
#include "core/write/edit/workbook_edit.h"
#include "core/write/sheet/sheet_edit.h"

namespace xlsx {

/// The old sheet that is being filled, and what with.
struct FillSite {
  WorkbookEdit& book;
  const SheetEntry& sheet;
  const ExportRequest& request;
  SheetEdit& edit;

  /// The same workbook and sheet, for reading.
  [[nodiscard]] Workbook& workbook() const { return *book.original(); }
  [[nodiscard]] const Sheet& original() const { return workbook().sheets()[sheet.index]; }
  [[nodiscard]] bool appends() const { return request.if_exists == ExportRequest::IfExists::kAppend; }
  [[nodiscard]] bool replaces() const { return request.if_exists == ExportRequest::IfExists::kReplace; }
  [[noreturn]] void refuse(const std::string& message, Address cell = {}) const {
    book.refuse(sheet, message, cell);
  }
  void warn(Action action, Address cell, Message message) const {
    book.reporter().warn(Code::kAmbiguous, action, book.place(sheet, cell), std::move(message));
  }
};

}  // namespace xlsx
