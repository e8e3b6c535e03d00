#pragma once

#include "core/calc/values.h"

namespace xlsx::calc {

/// `^` and POWER.
Scalar power(double base, double exponent);

}  // namespace xlsx::calc
