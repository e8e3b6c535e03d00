#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>

#include "core/container/package.h"

namespace xlsx::ods {

using FrozenRows = std::unordered_map<std::string, std::uint32_t>;

/// How many rows stay in view, by the name of the sheet. No value depends on it, so damage is no error.
FrozenRows read_frozen_rows(Package& package, Reservation& memory);

}  // namespace xlsx::ods
