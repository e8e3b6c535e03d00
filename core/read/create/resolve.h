#pragma once

#include <optional>

#include "core/definition/definition.h"
#include "core/os/files.h"
#include "core/policy/problem_log.h"
#include "core/source/workbook_pool.h"

namespace xlsx {

/// What CREATE does: checks the source, if there is one, and the declared headers, and gives a
/// definition in which every column has a name and a type. `connection` holds the settings below
/// the table's.
Definition resolve(Definition declared, const std::optional<Source>& source, const Settings& connection,
                   WorkbookPool& workbooks, Reporter& reporter);

}  // namespace xlsx
