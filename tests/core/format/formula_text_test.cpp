#include "core/format/biff/formula_text.h"

#include <doctest/doctest.h>

#include "core/base/text.h"
#include "core/format/biff/formula_functions.h"
#include "tests/support/fuzz_tokens.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

std::string token_bytes(std::string_view hex) {
  std::string bytes;
  for (std::string_view word : split_words(hex)) {
    for (; !word.empty(); word.remove_prefix(2))
      bytes += static_cast<char>(parse_integer<int>(word.substr(0, 2), 16).value());
  }
  return bytes;
}

struct TokenCase {
  std::string_view text;
  std::string_view tokens;
  std::string_view extra{};
};

/// The formulas are in C5. None of them is complete without its last byte.
void check_tokens(BiffVersion version, std::initializer_list<TokenCase> cases,
                  FormulaUse use = FormulaUse::kCell) {
  const FormulaContext context = sample_formula_context(version);
  for (const TokenCase& one : cases) {
    std::string tokens = token_bytes(one.tokens);
    std::string extra = token_bytes(one.extra);
    CHECK(formula_text(tokens, extra, {5, 3}, context, use).value_or("none") == one.text);
    if (one.text == "none") continue;
    (extra.empty() ? tokens : extra).pop_back();
    CHECK(formula_text(tokens, extra, {5, 3}, context, use) != one.text);
  }
}

TEST_SUITE_BEGIN("core");

TEST_CASE("tokens give operators, constants and calls") {
  check_tokens(BiffVersion::k8,
               {
                   {"-(1+2)*3%", "1e0100 1e0200 03 15 13 1e0300 14 05"},
                   {"TRUE<>#N/A", "1d01 1c2a 0e"},
                   {"0.1", "1f9a9999999999b93f"},
                   {"1E+100", "1f7dc39425ad49b254"},
                   {R"("a""é"&"😀")", "1703006122e9 1702013dd800de 08"},
                   {R"({1.5,"k";TRUE,#REF!})", "6000000000000000",
                    "010100 01000000000000f83f 020100006b 040100000000000000 101700000000000000"},
                   {"1+PI()", "1e0100 411300 03"},
                   {"IF(1,,2)", "1e0100 19020000 16 19080000 1e0200 19080000 42030100"},
                   {"CHOOSE(1,2)", "1e0100 19040100 00000000 1e0200 42026400"},
                   {"ROUND(1, 2 )", "1e0100 19400001 1e0200 19400401 411b00"},
                   {"1\n+  (2)", "1e0100 1e0200 19400202 15 19400101 03"},
                   {"1&_xlfn.CONCAT(2,3)", "1e0100 2302000000 1e0200 1e0300 4203ff00 08"},
                   {"IFERROR(2,3)", "2303000000 1e0200 1e0300 4203ff00"},
                   {"EDATE()", "39070001000000 4201ff00"},
               });
}

TEST_CASE("tokens give references") {
  check_tokens(BiffVersion::k8,
               {
                   {"SUM(D2:$D$4)", "250100030003c00300 19100000"},
                   {"A$1+$A1", "2400000040 2400000080 03"},
                   {"B:C", "250000ffff01c002c0"},
                   {"$2:$3", "25010002000000ff00"},
                   {"A1 B1", "26000000000b00 24000000c0 24000001c0 0f", "0100 0000000000000000"},
                   {"B4:$A6", "2dffff0100ffc00080"},
                   {"#REF!+Jan!#REF!", "2a00000000 3c000000000000 03"},
                   {"'Bob''s plan'!A1", "3a0100000000c0"},
                   {"'Q1'!A1", "3a0200000000c0"},
                   {"Jan:März!A1:B2", "3b03000000010000c001c0"},
                   {"'2025'!A1,'RC'!A1", "3a0400000000c0 3a0500000000c0 10"},
                   {"#REF!", "3a0600000000c0"},
                   {"[1]Prices!A1", "3a0800000000c0"},
                   {"'[1]Old prices'!A1", "3a0900000000c0"},
                   {"Rate*[1]!Tax", "2301000000 390a0001000000 05"},
               });
  check_tokens(BiffVersion::k8, {{"Jan!C4", "3a0000ffff00c0"}}, FormulaUse::kShared);
}

TEST_CASE("tokens differ by version") {
  check_tokens(BiffVersion::k2, {{"SUM(A1:B2)", "2500c001c00001 191000"}, {"Rate", "2301000000000000"}});
  check_tokens(BiffVersion::k3, {{"MAX(ABS(1))", "1e0100 4118 420107"},
                                 {"[1]Prices!$A$1", "1a00000000090000000000 24000000 1b00000000"}});
  check_tokens(BiffVersion::k5, {
                                    {R"("Я")", "1701df"},
                                    {"B4", "2cffffff"},
                                    {"A:A", "2500c0ffff0000"},
                                    {"'Q1'!$B$3", "3affff 0000000000000000 0200 0200 020001"},
                                    {"{1.5}", "6000000000000000", "010100 01000000000000f83f"},
                                });
  check_tokens(BiffVersion::k12,
               {
                   {"XFD1048576", "24ffff0f00ffff"},
                   {"B4", "2cffff0f00ffff"},
                   {R"(IFERROR(Rate,"a"))", "2301000000 1701006100 41e001"},
                   {R"({"a";TRUE})", "600000000000000000000000000000", "02000000 01000000 0101006100 0201"},
                   {"Orders[]", "1819 0000 0000 07000000 0000 0000"},
                   {"Orders[#All]", "1819 0000 0400 07000000 0000 0000"},
                   {"Orders[Unit price]", "1819 0000 0100 07000000 0100 0100"},
                   {"Orders[[#This Row],[Item]:[No. '#]]", "1819 0000 4200 07000000 0000 0200"},
               });
}

TEST_CASE("tokens that make no formula give no text") {
  check_tokens(BiffVersion::k8, {
                                    {"none", ""},
                                    {"none", "03"},
                                    {"none", "1e0100 1e0100"},
                                    {"none", "1e0100 41ca00"},
                                    {"none", "2309000000"},
                                    {"none", "3a6300000000c0"},
                                    {"none", "1f000000000000f07f"},
                                    {"none", "6000000000000000", "ffffff"},
                                    {"none", "0100000000"},
                                });
  const FormulaContext context = sample_formula_context(BiffVersion::k8);
  CHECK_FALSE(
      formula_text(token_bytes("1e0100") + std::string(kLongestFormula, '\x15'), "", {1, 1}, context));
  CHECK_FALSE(formula_text(std::string(5000, '\x16'), "", {1, 1}, context));
}

TEST_CASE("functions have their numbers") {
  for (const auto& [number, name] : {std::pair{0U, "COUNT"},
                                     {102U, "VLOOKUP"},
                                     {221U, "TODAY"},
                                     {344U, "SUBTOTAL"},
                                     {359U, "HYPERLINK"},
                                     {484U, "AVERAGEIFS"}})
    CHECK(find_builtin_function(number)->name == std::string_view(name));
  CHECK(find_builtin_function(485) == nullptr);
}

TEST_CASE("a token may point at another cell's formula") {
  CHECK(formula_anchor(token_bytes("0104000200"), "", BiffVersion::k8) == Address{5, 3});
  CHECK(formula_anchor(token_bytes("0104000000"), token_bytes("02000000"), BiffVersion::k12) ==
        Address{5, 3});
  CHECK_FALSE(formula_anchor(token_bytes("1e0100"), "", BiffVersion::k8));
}

TEST_SUITE_END();

TEST_CASE("any tokens give a formula's text or none" * doctest::test_suite("properties")) {
  check_property(300, [] {
    std::string tokens;
    for (int count = any_from(1, 8); count > 0; --count) {
      tokens += token_bytes(any_of({"1e0100", "03", "15", "16", "19400201", "2302000000", "4202ff00",
                                    "42020400", "3a0100000000c0", "1701016100", "6000000000000000"}));
    }
    tokens[any_from<std::size_t>(0, tokens.size() - 1)] = static_cast<char>(any_from(0, 255));
    fuzz_tokens(static_cast<char>(tokens.size()) + tokens + token_bytes("000000 020100006b"));
  });
}

}  // namespace
}  // namespace xlsx::test
