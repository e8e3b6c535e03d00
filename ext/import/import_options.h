#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/definition/definition.h"
#include "ext/function/function.h"

namespace xlsx {

enum class IfExists : std::uint8_t { kFail, kAppend, kReplace, kUpsert };

/// The keys of a call of `xlsx_import`.
struct ImportOptions {
  /// Throws an Error for an unknown key, a bad value, or keys that rule each other out.
  explicit ImportOptions(const Call& call);

  IfExists if_exists = IfExists::kFail;
  std::optional<Source> source;
  std::vector<std::string> key;
  bool rejects_on_constraint = false;
  std::optional<std::string> rejects;
  std::optional<std::uint64_t> min_rows;
  std::uint64_t max_rejected = UINT64_MAX;
  /// The settings, and the table options that apply if a workbook is read without a table.
  Definition reading;
  /// One of those options, if any was given.
  std::optional<std::string> table_option;
};

}  // namespace xlsx
