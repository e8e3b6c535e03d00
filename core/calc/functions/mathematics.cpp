#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/calc/arithmetic.h"
#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/gathering.h"

namespace xlsx::calc {
namespace mathematics {
namespace {

using std::numbers::pi;

double nearest(double number) { return std::round(snap_to_half(number)); }
double down(double number) { return std::floor(snap_to_half(number)); }
double up(double number) { return std::ceil(snap_to_half(number)); }
double toward_zero(double number) { return std::trunc(snap_to_half(number)); }
double away_from_zero(double number) { return number < 0 ? down(number) : up(number); }

template <double (*kToWhole)(double)>
double to_places(double number, Whole places) {
  const double scale = std::pow(10.0, static_cast<double>(std::min<Whole>(std::abs(places), 308)));
  const double scaled = places < 0 ? number / scale : number * scale;
  if (std::abs(scaled) >= 1e15) return number;
  return places < 0 ? kToWhole(scaled) * scale : kToWhole(scaled) / scale;
}

template <double (*kToWhole)(double)>
double to_multiple(double number, double step) {
  return step == 0 ? 0 : kToWhole(number / step) * step;
}

double ceiling(double number, double step) {
  require(number <= 0 || step >= 0);
  return to_multiple<up>(number, step);
}

double floor(double number, double step) {
  require(number == 0 || step != 0, ErrorCode::kDivision);
  require(number <= 0 || step >= 0);
  return to_multiple<down>(number, step);
}

/// The step's sign plays no part. With a mode, a negative number is rounded the other way.
template <double (*kToWhole)(double)>
double to_multiple_by_mode(double number, std::optional<double> step, Optional<double, 0> mode) {
  const double size = std::abs(step.value_or(1));
  return to_multiple<kToWhole>(number, number < 0 && mode != 0 ? -size : size);
}

template <double (*kToWhole)(double)>
double to_multiple_precisely(double number, std::optional<double> step) {
  return to_multiple_by_mode<kToWhole>(number, step, {{0}});
}

/// It alone goes by the binary quotient, so that MROUND(6.05, 0.1) is 6.
double mround(Lone<double> number, Lone<double> step) {
  if (number == 0 || step == 0) return 0;
  require((number < 0) == (step < 0));
  return std::round(number / step) * step;
}

double odd(double number) {
  const double magnitude = 2 * up((std::abs(number) + 1) / 2) - 1;
  return number < 0 ? -magnitude : magnitude;
}

double mod(double number, double divisor) {
  constexpr double kLargestQuotient = 1'125'900'000'000;
  require(std::abs(divide(number, divisor)) < kLargestQuotient);
  const double rest = std::fmod(number, divisor);
  return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

double logarithm(double number, Optional<double, 10> base) {
  require(number > 0 && base > 0);
  return base == 10 ? std::log10(number) : divide(std::log(number), std::log(base));
}

/// The sine of an angle plus some right angles. Excel takes whole turns away with a pi of 64 bits, which
/// shows beside the zeros and the poles.
double turned_sine(double angle, int right_angles) {
  constexpr double kRestOfHalfPi = 565 * 0x1p-63;
  require(std::abs(angle) < 0x1p27);
  const double quarters = std::round(angle / (pi / 2));
  const double rest = std::fma(-quarters, pi / 2, angle) - quarters * kRestOfHalfPi;
  const auto quadrant = static_cast<unsigned>(static_cast<int>(quarters) + right_angles);
  const double value = quadrant % 2 == 0 ? std::sin(rest) : std::cos(rest);
  return quadrant % 4 < 2 ? value : -value;
}

double sine(double angle) { return turned_sine(angle, 0); }
double cosine(double angle) { return turned_sine(angle, 1); }

double angle_of(double x, double y) {
  require(x != 0 || y != 0, ErrorCode::kDivision);
  return std::atan2(y, x);
}

/// `first` times each number that lies a multiple of `step` below it, for `count` factors in all.
double falling_product(double first, double count, double step) {
  double product = 1;
  for (int i = 0; i < count && std::isfinite(product); ++i) product *= first - i * step;
  return product;
}

double factorial(double number) {
  require(number >= 0);
  return falling_product(std::trunc(number), std::trunc(number), 1);
}

double double_factorial(Lone<double> number) {
  require(number >= -1);
  return falling_product(std::trunc(number), std::trunc(number) / 2, 2);
}

double permutations(double items, double chosen) {
  require(items >= 0 && chosen >= 0 && std::trunc(chosen) <= items);
  return falling_product(std::trunc(items), std::trunc(chosen), 1);
}

double combinations(double items, double chosen) {
  require(items >= 0 && chosen >= 0 && std::trunc(chosen) <= items);
  items = std::trunc(items);
  chosen = std::min(std::trunc(chosen), items - std::trunc(chosen));
  double ways = 1;
  for (int i = 1; i <= chosen && std::isfinite(ways); ++i) {
    const double factor = items - chosen + i;
    ways = ways < 0x1p53 ? ways * factor / i : ways / i * factor;
  }
  return ways;
}

double combinations_with_repeats(double items, double chosen) {
  require(items >= 0 && chosen >= 0);
  return chosen < 1 ? 1 : combinations(std::trunc(items) + std::trunc(chosen) - 1, chosen);
}

/// The values of GCD and LCM. Text in a range is read as a number. A blank is 0 within a range, and nothing
/// alone.
std::vector<Whole> whole_numbers(Context& context, Operands operands) {
  require(!operands[0].is_omitted, ErrorCode::kNotAvailable);
  std::vector<Whole> numbers;
  for (const Operand& operand : operands) {
    require(operand.ranges.size() <= 1, ErrorCode::kValue);
    const Grid grid = context.grid_of(operand);
    const std::size_t before = numbers.size();
    grid.for_each_filled([&](const Scalar& value, std::size_t /*row*/, std::size_t /*column*/) {
      require(!value.is_boolean(), ErrorCode::kValue);
      const double number = context.number(value);
      numbers.push_back(number >= 0 && number <= 0x1p53 ? static_cast<Whole>(number) : -1);
    });
    if (grid.size() > 1 && numbers.size() - before < grid.size()) numbers.push_back(0);
  }
  require(!numbers.empty(), ErrorCode::kValue);
  require(std::ranges::min(numbers) >= 0);
  return numbers;
}

Whole gcd(Context& context, Operands operands) {
  Whole divisor = 0;
  for (const Whole number : whole_numbers(context, operands)) divisor = std::gcd(divisor, number);
  return divisor;
}

Whole lcm(Context& context, Operands operands) {
  const std::vector<Whole> numbers = whole_numbers(context, operands);
  if (std::ranges::min(numbers) == 0) return 0;
  Whole multiple = 1;
  for (const Whole number : numbers) {
    const Whole factor = number / std::gcd(multiple, number);
    require(static_cast<double>(multiple) * static_cast<double>(factor) < 0x1p53);
    multiple *= factor;
  }
  return multiple;
}

double product(Context& context, Operands values) {
  std::optional<double> result;
  for_each_number(context, values, [&](double number) { result = result.value_or(1) * number; });
  return result.value_or(0);
}

double sum_of_squares(Context& context, Operands values) {
  double sum = 0;
  for_each_number(context, values, [&](double number) { sum += number * number; });
  return sum;
}

constexpr std::array kFunctions{
    function<to_places<nearest>>("ROUND"),
    function<to_places<away_from_zero>>("ROUNDUP"),
    function<to_places<toward_zero>>("ROUNDDOWN"),
    function<[](double x, Optional<Whole, 0> places) { return to_places<toward_zero>(x, places); }>("TRUNC"),
    function<down>("INT"),
    function<[](double x) { return to_multiple<away_from_zero>(x, 2); }>("EVEN"),
    function<odd>("ODD"),
    function<mround>("MROUND"),
    function<ceiling>("CEILING"),
    function<floor>("FLOOR"),
    function<to_multiple_by_mode<up>>("CEILING.MATH"),
    function<to_multiple_by_mode<down>>("FLOOR.MATH"),
    function<to_multiple_precisely<up>>("CEILING.PRECISE"),
    function<to_multiple_precisely<up>>("ISO.CEILING"),
    function<to_multiple_precisely<down>>("FLOOR.PRECISE"),

    function<[](double x) { return std::abs(x); }>("ABS"),
    function<[](double x) { return x == 0 ? 0 : std::copysign(1.0, x); }>("SIGN"),
    function<mod>("MOD"),
    function<[](Lone<double> x, Lone<double> y) { return std::trunc(divide(x, y)); }>("QUOTIENT"),
    function<power>("POWER"),
    function<[](double x) { return std::sqrt(x); }>("SQRT"),
    function<[](Lone<double> x) { return std::sqrt(x * pi); }>("SQRTPI"),
    function<[](double x) { return std::exp(x); }>("EXP"),
    function<[](double x) { return std::log(x); }>("LN"),
    function<[](double x) { return std::log10(x); }>("LOG10"),
    function<logarithm>("LOG"),
    function<product>("PRODUCT"),
    function<sum_of_squares>("SUMSQ"),

    function<[] { return pi; }>("PI"),
    function<[](double x) { return x * (pi / 180); }>("RADIANS"),
    function<[](double x) { return x * (180 / pi); }>("DEGREES"),
    function<sine>("SIN"),
    function<cosine>("COS"),
    function<[](double x) { return sine(x) / cosine(x); }>("TAN"),
    function<[](double x) { return divide(cosine(x), sine(x)); }>("COT"),
    function<[](double x) { return 1 / cosine(x); }>("SEC"),
    function<[](double x) { return divide(1, sine(x)); }>("CSC"),
    function<[](double x) { return std::asin(x); }>("ASIN"),
    function<[](double x) { return std::acos(x); }>("ACOS"),
    function<[](double x) { return std::atan(x); }>("ATAN"),
    function<[](double x) { return std::atan2(1, x); }>("ACOT"),
    function<angle_of>("ATAN2"),
    function<[](double x) { return std::sinh(x); }>("SINH"),
    function<[](double x) { return std::cosh(x); }>("COSH"),
    function<[](double x) { return std::tanh(x); }>("TANH"),
    function<[](double x) { return divide(1, std::tanh(x)); }>("COTH"),
    function<[](double x) { return 1 / std::cosh(x); }>("SECH"),
    function<[](double x) { return divide(1, std::sinh(x)); }>("CSCH"),
    function<[](double x) { return std::asinh(x); }>("ASINH"),
    function<[](double x) { return std::acosh(x); }>("ACOSH"),
    function<[](double x) { return std::atanh(x); }>("ATANH"),
    function<[](double x) { return std::atanh(1 / x); }>("ACOTH"),

    function<factorial>("FACT"),
    function<double_factorial>("FACTDOUBLE"),
    function<permutations>("PERMUT"),
    function<combinations>("COMBIN"),
    function<combinations_with_repeats>("COMBINA"),
    function<gcd>("GCD"),
    function<lcm>("LCM"),
};

}  // namespace
}  // namespace mathematics

std::span<const Function> mathematical_functions() { return mathematics::kFunctions; }

}  // namespace xlsx::calc
