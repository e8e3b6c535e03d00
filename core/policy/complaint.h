#pragma once

#include <string>

#include "core/base/value.h"
#include "core/value/converter.h"

namespace xlsx {

/// Why `value` does not fit `type`, for a sender who knows no SQL: `'n/a' is not an amount`.
std::string complain_of(const Value& value, const Type& type, const Mismatch& mismatch);

}  // namespace xlsx
