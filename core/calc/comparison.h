#pragma once

#include <string_view>

#include "core/calc/values.h"

namespace xlsx::calc {

/// The double nearest to a number's 15 significant digits, which are all that Excel looks at.
double as_shown(double number);

// Each is negative if `a` comes first, zero if they are equal, and else positive.
int compare_numbers(double a, double b);
/// Without regard to case, in the order of a dictionary. It is Declined for characters whose order is not
/// known.
int compare_texts(std::string_view a, std::string_view b);
/// As Excel's operators compare. A blank is 0, empty text or FALSE, whichever the other value asks for.
int compare(const Scalar& a, const Scalar& b);

/// Whether compare_texts() or compare() gives 0. They are quicker, and never Declined.
bool are_equal_texts(std::string_view a, std::string_view b);
inline bool are_equal(const Scalar& a, const Scalar& b) {
  return a.is_text() && b.is_text() ? are_equal_texts(a.text(), b.text()) : compare(a, b) == 0;
}

/// A sum that is 0 if its terms cancel but for their last bits, as the last addition of a formula is in
/// Excel.
double add_and_snap(double a, double b);

}  // namespace xlsx::calc
