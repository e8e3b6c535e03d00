#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/gathering.h"

namespace xlsx::calc {
namespace regression {
namespace {

using Column = std::vector<double>;

double dot(const Column& a, const Column& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Takes from `column` its part along `direction`, and returns how many times the direction that was.
double remove_part(Column& column, const Column& direction, double squared_length) {
  const double times = dot(column, direction) / squared_length;
  for (std::size_t i = 0; i < column.size(); ++i) column[i] -= times * direction[i];
  return times;
}

Column only_numbers(const Grid& grid) {
  Column numbers;
  for (std::size_t i = 0; i < grid.size(); ++i) {
    require(grid.at(i).is_number(), ErrorCode::kValue);
    numbers.push_back(grid.at(i).number);
  }
  return numbers;
}

/// How the variables lie in a grid of x.
enum class Layout : std::uint8_t { kOneVariable, kInColumns, kInRows };

Layout layout_of(const Grid& ys, const std::optional<Matrix>& xs) {
  if (!xs || (xs->rows() == ys.rows() && xs->columns() == ys.columns())) return Layout::kOneVariable;
  if (ys.columns() == 1 && xs->rows() == ys.rows()) return Layout::kInColumns;
  require(ys.rows() == 1 && xs->columns() == ys.columns(), ErrorCode::kReference);
  return Layout::kInRows;
}

/// With no grid, one variable counts from 1.
std::vector<Column> variables_of(const std::optional<Matrix>& xs, Layout layout, std::size_t count) {
  if (!xs) {
    Column counting(count);
    std::iota(counting.begin(), counting.end(), 1.0);
    return {counting};
  }
  if (layout == Layout::kOneVariable) return {only_numbers(*xs)};
  std::vector<Column> variables;
  for (std::size_t i = 0; i < (layout == Layout::kInRows ? xs->rows() : xs->columns()); ++i)
    variables.push_back(only_numbers(layout == Layout::kInRows ? xs->row(i) : xs->column(i)));
  return variables;
}

/// Least squares by the modified method of Gram and Schmidt. A variable that does not vary has the slope 0.
class Fit {
 public:
  Fit(Context& context, Column ys, std::vector<Column> xs, bool has_constant)
      : has_constant_(has_constant),
        count_(static_cast<double>(ys.size())),
        mean_(center(ys)),
        total_(dot(ys, ys)),
        slopes_(xs.size()) {
    for (std::size_t j = 0; j < xs.size(); ++j) {
      context.resources().check_interrupt();
      means_.push_back(center(xs[j]));
      const double before = dot(xs[j], xs[j]);
      Column& blend = blends_.emplace_back(xs.size());
      blend[j] = 1;
      for (std::size_t i = 0; i < j; ++i) {
        const double times = squares_[i] == 0 ? 0 : remove_part(xs[j], xs[i], squares_[i]);
        for (std::size_t k = 0; k <= i; ++k) blend[k] -= times * blends_[i][k];
      }
      squares_.push_back(dot(xs[j], xs[j]));
      if (before == 0) continue;
      if (squares_[j] <= 1e-14 * before)
        throw Declined{"fits a line to variables that depend on each other, of which Excel drops one"};
      const double times = remove_part(ys, xs[j], squares_[j]);
      for (std::size_t k = 0; k <= j; ++k) slopes_[k] += times * blend[k];
      explained_ += times * times * squares_[j];
      ++used_;
    }
    residual_ = dot(ys, ys);
  }

  [[nodiscard]] const Column& slopes() const { return slopes_; }
  [[nodiscard]] double constant() const { return mean_ - dot(slopes_, means_); }

  /// The four lower rows of LINEST.
  void write_statistics(const Array& table) const {
    const double freedom = count_ - used_ - (has_constant_ ? 1 : 0);
    if (freedom > 0 && residual_ <= 1e-20 * total_)
      throw Declined{"asks for the statistics of a perfect fit, which are rounding error"};
    const double variance = freedom > 0 ? residual_ / freedom : 0;
    const std::size_t size = slopes_.size();
    for (std::size_t j = 0; j < size; ++j) {
      Column unit(size);
      unit[j] = 1;
      table.at(1, size - 1 - j) = std::sqrt(variance * leverage(unit));
    }
    if (has_constant_) table.at(1, size) = std::sqrt(variance * (1 / count_ + leverage(means_)));
    table.at(2, 0) = freedom > 0 ? explained_ / total_ : 1;
    table.at(2, 1) = std::sqrt(variance);
    table.at(3, 0) =
        variance * used_ > 0 ? Scalar(explained_ / used_ / variance) : Scalar(ErrorCode::kNumber);
    table.at(3, 1) = freedom;
    table.at(4, 0) = explained_;
    table.at(4, 1) = variance * freedom;
  }

 private:
  double center(Column& column) const {
    if (!has_constant_) return 0;
    const double mean =
        std::ranges::min(column) == std::ranges::max(column) ? column[0] : Moments(column).mean;
    for (double& number : column) number -= mean;
    return mean;
  }

  /// The variance of a weighted sum of the slopes, in units of that of the residuals.
  [[nodiscard]] double leverage(const Column& weights) const {
    double sum = 0;
    for (std::size_t j = 0; j < blends_.size(); ++j)
      sum += squares_[j] == 0 ? 0 : std::pow(dot(weights, blends_[j]), 2) / squares_[j];
    return sum;
  }

  bool has_constant_;
  double count_;
  double mean_;
  double total_;
  Column slopes_;
  Column means_;
  /// Each direction at right angles, as a blend of the variables, and its squared length.
  std::vector<Column> blends_;
  Column squares_;
  double used_ = 0;
  double explained_ = 0;
  double residual_ = 0;
};

template <bool kIsExponential>
Fit fit_of(Context& context, const Grid& ys, const std::optional<Matrix>& xs, bool has_constant) {
  constexpr std::size_t kMostVariables = 1024;
  const Layout layout = layout_of(ys, xs);
  Column values = only_numbers(ys);
  std::vector<Column> variables = variables_of(xs, layout, values.size());
  if (variables.size() > kMostVariables) throw Declined{"fits a line to more than 1,024 variables"};
  if constexpr (kIsExponential) {
    require(std::ranges::min(values) > 0);
    for (double& value : values) value = std::log(value);
  }
  return {context, std::move(values), std::move(variables), has_constant};
}

Operand line(Context& context, const Matrix& ys, const std::optional<Matrix>& xs,
             std::optional<bool> has_constant, Optional<bool, false> has_statistics) {
  const Fit fit = fit_of<false>(context, ys, xs, has_constant.value_or(true));
  const Array& table = context.new_array(has_statistics ? 5 : 1, fit.slopes().size() + 1);
  std::fill_n(table.values, std::size_t{table.rows} * table.columns, ErrorCode::kNotAvailable);
  *std::ranges::reverse_copy(fit.slopes(), table.values).out = fit.constant();
  if (has_statistics) fit.write_statistics(table);
  return table;
}

template <bool kIsExponential>
Operand predict(Context& context, const Matrix& ys, const std::optional<Matrix>& xs,
                const std::optional<Matrix>& new_xs, std::optional<bool> has_constant) {
  const Fit fit = fit_of<kIsExponential>(context, ys, xs, has_constant.value_or(true));
  const Layout layout = layout_of(ys, xs);
  const std::optional<Matrix>& given = new_xs ? new_xs : xs;
  const std::vector<Column> variables = variables_of(given, layout, ys.size());
  require(variables.size() == fit.slopes().size(), ErrorCode::kReference);
  const Grid& shape = given ? *given : ys;
  const Array& results = context.new_array(layout == Layout::kInRows ? 1 : shape.rows(),
                                           layout == Layout::kInColumns ? 1 : shape.columns());
  for (std::size_t i = 0; i < variables[0].size(); ++i) {
    double sum = fit.constant();
    for (std::size_t j = 0; j < variables.size(); ++j) sum += fit.slopes()[j] * variables[j][i];
    results.values[i] = kIsExponential ? std::exp(sum) : sum;
  }
  return results;
}

constexpr std::array kFunctions{
    function<line>("LINEST"),
    function<predict<false>>("TREND"),
    function<predict<true>>("GROWTH"),
};

}  // namespace
}  // namespace regression

std::span<const Function> regression_functions() { return regression::kFunctions; }

}  // namespace xlsx::calc
