#include "core/numfmt/format_code.h"

#include <doctest/doctest.h>

namespace xlsx::test {
namespace {

TEST_CASE("a format code is taken apart into sections and tokens" * doctest::test_suite("core")) {
  using enum FormatToken::Is;
  const auto kinds = [](const FormatSection& section) {
    std::vector<FormatToken::Is> result;
    result.reserve(section.tokens.size());
    for (const FormatToken& token : section.tokens) result.push_back(token.is);
    return result;
  };
  const FormatCode code =
      FormatCode::parse(R"([Red][>=1.5][$€-407]* #,0.0E+0_);m/d h:mm:ss.00 A/P;?/8\;;"a;"@)");
  REQUIRE(code.number_sections.size() == 3);
  CHECK(kinds(code.number_sections[0]) ==
        std::vector{kLiteral, kFill, kDigit, kComma, kDigit, kPoint, kDigit, kExponent, kDigit, kGap});
  CHECK(code.number_sections[0].locale == "407");
  CHECK(kinds(code.number_sections[1]) == std::vector{kMonth, kLiteral, kDays, kLiteral, kHours, kLiteral,
                                                      kMinutes, kLiteral, kSeconds, kSubsecond, kLiteral,
                                                      kHalfDay});
  CHECK(kinds(code.number_sections[2]) == std::vector{kDigit, kFractionBar, kLiteral});
  CHECK(kinds(code.text_section.value()) == std::vector{kLiteral, kText});
  CHECK(code.section_for(1.5) == &code.number_sections.at(0));
  CHECK(code.section_for(-1) == &code.number_sections.at(1));
  CHECK(code.section_for(1) == &code.number_sections.at(2));
}

TEST_CASE("a code that Excel would refuse has a fault" * doctest::test_suite("core")) {
  for (const char* code : {"General", "@", "0.0%", "0.00E+00", "# ?/?", "[h]:mm:ss.000", "[$-409]d-mmm-yy;@",
                           "h:mm AM/PM", "yyyy-mm-ddThh:mm", "[Color10][>5]0;[Red]0", "#,##0.00 €",
                           R"x(_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_))x", ";;;"})
    CHECK_MESSAGE(FormatCode::fault_of(code).empty(), code);
  for (const char* code : {"", "0 \"kg", "[Red0", "[Pink]0", "0\\", "0;0;0;@;0", "0.00 USD", "yyyy 0", "0E+",
                           "@;0", "ss.0000", "Currency"})
    CHECK_MESSAGE(!FormatCode::fault_of(code).empty(), code);
}

}  // namespace
}  // namespace xlsx::test
