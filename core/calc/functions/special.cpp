#include "core/calc/functions/special.h"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <numbers>
#include <stdexcept>

#include "core/calc/values.h"

namespace xlsx::calc::special {
namespace {

namespace math = boost::math;

/// `long double` differs from one platform to the next.
using InDoubles = math::policies::policy<math::policies::promote_double<false>>;
using Student = math::students_t_distribution<double, InDoubles>;

template <typename Calculate>
double found(Calculate calculate) {
  constexpr const char* kReason = "calls a distribution with arguments too extreme to calculate";
  try {
    return calculate();
  } catch (const std::runtime_error&) {
    throw Declined{kReason};
  } catch (const std::domain_error&) {
    throw Declined{kReason};
  }
}

}  // namespace

double normal_quantile(double probability) {
  return found([&] { return -std::numbers::sqrt2 * math::erfc_inv(2 * probability, InDoubles()); });
}
double student_below(double t, double freedom) {
  return found([&] { return cdf(Student(freedom), t); });
}
double student_density(double t, double freedom) {
  return found([&] { return pdf(Student(freedom), t); });
}
double student_quantile(double probability, double freedom) {
  return found([&] { return quantile(Student(freedom), probability); });
}
double beta_below(double a, double b, double x) {
  return found([&] { return math::ibeta(a, b, x, InDoubles()); });
}
double beta_above(double a, double b, double x) {
  return found([&] { return math::ibetac(a, b, x, InDoubles()); });
}
double beta_density(double a, double b, double x) {
  return found([&] { return math::ibeta_derivative(a, b, x, InDoubles()); });
}
double gamma_above(double a, double x) {
  return found([&] { return math::gamma_q(a, x, InDoubles()); });
}
double gamma_density(double a, double x) {
  return found([&] { return math::gamma_p_derivative(a, x, InDoubles()); });
}

}  // namespace xlsx::calc::special
