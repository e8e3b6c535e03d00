#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/gathering.h"
#include "core/calc/functions/special.h"

namespace xlsx::calc {
namespace distributions {
namespace {

double standard_normal(double z, bool is_cumulative) {
  using std::numbers::sqrt2;
  return is_cumulative ? std::erfc(-z / sqrt2) / 2 : std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / sqrt2;
}

double normal(double x, double mean, double spread, bool is_cumulative) {
  require(spread > 0);
  return standard_normal((x - mean) / spread, is_cumulative) / (is_cumulative ? 1 : spread);
}

double inverse_normal(double probability, double mean, double spread) {
  require(probability > 0 && probability < 1 && spread > 0);
  return mean + spread * special::normal_quantile(probability);
}

double inverse_standard_normal(double probability) { return inverse_normal(probability, 0, 1); }

double whole_freedom(double freedom) {
  require(freedom >= 1 && freedom <= 1e10);
  return std::trunc(freedom);
}

double student(double t, double freedom, bool is_cumulative) {
  require(is_cumulative || freedom < 0 || freedom >= 1, ErrorCode::kDivision);
  return (is_cumulative ? special::student_below : special::student_density)(t, whole_freedom(freedom));
}

double student_right_tail(double t, double freedom) { return student(-t, freedom, true); }

double student_tails(double t, double freedom, Whole tails) {
  require(t >= 0 && (tails == 1 || tails == 2));
  return static_cast<double>(tails) * student_right_tail(t, freedom);
}

double inverse_student(double probability, double freedom) {
  require(probability > 0 && probability < 1);
  return special::student_quantile(probability, whole_freedom(freedom));
}

double inverse_student_tails(double probability, double freedom) {
  if (probability > 1 && probability < 2)
    throw Declined{"asks for two tails of more than 100%, which releases of Excel treat differently"};
  return -inverse_student(probability / 2, freedom);
}

double binomial(double successes, double trials, double chance, bool is_cumulative) {
  const double k = std::floor(successes);
  const double n = std::floor(trials);
  require(k >= 0 && k <= n && n < 0x1p31 - 1 && chance >= 0 && chance <= 1);
  if (is_cumulative) return k == n ? 1 : special::beta_above(k + 1, n - k, chance);
  if (chance == 0 || chance == 1) return k == n * chance ? 1 : 0;
  return special::beta_density(k + 1, n - k + 1, chance) / (n + 1);
}

double poisson(double events, double mean, bool is_cumulative) {
  require(events >= 0 && mean >= 0);
  if (mean == 0) return is_cumulative || events < 1 ? 1 : 0;
  return (is_cumulative ? special::gamma_above : special::gamma_density)(std::floor(events) + 1, mean);
}

template <bool kIsStudent>
double confidence(double alpha, double spread, double size) {
  require(alpha > 0 && alpha < 1 && spread > 0 && size >= 1);
  require(!kIsStudent || size >= 2, ErrorCode::kDivision);
  const double quantile =
      kIsStudent ? inverse_student(alpha / 2, size - 1) : special::normal_quantile(alpha / 2);
  return -quantile * spread / std::sqrt(std::trunc(size));
}

double f_test(Context& context, const Matrix& first, const Matrix& second) {
  const std::vector<double> firsts = numbers_of(context, first);
  const Moments b(numbers_of(context, second));
  const Moments a(firsts);
  require(a.sample_variance() > 0 && b.sample_variance() > 0, ErrorCode::kDivision);
  const auto tail = [](const Moments& of, const Moments& other) {
    return special::beta_below((of.count - 1) / 2, (other.count - 1) / 2,
                               of.squares / (of.squares + other.squares));
  };
  return 2 * std::min(tail(a, b), tail(b, a));
}

/// A difference of means, the square of its standard error, and the degrees of freedom.
struct Difference {
  double size;
  double variance;
  double freedom;
};

Difference paired_difference(const Grid& first, const Grid& second) {
  Pairs pairs(first, second);
  std::ranges::transform(pairs.first, pairs.second, pairs.first.begin(), std::minus());
  const Moments gaps(pairs.first);
  return {gaps.mean, gaps.sample_variance() / gaps.count, gaps.count - 1};
}

Difference pooled_difference(const Moments& a, const Moments& b) {
  const double freedom = a.count + b.count - 2;
  return {a.mean - b.mean, divide(a.squares + b.squares, freedom) * (1 / a.count + 1 / b.count), freedom};
}

Difference welch_difference(const Moments& a, const Moments& b) {
  const double of_a = a.sample_variance() / a.count;
  const double of_b = b.sample_variance() / b.count;
  return {a.mean - b.mean, of_a + of_b,
          divide(std::pow(of_a + of_b, 2), of_a * of_a / (a.count - 1) + of_b * of_b / (b.count - 1))};
}

double t_test(Context& context, const Matrix& first, const Matrix& second, Whole tails, Whole type) {
  require((tails == 1 || tails == 2) && type >= 1 && type <= 3);
  const auto unpaired = [&] {
    const std::vector<double> firsts = numbers_of(context, first);
    const Moments b(numbers_of(context, second));
    return (type == 2 ? pooled_difference : welch_difference)(Moments(firsts), b);
  };
  const Difference gap = type == 1 ? paired_difference(first, second) : unpaired();
  return static_cast<double>(tails) *
         special::student_below(-divide(std::abs(gap.size), std::sqrt(gap.variance)), gap.freedom);
}

constexpr std::array kFunctions{
    function<normal>("NORM.DIST"),
    function<normal>("NORMDIST"),
    function<standard_normal>("NORM.S.DIST"),
    function<[](double z) { return standard_normal(z, true); }>("NORMSDIST"),
    function<inverse_normal>("NORM.INV"),
    function<inverse_normal>("NORMINV"),
    function<inverse_standard_normal>("NORM.S.INV"),
    function<inverse_standard_normal>("NORMSINV"),
    function<student>("T.DIST"),
    function<student_right_tail>("T.DIST.RT"),
    function<[](double t, double freedom) { return student_tails(t, freedom, 2); }>("T.DIST.2T"),
    function<student_tails>("TDIST"),
    function<inverse_student>("T.INV"),
    function<inverse_student_tails>("T.INV.2T"),
    function<inverse_student_tails>("TINV"),
    function<binomial>("BINOM.DIST"),
    function<binomial>("BINOMDIST"),
    function<poisson>("POISSON.DIST"),
    function<poisson>("POISSON"),
    function<confidence<false>>("CONFIDENCE.NORM"),
    function<confidence<false>>("CONFIDENCE"),
    function<confidence<true>>("CONFIDENCE.T"),
    function<f_test>("F.TEST"),
    function<f_test>("FTEST"),
    function<t_test>("T.TEST"),
    function<t_test>("TTEST"),
};

}  // namespace
}  // namespace distributions

std::span<const Function> distribution_functions() { return distributions::kFunctions; }

}  // namespace xlsx::calc
