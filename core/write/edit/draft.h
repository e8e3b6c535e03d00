#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/write/edit/workbook_kind.h"

namespace xlsx {

/// The workbook that an export is making. A sheet can be written only once in a WorkbookEdit, and reading
/// gives only what was there before it. So a step that needs the work of the one before starts a new edit,
/// from a copy in a scratch.
class Draft {
 public:
  /// `path` is as in WorkbookEdit.
  Draft(OriginalWorkbook original, Output& output, std::optional<std::string> path, Reporter& reporter,
        Resources& resources);

  /// Valid until the next call of begin_step().
  WorkbookEdit& book() { return *book_; }
  void begin_step();
  /// Writes the workbook to the output.
  void finish() { book_->finish(output_); }

 private:
  void open();

  Output& output_;
  std::optional<std::string> path_;
  Reporter& reporter_;
  Resources& resources_;
  /// What messages name.
  std::shared_ptr<const Input> first_input_;
  OriginalWorkbook original_;
  std::optional<PackageEdit> package_;
  std::optional<WorkbookEdit> book_;
};

}  // namespace xlsx
