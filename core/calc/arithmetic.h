#pragma once

#include "core/calc/values.h"

namespace xlsx::calc {

/// `^` and POWER.
Scalar power(double base, double exponent);

/// Excel rounds by a number's 15 digits. This gives the whole or half that they show, or else much the same
/// number.
double snap_to_half(double number);

}  // namespace xlsx::calc
