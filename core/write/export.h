#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/os/files.h"
#include "core/os/output.h"
#include "core/policy/problem_log.h"
#include "core/write/edit/request.h"

namespace xlsx {

/// Where a workbook is written, and what it starts from.
struct ExportTarget {
  Output& output;
  /// The workbook to start from, which is not changed.
  std::optional<Source> original;
  /// The path that the result will have, whose extension says what kind of workbook it is; nothing for a
  /// BLOB.
  std::optional<std::string> path;
  /// Of the original, if it needs one. The output is not encrypted here.
  std::optional<std::string> password{};
};

/// Writes a whole workbook to the target's output, and returns the names of the sheets that got rows or
/// cells. `rows` is null if only `values` or `marks` are to be written.
std::vector<std::string> write_workbook(const ExportTarget& target, const ExportRequest& request,
                                        ExportRows* rows, Reporter& reporter, Resources& resources);

}  // namespace xlsx
