#pragma once

#include "core/base/error.h"
#include "core/policy/problem.h"

namespace xlsx {

/// The entry for an error that ended a read at `place`.
Problem unreadable(const Error& error, Place place);

}  // namespace xlsx
