#pragma once

#include <functional>

#include "core/read/cells/what_if.h"
#include "ext/function/function.h"

namespace xlsx {

/// What a statement keeps of a workbook between calls.
struct KeptWorkbook {
  KeptWorkbook(const Call& call, Source given);

  Source source;
  std::uint64_t settings_version;
  Job job;
  std::optional<WhatIf> what_if;
};

/// Runs `read` on the workbook that is the call's first argument. The last few workbooks stay open until the
/// statement ends, because opening one takes time for each of its sheets.
OwnedValue with_workbook(const Call& call, const std::function<OwnedValue(Workbook&, KeptWorkbook&)>& read);

}  // namespace xlsx
