#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/container/package.h"
#include "core/write/edit/workbook_edit.h"

namespace xlsx {

/// A workbook that an export starts from, open for copying and for reading.
struct OriginalWorkbook {
  std::shared_ptr<const Input> input;
  std::unique_ptr<Package> package;
  std::unique_ptr<Workbook> workbook;
};

/// Anything but an xlsx, xlsm, xltx or xltm is an Error that says what it is. So is an encrypted one that
/// `password` does not open, whatever the connection's passwords are.
OriginalWorkbook open_original(const Source& source, const std::optional<std::string>& password,
                               Resources& resources);
OriginalWorkbook open_original(const std::shared_ptr<const Input>& input, Resources& resources);

/// Gives the workbook the content type that its path's extension stands for. It is an Error if that
/// can't hold the workbook's macros.
void set_workbook_kind(WorkbookEdit& book);

}  // namespace xlsx
