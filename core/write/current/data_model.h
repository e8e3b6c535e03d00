#pragma once

#include "core/write/follow/edits.h"

namespace xlsx {

/// A data model keeps its own copy of the cells that feed it, in a form that only Excel can change. It is an
/// Error if some of those were replaced.
void refuse_replaced_model_sources(WorkbookEdit& book, const Edits& edits);

}  // namespace xlsx
