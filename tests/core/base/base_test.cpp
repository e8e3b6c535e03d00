#include <fmt/format.h>

#include "core/base/address.h"
#include "core/base/calendar.h"
#include "core/base/decimal.h"
#include "core/base/iso.h"
#include "core/base/text.h"
#include "core/formula/sheets.h"
#include "core/intl/unicode.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

TEST_SUITE_BEGIN("core");

TEST_CASE("an integer fits a double up to 2^53 on either side of zero") {
  constexpr std::int64_t kBound = std::int64_t{1} << 53;
  for (const std::int64_t integer : {-kBound, std::int64_t{0}, kBound}) CHECK(fits_a_double(integer));
  for (const std::int64_t integer : {INT64_MIN, -kBound - 1, kBound + 1, INT64_MAX})
    CHECK(!fits_a_double(integer));
}

TEST_CASE("areas in every spelling") {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"b3", "B3"},           {"$B$3:$F$90", "B3:F90"}, {"B3:F", "B3:F1048576"},
      {"B:F", "B1:F1048576"}, {"3:90", "A3:XFD90"},     {"F9:B3", "B3:F9"}};
  for (const auto& entry : cases) CHECK(to_text(parse_area(entry.first).value()) == entry.second);
  for (const char* text : {"", "B", "A0", "XFE1", "A1048577", "B:3", "A1:B2:C3"}) CHECK(!parse_area(text));
  CHECK(parse_reference("'Q1 ''plan'''!B2").value().sheet == "Q1 'plan'");
}

TEST_CASE("names are compared as people would") {
  CHECK(loose_key("Order  Date.") == loose_key("order_date"));
  CHECK(loose_key("Cafe\u0301") == loose_key("CAFÉ"));
  CHECK(loose_key("Margin %") != loose_key("Margin"));
  CHECK(snake_case("Order No.") == "order_no");
  CHECK(snake_case("shipTo Größe") == "ship_to_größe");
  CHECK(trim("\u00A0 a b\u3000\n") == "a b");
  CHECK(Wildcard("*TOT?L").matches("Page total"));
  CHECK(Wildcard("[é]?").matches("[É]東"));
  CHECK(!Wildcard("total").matches("totals"));
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("properties");

TEST_CASE("decimal rounding agrees with integer arithmetic") {
  check_property(3000, [] {
    const int dropped = any_from(1, 6);
    const auto unit = static_cast<std::int64_t>(kExactPowersOfTen.at(static_cast<std::size_t>(dropped)));
    const auto whole = any_from<std::int64_t>(0, 99'999'999'999) >> any_from(0, 36);
    const auto rest = any_from(0, 2) == 0 ? unit / 2 : any_from<std::int64_t>(0, unit - 1);
    const std::int64_t sign = any_from(0, 1) == 0 ? 1 : -1;
    const int scale = any_from(0, 8);
    const auto rounded = [&](Rounding mode) {
      Decimal number =
          Decimal::parse(fmt::format("{}e-{}", sign * (whole * unit + rest), dropped + scale)).value();
      if (!number.round(scale, mode)) return INT64_MIN;
      return Decimal::parse(fmt::format("{}e{}", number.to_text(scale), scale)).value().to_integer().value();
    };
    RC_ASSERT(rounded(Rounding::kTruncate) == sign * whole);
    RC_ASSERT(rounded(Rounding::kHalfUp) == sign * (whole + (2 * rest >= unit ? 1 : 0)));
    RC_ASSERT(rounded(Rounding::kHalfEven) == sign * (whole + (2 * rest + whole % 2 > unit ? 1 : 0)));
    RC_ASSERT(rounded(Rounding::kFail) == (rest == 0 ? sign * whole : INT64_MIN));
  });
}

TEST_CASE("ISO text reads back as the moment that was written") {
  check_property(3000, [] {
    const auto days = any_from(0, 1) == 0 ? any_from<std::int64_t>(-26'000, 48'000)
                                          : any_from<std::int64_t>(-719'162, 2'932'896);
    const std::int64_t moment = days * kDay + any_from<std::int64_t>(0, kDay - 1);
    IsoBuffer buffer;
    RC_ASSERT(parse_iso(write_iso(Value::of(Kind::kTimestamp, moment), buffer)).value().integer == moment);
  });
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
