#include "core/calc/spelling.h"

#include "core/base/decimal.h"
#include "core/base/text.h"

namespace xlsx::calc {

Spelling::Spelling(const Options& /*options*/, DateSystem /*system*/) {}

std::optional<double> Spelling::read_number(std::string_view text) {
  const auto number = Decimal::parse(trim(text));
  return number ? number->to_double() : std::nullopt;
}

std::string Spelling::write_number(double number) { return Decimal::from_double_as_shown(number).to_text(); }

}  // namespace xlsx::calc
