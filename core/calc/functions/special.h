#pragma once

// Special functions. The arguments must lie within their domains. A result that can't be found is Declined.

namespace xlsx::calc::special {

/// Of the standard normal distribution.
double normal_quantile(double probability);
/// The share of Student's distribution that lies below `t`.
double student_below(double t, double freedom);
double student_density(double t, double freedom);
double student_quantile(double probability, double freedom);
/// The regularized incomplete beta function, its complement, and its derivative by `x`.
double beta_below(double a, double b, double x);
double beta_above(double a, double b, double x);
double beta_density(double a, double b, double x);
/// The regularized upper incomplete gamma function, and the derivative of the lower one by `x`.
double gamma_above(double a, double x);
double gamma_density(double a, double x);

}  // namespace xlsx::calc::special
