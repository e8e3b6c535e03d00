#include "core/infer/number_twins.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace xlsx::test {
namespace {

TEST_CASE("twins are found however far apart they stand" * doctest::test_suite("core")) {
  for (const char* twin : {"7.10", "25000.10", "49999.10"}) {
    NumberTwins twins;
    for (int n = 0; n < 50'000; ++n) twins.add(fmt::format("{}.1", n));
    CHECK(!twins.exist("."));
    twins.add(twin);
    CHECK(twins.exist("."));
    CHECK(!twins.exist(","));
  }
}

TEST_CASE("amounts that are all spelled in one way have no twins" * doctest::test_suite("core")) {
  NumberTwins fixed;
  NumberTwins shortest;
  for (int cents = 0; cents < 50'000; ++cents) {
    fixed.add(fmt::format("{},{:02}", cents / 100, cents % 100));
    shortest.add(fmt::format("{}", cents / 100.0));
  }
  CHECK(!fixed.exist(","));
  CHECK(!shortest.exist("."));
}

}  // namespace
}  // namespace xlsx::test
