#include "core/calc/arithmetic.h"

#include <cmath>

namespace xlsx::calc {

Scalar power(double base, double exponent) {
  if (base == 0 && exponent <= 0) return exponent == 0 ? ErrorCode::kNumber : ErrorCode::kDivision;
  if (base < 0 && exponent != std::trunc(exponent)) {
    // Excel takes odd roots of a negative number.
    const double root = 1 / exponent;
    if (std::abs(std::fmod(root, 2)) == 1) return -std::pow(-base, exponent);
  }
  return std::pow(base, exponent);
}

}  // namespace xlsx::calc
