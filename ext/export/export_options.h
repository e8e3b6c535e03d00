#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/json.h"
#include "core/definition/column.h"
#include "core/write/edit/request.h"
#include "ext/export/report_keys.h"
#include "ext/function/function.h"

namespace xlsx {

/// The keys of a call of xlsx_export or xlsx_workbook, with columns still known by name.
struct ExportOptions {
  /// The keys and values from argument `first` on. Those that contradict each other are an Error.
  static ExportOptions read(const Call& call, std::size_t first);

  /// The request for a source with these columns.
  [[nodiscard]] ExportRequest request_for(const std::vector<Column>& columns) const;
  /// For each column, the type that `types` gives it.
  [[nodiscard]] std::vector<std::optional<Type>> types_for(const std::vector<Column>& columns) const;

  /// All of the request that is not about columns.
  ExportRequest request;
  std::optional<Source> template_source;
  bool overwrites = false;
  /// An array or an object, whose items each have a value.
  std::optional<Json> parameters;
  std::vector<std::pair<std::string, Type>> types;
  std::vector<std::pair<std::string, std::string>> formats;
  ReportKeys report;
  std::optional<std::string> password;
  std::optional<std::string> split_by;
  bool has_values = false;
  /// A table or a statement.
  std::optional<std::string> marks;
  Settings settings;
};

}  // namespace xlsx
