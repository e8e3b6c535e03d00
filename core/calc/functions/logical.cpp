#include <array>

#include "core/calc/comparison.h"
#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/gathering.h"

namespace xlsx::calc {
namespace logical {
namespace {

struct Truths {
  std::size_t all = 0;
  std::size_t held = 0;
};

/// Text is passed over, unless it is an argument of its own that spells a boolean.
Truths truths_of(Context& context, Operands values) {
  Truths truths;
  for_each_value(context, values, [&](const Scalar& value, bool is_direct) {
    if (value.is_text() && (!is_direct || Context::as_boolean(value).is_error())) return;
    ++truths.all;
    truths.held += Context::boolean(value) ? 1U : 0U;
  });
  require(truths.all > 0, ErrorCode::kValue);
  return truths;
}

bool all(Context& context, Operands values) {
  const Truths truths = truths_of(context, values);
  return truths.held == truths.all;
}

bool any(Context& context, Operands values) { return truths_of(context, values).held > 0; }
bool odd(Context& context, Operands values) { return truths_of(context, values).held % 2 == 1; }
bool opposite(bool truth) { return !truth; }

template <bool kTruth>
bool constant() {
  return kTruth;
}

Scalar first_that_holds(const Repeated<Any, Any>& cases) {
  for (const auto& [condition, result] : cases) {
    if (Context::boolean(condition)) return result;
  }
  return ErrorCode::kNotAvailable;
}

Scalar first_that_equals(Scalar wanted, const Repeated<Any>& rest) {
  for (std::size_t i = 0; i + 1 < rest.size(); i += 2) {
    if (are_equal(wanted, Context::unless_error(std::get<0>(rest[i])))) return std::get<0>(rest[i + 1]);
  }
  return rest.size() % 2 == 1 ? Scalar(std::get<0>(rest.back())) : Scalar(ErrorCode::kNotAvailable);
}

constexpr std::array kFunctions{
    function<all>("AND"),
    function<any>("OR"),
    function<odd>("XOR"),
    function<opposite>("NOT"),
    function<constant<true>>("TRUE"),
    function<constant<false>>("FALSE"),
    function<first_that_holds>("IFS"),
    function<first_that_equals>("SWITCH"),
};

}  // namespace
}  // namespace logical

std::span<const Function> logical_functions() { return logical::kFunctions; }

}  // namespace xlsx::calc
