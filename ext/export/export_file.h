#pragma once

#include <optional>
#include <string>

#include "core/os/files.h"
#include "core/os/output.h"
#include "ext/export/export_options.h"

namespace xlsx {

/// The file that xlsx_export writes. Whatever is at its path stays whole until commit().
class ExportFile {
 public:
  /// Waits for other exports into the file. A path that the options do not allow to be written is an Error.
  ExportFile(std::string path, const ExportOptions& options, Resources& resources);

  /// The template, or the file as it is now, or nothing for a new workbook.
  [[nodiscard]] const std::optional<Source>& original() const { return original_; }
  [[nodiscard]] Output& output() { return draft_; }
  void commit();

 private:
  std::string path_;
  /// It comes first, because the file may change until this export has its turn.
  AtomicFile draft_;
  /// Nothing if there is no file yet, or an empty one.
  std::optional<FileVersion> version_;
  std::optional<Source> original_;
};

}  // namespace xlsx
