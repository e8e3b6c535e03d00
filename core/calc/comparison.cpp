#include "core/calc/comparison.h"

#include <algorithm>
#include <cmath>

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/intl/unicode.h"

namespace xlsx::calc {

double as_shown(double number) {
  if (std::abs(number) < 1e15 && number == std::trunc(number)) return number;
  return Decimal::from_double_as_shown(number).to_double().value_or(number);
}

int compare_numbers(double a, double b) {
  if (a != b && std::abs(a - b) <= 2e-14 * std::abs(a)) {
    a = as_shown(a);
    b = as_shown(b);
  }
  return a < b ? -1 : static_cast<int>(a > b);
}

bool are_equal_texts(std::string_view a, std::string_view b) {
  if (equals_ignoring_case(a, b)) return true;
  return !std::ranges::all_of(a, is_ascii) && !std::ranges::all_of(b, is_ascii) &&
         fold_case(a) == fold_case(b);
}

int compare_texts(std::string_view a, std::string_view b) { return fold_case(a).compare(fold_case(b)); }

int compare(const Scalar& a, const Scalar& b) {
  if (a.is_blank() && b.is_text()) return b.size == 0 ? 0 : -1;
  if (b.is_blank() && a.is_text()) return a.size == 0 ? 0 : 1;
  if (a.type != b.type && !a.is_blank() && !b.is_blank()) return a.type < b.type ? -1 : 1;
  return a.is_text() ? compare_texts(a.text(), b.text()) : compare_numbers(a.number, b.number);
}

double add_and_snap(double a, double b) {
  const double sum = a + b;
  const bool is_tiny = sum != 0 && std::abs(sum) < 1e-14 * std::abs(a);
  return is_tiny && std::ilogb(a) - std::ilogb(sum) >= 50 ? 0 : sum;
}

}  // namespace xlsx::calc
