#include <string>

#include "core/base/error.h"
#include "core/base/json.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

TEST_SUITE_BEGIN("core");

template <typename Action>
std::string fields_of_error(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return fmt::format("{}|{}|{}", error.place(), error.cause(), error.advice());
  }
  return "";
}

TEST_CASE("an error knows its place, whatever punctuation that holds") {
  CHECK(fields_of_error([] { fail("{}, {}: bad: {}; mend it", "a: b; c\n", "S", 1); }) ==
        "a: b; c\\x0a, S|bad: 1|; mend it");
  CHECK(fields_of_error([] { fail("{} is bad: why", "x"); }) == "|x is bad: why|");
  CHECK(fields_of_error([] { about("outer", [] { fail("{}: bad", "inner"); }); }) == "outer|inner: bad|");
}

TEST_CASE("JSON keeps the order of keys and the digits of numbers, down to the levels asked for") {
  const Json json =
      parse_json(R"({"b": 1.50, "a": {"x": [1]}, "b": 12345678901234567890123})", 1).value_or(Json());
  std::string items;
  for (const Json& item : json.items)
    items += fmt::format("{}={}/{} ", item.key, item.text, item.items.size());
  CHECK(items == "b=1.50/0 a=/0 b=12345678901234567890123/0 ");
  CHECK(parse_json(std::string(100'000, '[') + std::string(100'000, ']'), 2).has_value());
  CHECK_FALSE(parse_json("[[[1,]]]", 1).has_value());
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
