#pragma once

#include <string>
#include <string_view>

#include "core/base/address.h"

namespace xlsx::syntax {

/// A formula in R1C1 style as it reads in A1 style in `cell`. Only its references change. One that leaves the
/// sheet comes back on its other side, as in Excel, and one that names no cell is `#REF!`. It takes any text.
std::string from_r1c1(std::string_view formula, Address cell);

}  // namespace xlsx::syntax
