#pragma once

#include "core/write/edit/draft.h"
#include "core/write/follow/edits.h"

namespace xlsx {

/// The last step of an edit: makes results and caches current, and removes the copies of what was replaced.
void settle(Draft& draft, const Edits& edits, const Surroundings& surroundings);

}  // namespace xlsx
