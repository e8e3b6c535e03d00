#include "core/numfmt/digits.h"

#include <doctest/doctest.h>

#include <cmath>
#include <random>

namespace xlsx::test {
namespace {

TEST_CASE("the quick way to 15 digits agrees with the exact one" * doctest::test_suite("properties")) {
  std::mt19937_64 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int i = 0; i < 20'000; ++i) {
    const double number = std::ldexp(static_cast<double>(random() >> (11 + random() % 53)), -(i % 90));
    REQUIRE(shown_digits(number).to_text() == Decimal::from_double_as_shown(number).to_text());
  }
}

}  // namespace
}  // namespace xlsx::test
