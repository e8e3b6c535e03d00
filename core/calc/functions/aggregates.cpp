#include <array>

#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/tally.h"

namespace xlsx::calc {
namespace aggregates {
namespace {

Tally tally_or_fault(Context& context, Operands values) {
  const Tally tally = tally_of(context, values);
  if (tally.error) throw Fault{*tally.error};
  return tally;
}

double sum(Context& context, Operands values) { return tally_or_fault(context, values).sum(); }

double average(Context& context, Operands values) {
  const Tally tally = tally_or_fault(context, values);
  require(tally.numbers > 0, ErrorCode::kDivision);
  return tally.sum() / static_cast<double>(tally.numbers);
}

template <double Tally::*kEnd>
double extreme(Context& context, Operands values) {
  const Tally tally = tally_or_fault(context, values);
  return tally.numbers > 0 ? tally.*kEnd : 0;
}

template <std::size_t Tally::*kCount>
std::size_t count(Context& context, Operands values) {
  return tally_of(context, values).*kCount;
}

constexpr std::array kFunctions{
    function<sum>("SUM"),
    function<average>("AVERAGE"),
    function<extreme<&Tally::least>>("MIN"),
    function<extreme<&Tally::greatest>>("MAX"),
    function<count<&Tally::numbers>>("COUNT"),
    function<count<&Tally::filled>>("COUNTA"),
};

}  // namespace
}  // namespace aggregates

std::span<const Function> aggregate_functions() { return aggregates::kFunctions; }

}  // namespace xlsx::calc
