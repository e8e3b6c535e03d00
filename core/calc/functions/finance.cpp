#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/calc/arithmetic.h"
#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/gathering.h"

namespace xlsx::calc {
namespace finance {
namespace {

using OrZero = Optional<double, 0>;

/// What 1 earns over so many periods.
double gain(double rate, double periods) { return std::expm1(periods * std::log1p(rate)); }

/// A payment that is due at the start of its period earns for one period more.
double timing(double rate, double is_due) { return is_due != 0 ? 1 + rate : 1; }

double growth_over(double rate, double periods) {
  return Context::unless_error(power(1 + rate, periods)).number;
}

double fv(double rate, double periods, double payment, OrZero present, OrZero is_due) {
  if (rate == 0) return -(present + payment * periods);
  const double growth = growth_over(rate, periods);
  return -(present * growth + payment * timing(rate, is_due) * (growth - 1) / rate);
}

double pv(double rate, double periods, double payment, OrZero future, OrZero is_due) {
  if (rate == 0) return -(future + payment * periods);
  const double growth = growth_over(rate, periods);
  return -divide(future + payment * timing(rate, is_due) * (growth - 1) / rate, growth);
}

double pmt(double rate, double periods, double present, OrZero future, OrZero is_due) {
  require(rate > -1 && periods != 0);
  if (rate == 0) return -(present + future) / periods;
  return (present / gain(rate, -periods) - future / gain(rate, periods)) * rate / timing(rate, is_due);
}

double nper(double rate, double payment, double present, OrZero future, OrZero is_due) {
  if (rate == 0) return -divide(present + future, payment);
  require(rate > -1);
  const double perpetuity = payment * timing(rate, is_due) / rate;
  return std::log((perpetuity - future) / (perpetuity + present)) / std::log1p(rate);
}

/// The share of a loan that payments at the ends of the periods from `first` to `last` repay.
double share_repaid(double rate, double periods, double first, double last) {
  if (rate == 0) return (last - first + 1) / periods;
  return std::pow(1 + rate, last - periods) * gain(rate, first - 1 - last) / gain(rate, -periods);
}

double ipmt(double rate, double period, double periods, double present, OrZero future, OrZero is_due) {
  require(rate > -1 && period >= 1 && period < periods + 1);
  if (is_due != 0 && period == 1) return 0;
  const double owed = present * share_repaid(rate, periods, period, periods) -
                      future * share_repaid(rate, periods, 1, period - 1);
  return -owed * rate / timing(rate, is_due);
}

double ppmt(double rate, double period, double periods, double present, OrZero future, OrZero is_due) {
  require(rate > -1 && period >= 1 && period < periods + 1);
  if (is_due != 0 && period == 1) return pmt(rate, periods, present, future, is_due);
  return -(present + future) * share_repaid(rate, periods, period, period) / timing(rate, is_due);
}

template <bool kIsInterest>
double cumulative(Lone<double> rate, Lone<double> periods, Lone<double> present, Lone<double> start,
                  Lone<double> end, Lone<double> is_due) {
  require(rate > 0 && present > 0 && start >= 1 && start <= end && end <= periods &&
          (is_due == 0 || is_due == 1));
  const double first = std::ceil(start);
  const double last = std::trunc(end);
  const double payment = pmt(rate, periods, present, {{0}}, {{is_due}});
  const bool starts_at_once = is_due != 0 && first == 1;
  const double principal =
      (starts_at_once ? payment : 0) -
      present * share_repaid(rate, periods, starts_at_once ? 2 : first, last) / timing(rate, is_due);
  return kIsInterest ? payment * (last - first + 1) - principal : principal;
}

/// Newton's method for a rate above -1. Nothing if it strays.
template <typename Balance>
std::optional<double> root_near(double rate, Balance balance) {
  constexpr int kMostSteps = 128;
  for (int i = 0; i < kMostSteps && rate > -1; ++i) {
    const double value = balance(rate);
    if (value == 0) return rate;
    const double nudge = 1e-7 * (1 + rate);
    const double step = value * 2 * nudge / (balance(rate + nudge) - balance(rate - nudge));
    rate -= step;
    if (std::abs(step) < 1e-11 * (1 + rate)) return rate;
  }
  return std::nullopt;
}

double rate_of_annuity(double periods, double payment, double present, OrZero future, OrZero is_due,
                       std::optional<double> guess) {
  require(guess.value_or(0) > -1, ErrorCode::kValue);
  require(periods > 0 && std::min({payment, present, future.value}) < 0 &&
          std::max({payment, present, future.value}) > 0);
  const std::optional<double> root = root_near(guess.value_or(0.1), [&](double rate) {
    const double earned = gain(rate, periods);
    return present * (1 + earned) + payment * timing(rate, is_due) * (rate == 0 ? periods : earned / rate) +
           future;
  });
  if (!root) throw Fault{ErrorCode::kNumber};
  return *root;
}

struct CashFlows {
  std::vector<double> amounts;
  /// In periods from the start.
  std::vector<double> times;

  static CashFlows periodic(std::vector<double> amounts) {
    std::vector<double> times(amounts.size());
    std::iota(times.begin(), times.end(), 0.0);
    return {std::move(amounts), std::move(times)};
  }
  [[nodiscard]] bool has_both_signs() const {
    return !amounts.empty() && std::ranges::min(amounts) < 0 && std::ranges::max(amounts) > 0;
  }
  [[nodiscard]] double value_at(double rate) const {
    double sum = 0;
    for (std::size_t i = 0; i < amounts.size(); ++i) sum += amounts[i] / std::pow(1 + rate, times[i]);
    return sum;
  }
};

/// The rate that Newton's method finds from the guess, or else the only one that there is.
double internal_rate(Context& context, const CashFlows& flows, double guess) {
  require(flows.has_both_signs());
  const auto balance = [&](double rate) {
    context.resources().check_interrupt();
    return flows.value_at(rate);
  };
  if (const std::optional<double> root = root_near(guess, balance)) {
    const double nudge = 1e-5 * (1 + *root);
    if (balance(*root - nudge) * balance(*root + nudge) > 0)
      throw Declined{"asks for a rate of return at which the value only touches zero"};
    return *root;
  }
  std::optional<double> root;
  for (int i = -300; i < 300; ++i) {
    double low = std::expm1(i / 20.0);
    double high = std::expm1((i + 1) / 20.0);
    const double at_low = balance(low);
    if (at_low != 0 && !(at_low * balance(high) < 0)) continue;
    if (root) throw Declined{"asks for a rate of return where there are several, and none near the guess"};
    for (int halving = 0; halving < 60; ++halving) {
      const double middle = (low + high) / 2;
      (balance(middle) * at_low > 0 ? low : high) = middle;
    }
    root = low;
  }
  if (!root) throw Fault{ErrorCode::kNumber};
  return *root;
}

double npv(Context& context, double rate, Operands values) {
  const CashFlows flows = CashFlows::periodic(numbers_of(context, values));
  return divide(flows.value_at(rate), 1 + rate);
}

double irr(Context& context, const Matrix& values, std::optional<double> guess) {
  require(guess.value_or(0) > -1, ErrorCode::kValue);
  return internal_rate(context, CashFlows::periodic(numbers_of(context, values)), guess.value_or(0.1));
}

double mirr(Context& context, const Matrix& values, double finance_rate, double reinvestment_rate) {
  CashFlows costs = CashFlows::periodic(numbers_of(context, values));
  require(std::ranges::any_of(costs.amounts, [](double amount) { return amount < 0; }), ErrorCode::kDivision);
  if (finance_rate <= -1 || reinvestment_rate <= -1)
    throw Declined{"calls MIRR with a rate of -100% or less"};
  require(costs.has_both_signs(), ErrorCode::kDivision);
  CashFlows returns = costs;
  for (double& amount : costs.amounts) amount = std::min(amount, 0.0);
  for (double& amount : returns.amounts) amount = std::max(amount, 0.0);
  const double multiple = -returns.value_at(reinvestment_rate) / costs.value_at(finance_rate);
  return std::pow(multiple, 1 / costs.times.back()) * (1 + reinvestment_rate) - 1;
}

/// XNPV takes only numbers. XIRR takes blanks too, and has another error for the rest.
CashFlows dated_flows(Context& context, const Grid& values, const Grid& dates, bool takes_blanks) {
  constexpr double kLastDate = 2'958'465;
  require(values.size() == dates.size() && std::min(values.rows(), values.columns()) == 1);
  const auto number = [&](const Scalar& value) {
    require(takes_blanks || value.is_number() || value.is_error());
    require(!value.is_boolean(), ErrorCode::kValue);
    return context.number(value);
  };
  CashFlows flows;
  for (std::size_t i = 0; i < values.size(); ++i) flows.amounts.push_back(number(values.at(i)));
  const double start = std::floor(number(dates.at(0)));
  for (std::size_t i = 0; i < dates.size(); ++i) {
    const double date = std::floor(number(dates.at(i)));
    const bool is_unused_row = dates.at(i).is_blank() && flows.amounts[i] == 0;
    require(is_unused_row || (start >= 0 && date >= start && date <= kLastDate));
    flows.times.push_back(is_unused_row ? 0 : (date - start) / 365);
  }
  return flows;
}

double xnpv(Context& context, Lone<double> rate, const Matrix& values, const Matrix& dates) {
  const CashFlows flows = dated_flows(context, values, dates, false);
  require(rate > 0);
  return flows.value_at(rate);
}

double xirr(Context& context, const Matrix& values, const Matrix& dates, std::optional<Lone<double>> guess) {
  const CashFlows flows = dated_flows(context, values, dates, true);
  require(flows.amounts.size() > 1, ErrorCode::kNotAvailable);
  require(flows.has_both_signs() && (!guess || *guess > -1));
  if (flows.amounts[0] == 0)
    throw Declined{"calls XIRR with a first amount of 0, for which Excel finds no true rate"};
  return internal_rate(context, flows, guess ? guess->value : 0.1);
}

double effect(Lone<double> rate, Lone<double> periods) {
  require(rate > 0 && periods >= 1);
  return std::pow(1 + rate / std::trunc(periods), std::trunc(periods)) - 1;
}

double nominal(Lone<double> rate, Lone<double> periods) {
  require(rate > 0 && periods >= 1);
  return (std::pow(1 + rate, 1 / std::trunc(periods)) - 1) * std::trunc(periods);
}

double rri(double periods, double present, double future) {
  require(periods > 0);
  return present == future ? 0 : std::pow(future / present, 1 / periods) - 1;
}

double pduration(double rate, double present, double future) {
  require(rate > 0 && present > 0 && future > 0);
  return std::log(future / present) / std::log1p(rate);
}

double ispmt(double rate, double period, double periods, double present) {
  return present * rate * (divide(period, periods) - 1);
}

double syd(double cost, double salvage, double life, double period) {
  require(salvage >= 0 && period > 0 && period <= life);
  return (cost - salvage) * (life - period + 1) * 2 / (life * (life + 1));
}

double db(double cost, double salvage, double life, double period, std::optional<double> first_months) {
  const double first_year = std::trunc(first_months.value_or(12)) / 12;
  require(cost >= 0 && salvage >= 0 && life > 0 && first_year > 0 && first_year <= 1);
  require(period > 0 && period <= life + (first_year < 1 ? 1 : 0));
  if (cost == 0) return 0;
  const double rate = std::round(1000 * (1 - std::pow(salvage / cost, 1 / life))) / 1000;
  if (period < 2) return cost * rate * first_year;
  const double left = cost * (1 - rate * first_year) * std::pow(1 - rate, std::trunc(period) - 2);
  return left * rate * (std::trunc(period) > life ? 1 - first_year : 1);
}

double ddb(double cost, double salvage, double life, double period, Optional<double, 2> factor) {
  require(cost >= 0 && salvage >= 0 && period > 0 && period <= life && factor > 0);
  const double rate = std::min(factor / life, 1.0);
  const double left = cost * std::pow(1 - rate, std::max(period - 1, 0.0));
  return std::max(0.0, std::min(left * rate, left - salvage));
}

constexpr std::array kFunctions{
    function<fv>("FV"),
    function<pv>("PV"),
    function<pmt>("PMT"),
    function<nper>("NPER"),
    function<rate_of_annuity>("RATE"),
    function<ipmt>("IPMT"),
    function<ppmt>("PPMT"),
    function<cumulative<true>>("CUMIPMT"),
    function<cumulative<false>>("CUMPRINC"),
    function<ispmt>("ISPMT"),
    function<npv>("NPV"),
    function<irr>("IRR"),
    function<mirr>("MIRR"),
    function<xnpv>("XNPV"),
    function<xirr>("XIRR"),
    function<effect>("EFFECT"),
    function<nominal>("NOMINAL"),
    function<rri>("RRI"),
    function<pduration>("PDURATION"),
    function<[](double cost, double salvage, double life) { return divide(cost - salvage, life); }>("SLN"),
    function<syd>("SYD"),
    function<db>("DB"),
    function<ddb>("DDB"),
};

}  // namespace
}  // namespace finance

std::span<const Function> financial_functions() { return finance::kFunctions; }

}  // namespace xlsx::calc
