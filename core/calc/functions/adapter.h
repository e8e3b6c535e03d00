#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/calc/context.h"
#include "core/calc/function.h"

// A spreadsheet function is a plain C++ function, and the types of its parameters say how Excel treats each
// argument. Coercion, errors, implicit intersection and arrays are all dealt with before it is called. It may
// take a `Context&` first. It returns a double (#NUM! if not finite), a bool, a string, a Scalar, a Grid or
// an Operand.
//
//   double pmt(double rate, double periods, double present, Optional<double, 0> future, Optional<bool, false>
//   is_due); constexpr std::array kFinancial{function<pmt>("PMT")};
//
// One value, for which an error is the result: double, bool, std::string_view, Whole, Scalar, Lone<T>.
// One value, which may be an error: Any.
// Many values, ready to be read: Grid, Matrix, Operands, Matrices.
// Many values that it may not need: Cells, LazyMatrix, Operand. It reads them through Context::settled().
// Arguments that may be missing: Optional<T, default>, std::optional<T>, and last, Repeated<T...>.

namespace xlsx::calc {

/// A number with its fraction cut off, and held within 2^53 of zero.
using Whole = std::int64_t;

struct Any : Scalar {};

template <typename T>
struct Wrapped {
  T value;
  operator T() const { return value; }  // NOLINT(google-explicit-constructor)
};

/// As the Analysis ToolPak takes a value: a boolean or a range is #VALUE!, and an empty argument is #N/A.
template <typename T>
struct Lone : Wrapped<T> {};

/// It has the default only if the call ends before it. An empty argument is a blank, as in `VLOOKUP(a,b,2,)`.
/// With std::optional, an empty argument is missing too.
template <typename T, auto kDefault>
struct Optional : Wrapped<T> {};

/// Grid and Cells take a range, an array or one value. An error is the result, unless it lies within a range
/// or an array. A union is #VALUE!.
struct Cells : Grid {};
/// As Grid and Cells, for Takes::kArray.
struct Matrix : Grid {};
struct LazyMatrix : Grid {};

/// All further arguments as they are, at least one.
struct Operands : std::span<const Operand> {};
/// The same, for Takes::kArray.
struct Matrices : std::span<const Operand> {};

/// All further arguments in groups, at least one. A group that is not whole is #VALUE!.
template <typename... T>
struct Repeated : std::vector<std::tuple<T...>> {};

/// Hands out a call's arguments in order, and keeps the first error.
class Arguments {
 public:
  Arguments(Context& context, std::span<const Operand> operands) : context_(context), rest_(operands) {}

  [[nodiscard]] Context& context() const { return context_; }
  [[nodiscard]] std::span<const Operand> rest() const { return rest_; }
  /// Blank if there is none.
  [[nodiscard]] const Scalar& error() const { return error_; }

  const Operand& next() {
    if (rest_.empty()) refuse(ErrorCode::kValue);
    return rest_.empty() ? blank_ : *std::exchange(rest_, rest_.subspan(1)).begin();
  }
  void refuse(ErrorCode code) {
    if (!error_.is_error()) error_ = code;
  }
  /// A blank in place of an error.
  Scalar checked(const Scalar& value) {
    if (value.is_error()) refuse(value.error);
    return value.is_error() ? Scalar() : value;
  }
  Grid next_grid(bool is_settled);
  std::span<const Operand> settled_rest();

 private:
  Context& context_;
  std::span<const Operand> rest_;
  Scalar error_;
  Operand blank_;
};

/// For each type of parameter: `describe` adds it to a Function, and `take` makes it from the arguments.
template <typename T>
struct Parameter;

template <Takes kTakes, Trait kTrait = kNoTraits>
struct Required {
  static constexpr void describe(Function& function) {
    function.parameters[function.parameter_count++] = kTakes;
    function.least = function.parameter_count;
    function.traits |= kTrait;
  }
};

template <>
struct Parameter<Context&> {
  static constexpr void describe(Function& /*function*/) {}
  static Context& take(Arguments& from) { return from.context(); }
};

template <>
struct Parameter<Any> : Required<Takes::kValue> {
  static Any take(Arguments& from) { return {from.next().scalar}; }
};

template <>
struct Parameter<Scalar> : Required<Takes::kValue> {
  static Scalar take(Arguments& from) { return from.checked(from.next().scalar); }
};

template <>
struct Parameter<double> : Required<Takes::kValue> {
  static double take(Arguments& from) {
    return from.checked(from.context().as_number(from.next().scalar)).number;
  }
};

template <>
struct Parameter<Whole> : Required<Takes::kValue> {
  static Whole take(Arguments& from) {
    return static_cast<Whole>(std::clamp(Parameter<double>::take(from), -0x1p53, 0x1p53));
  }
};

template <>
struct Parameter<bool> : Required<Takes::kValue> {
  static bool take(Arguments& from) {
    return from.checked(Context::as_boolean(from.next().scalar)).number != 0;
  }
};

template <>
struct Parameter<std::string_view> : Required<Takes::kValue> {
  static std::string_view take(Arguments& from) {
    const Scalar value = from.checked(from.context().as_text(from.next().scalar));
    return value.is_text() ? value.text() : "";
  }
};

template <typename T>
struct Parameter<Lone<T>> : Required<Takes::kLoneValue> {
  static Lone<T> take(Arguments& from) {
    if (!from.rest().empty() && from.rest()[0].is_omitted) from.refuse(ErrorCode::kNotAvailable);
    if (!from.rest().empty() && from.rest()[0].scalar.is_boolean()) from.refuse(ErrorCode::kValue);
    return {{Parameter<T>::take(from)}};
  }
};

template <>
struct Parameter<Operand> : Required<Takes::kCells> {
  static Operand take(Arguments& from) { return from.next(); }
};

template <>
struct Parameter<Grid> : Required<Takes::kCells, kReadsWholeRanges> {
  static Grid take(Arguments& from) { return from.next_grid(true); }
};

template <>
struct Parameter<Matrix> : Required<Takes::kArray, kReadsWholeRanges> {
  static Matrix take(Arguments& from) { return {from.next_grid(true)}; }
};

template <>
struct Parameter<Cells> : Required<Takes::kCells> {
  static Cells take(Arguments& from) { return {from.next_grid(false)}; }
};

template <>
struct Parameter<LazyMatrix> : Required<Takes::kArray> {
  static LazyMatrix take(Arguments& from) { return {from.next_grid(false)}; }
};

template <typename T, Takes kTakes>
struct AllFurther {
  static constexpr void describe(Function& function) {
    Required<kTakes, kReadsWholeRanges>::describe(function);
    function.cycle = 1;
  }
  static T take(Arguments& from) { return {from.settled_rest()}; }
};

template <>
struct Parameter<Operands> : AllFurther<Operands, Takes::kCells> {};
template <>
struct Parameter<Matrices> : AllFurther<Matrices, Takes::kArray> {};

template <typename T>
struct MayBeMissing {
  static constexpr void describe(Function& function) {
    const std::uint8_t least = function.least;
    Parameter<T>::describe(function);
    function.least = least;
  }
};

template <typename T, auto kDefault>
struct Parameter<Optional<T, kDefault>> : MayBeMissing<T> {
  static Optional<T, kDefault> take(Arguments& from) {
    return {{from.rest().empty() ? static_cast<T>(kDefault) : Parameter<T>::take(from)}};
  }
};

template <typename T>
struct Parameter<std::optional<T>> : MayBeMissing<T> {
  static std::optional<T> take(Arguments& from) {
    if (from.rest().empty()) return std::nullopt;
    if (!from.rest()[0].is_omitted) return Parameter<T>::take(from);
    from.next();
    return std::nullopt;
  }
};

template <typename... T>
struct Parameter<Repeated<T...>> {
  static constexpr void describe(Function& function) {
    (Parameter<T>::describe(function), ...);
    function.cycle = sizeof...(T);
  }
  static Repeated<T...> take(Arguments& from) {
    Repeated<T...> groups;
    while (!from.rest().empty()) groups.push_back(std::tuple<T...>{Parameter<T>::take(from)...});
    return groups;
  }
};

/// `const T&` is taken as `T`.
template <typename T>
using Taken = std::conditional_t<std::is_same_v<T, Context&>, T, std::remove_cvref_t<T>>;

template <typename Result>
Operand to_result(Context& context, const Result& result) {
  if constexpr (std::is_convertible_v<Result, std::string_view>) {
    return context.keep(result);
  } else if constexpr (std::is_base_of_v<Grid, Result>) {
    return context.to_operand(result);
  } else if constexpr (std::is_same_v<Result, Operand>) {
    return result;
  } else if constexpr (std::is_integral_v<Result> && !std::is_same_v<Result, bool>) {
    return Scalar(static_cast<double>(result));
  } else {
    return Scalar(result);
  }
}

template <auto kBody, typename Result, typename... P>
constexpr Function adapt(std::string_view name, Result (* /*body*/)(P...)) {
  Function adapted{name};
  (Parameter<Taken<P>>::describe(adapted), ...);
  adapted.invoke = [](Context& context, std::span<const Operand> operands) -> Operand {
    Arguments arguments(context, operands);
    // Braces take them from left to right.
    std::tuple<Taken<P>...> taken{Parameter<Taken<P>>::take(arguments)...};
    if (context.is_stopped()) return {};
    if (arguments.error().is_error()) return arguments.error();
    return to_result(context, std::apply(kBody, std::move(taken)));
  };
  return adapted;
}

/// `kBody` is a function, or a lambda that captures nothing.
template <auto kBody>
constexpr Function function(std::string_view name, unsigned traits = kNoTraits) {
  Function adapted = adapt<kBody>(name, +kBody);
  adapted.traits |= static_cast<std::uint8_t>(traits);
  return adapted;
}

}  // namespace xlsx::calc
