#include "core/calc/arithmetic.h"

#include <cmath>

#include "core/calc/comparison.h"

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

double snap_to_half(double number) {
  const double magnitude = std::abs(number);
  const double gap = std::abs(number - std::round(2 * number) / 2);
  return gap != 0 && gap < 1e-14 * magnitude && magnitude < 1e14 ? as_shown(number) : number;
}

}  // namespace xlsx::calc
