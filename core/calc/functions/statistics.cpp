#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/gathering.h"

// Means, spreads, and the line through pairs of numbers.

namespace xlsx::calc {
namespace statistics {
namespace {

using Numbers = std::vector<double>;
using Gather = Numbers (*)(Context&, std::span<const Operand>);

/// For the functions that end in A: in a range, text is 0 and a boolean is 0 or 1. In an array, they are
/// passed over, but for text where `kCountsAllText`.
template <bool kCountsAllText = false>
Numbers values_of(Context& context, std::span<const Operand> operands) {
  Numbers numbers;
  for (const Operand& operand : operands) {
    for_each_value(context, {&operand, 1}, [&](const Scalar& value, bool is_direct) {
      if (operand.array != nullptr && (value.is_boolean() || (value.is_text() && !kCountsAllText))) return;
      numbers.push_back(value.is_text() && !is_direct ? 0 : context.number(value));
    });
  }
  return numbers;
}

double average_of_values(Context& context, Operands values) {
  return Moments(values_of<true>(context, values)).mean;
}

template <typename Order>
double extreme_of_values(Context& context, Operands values) {
  const Numbers numbers = values_of(context, values);
  return numbers.empty() ? 0 : std::ranges::min(numbers, Order());
}

enum class Of : std::uint8_t { kPopulation, kSample };

template <Of kOf>
double per_degree_of_freedom(double sum, double count) {
  return divide(sum, kOf == Of::kSample ? count - 1 : count);
}

template <Of kOf, Gather kGather = numbers_of>
double variance(Context& context, Operands values) {
  const Moments moments(kGather(context, values));
  return per_degree_of_freedom<kOf>(moments.squares, moments.count);
}

template <Of kOf, Gather kGather = numbers_of>
double deviation(Context& context, Operands values) {
  return std::sqrt(variance<kOf, kGather>(context, values));
}

Numbers some_numbers(Context& context, Operands values) {
  Numbers numbers = numbers_of(context, values);
  require(!numbers.empty());
  return numbers;
}

template <typename Term>
double mean_of(Numbers numbers, Term term) {
  std::ranges::transform(numbers, numbers.begin(), term);
  return Moments(numbers).mean;
}

double squared_deviations(Context& context, Operands values) {
  return Moments(some_numbers(context, values)).squares;
}

double average_deviation(Context& context, Operands values) {
  const Numbers numbers = some_numbers(context, values);
  return mean_of(numbers, [mean = Moments(numbers).mean](double x) { return std::abs(x - mean); });
}

double geometric_mean(Context& context, Operands values) {
  const Numbers numbers = some_numbers(context, values);
  require(std::ranges::min(numbers) > 0);
  return std::exp(mean_of(numbers, [](double x) { return std::log(x); }));
}

double harmonic_mean(Context& context, Operands values) {
  const Numbers numbers = numbers_of(context, values);
  require(!numbers.empty(), ErrorCode::kNotAvailable);
  require(std::ranges::min(numbers) > 0);
  return 1 / mean_of(numbers, [](double x) { return 1 / x; });
}

/// The sum of a power of the standard scores.
double sum_of_scores(const Numbers& numbers, int exponent) {
  const Moments moments(numbers);
  const double spread = std::sqrt(moments.sample_variance());
  return moments.count *
         mean_of(numbers, [&](double x) { return std::pow(divide(x - moments.mean, spread), exponent); });
}

double skewness(Context& context, Operands values) {
  const Numbers numbers = numbers_of(context, values);
  const auto n = static_cast<double>(numbers.size());
  return divide(n * sum_of_scores(numbers, 3), (n - 1) * (n - 2));
}

double kurtosis(Context& context, Operands values) {
  const Numbers numbers = numbers_of(context, values);
  const auto n = static_cast<double>(numbers.size());
  return divide(n * (n + 1) * sum_of_scores(numbers, 4) - 3 * std::pow(n - 1, 3),
                (n - 1) * (n - 2) * (n - 3));
}

double standardize(double number, double mean, double spread) {
  require(spread > 0);
  return (number - mean) / spread;
}

struct Scatter {
  Moments y;
  Moments x;
  /// The sum of the products of the deviations.
  double products = 0;

  Scatter(const Grid& ys, const Grid& xs) : Scatter(Pairs(ys, xs)) {}
  explicit Scatter(const Pairs& pairs) : y(pairs.first), x(pairs.second) {
    for (std::size_t i = 0; i < pairs.first.size(); ++i)
      products += (pairs.first[i] - y.mean) * (pairs.second[i] - x.mean);
  }
  [[nodiscard]] double slope() const { return divide(products, x.squares); }
};

template <Of kOf>
double covariance(const Matrix& ys, const Matrix& xs) {
  const Scatter scatter(ys, xs);
  return per_degree_of_freedom<kOf>(scatter.products, scatter.x.count);
}

double correlation(const Matrix& ys, const Matrix& xs) {
  const Scatter scatter(ys, xs);
  return divide(scatter.products, std::sqrt(scatter.x.squares) * std::sqrt(scatter.y.squares));
}

double forecast(double x, const Matrix& ys, const Matrix& xs) {
  const Scatter scatter(ys, xs);
  return scatter.y.mean - scatter.slope() * scatter.x.mean + scatter.slope() * x;
}

double standard_error(const Matrix& ys, const Matrix& xs) {
  const Scatter scatter(ys, xs);
  return std::sqrt(
      divide(std::max(0.0, scatter.y.squares - scatter.slope() * scatter.products), scatter.x.count - 2));
}

constexpr std::array kFunctions{
    function<average_of_values>("AVERAGEA"),
    function<extreme_of_values<std::less<>>>("MINA"),
    function<extreme_of_values<std::greater<>>>("MAXA"),
    function<variance<Of::kSample>>("VAR"),
    function<variance<Of::kSample>>("VAR.S"),
    function<variance<Of::kSample, values_of<>>>("VARA"),
    function<variance<Of::kPopulation>>("VARP"),
    function<variance<Of::kPopulation>>("VAR.P"),
    function<variance<Of::kPopulation, values_of<>>>("VARPA"),
    function<deviation<Of::kSample>>("STDEV"),
    function<deviation<Of::kSample>>("STDEV.S"),
    function<deviation<Of::kSample, values_of<>>>("STDEVA"),
    function<deviation<Of::kPopulation>>("STDEVP"),
    function<deviation<Of::kPopulation>>("STDEV.P"),
    function<deviation<Of::kPopulation, values_of<>>>("STDEVPA"),
    function<squared_deviations>("DEVSQ"),
    function<average_deviation>("AVEDEV"),
    function<geometric_mean>("GEOMEAN"),
    function<harmonic_mean>("HARMEAN"),
    function<skewness>("SKEW"),
    function<kurtosis>("KURT"),
    function<standardize>("STANDARDIZE"),

    function<covariance<Of::kPopulation>>("COVAR"),
    function<covariance<Of::kPopulation>>("COVARIANCE.P"),
    function<covariance<Of::kSample>>("COVARIANCE.S"),
    function<correlation>("CORREL"),
    function<correlation>("PEARSON"),
    function<[](const Matrix& ys, const Matrix& xs) { return std::pow(correlation(ys, xs), 2); }>("RSQ"),
    function<[](const Matrix& ys, const Matrix& xs) { return Scatter(ys, xs).slope(); }>("SLOPE"),
    function<[](const Matrix& ys, const Matrix& xs) { return forecast(0, ys, xs); }>("INTERCEPT"),
    function<forecast>("FORECAST"),
    function<forecast>("FORECAST.LINEAR"),
    function<standard_error>("STEYX"),
};

}  // namespace
}  // namespace statistics

std::span<const Function> statistical_functions() { return statistics::kFunctions; }

}  // namespace xlsx::calc
