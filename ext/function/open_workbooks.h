#pragma once

#include <functional>

#include "ext/function/function.h"

namespace xlsx {

/// Runs `read` on the workbook that is the call's first argument. The last few workbooks stay open until the
/// statement ends, because opening one takes time for each of its sheets.
OwnedValue with_workbook(const Call& call, const std::function<OwnedValue(Workbook&, Job&)>& read);

}  // namespace xlsx
