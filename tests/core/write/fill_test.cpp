#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <string>

#include "core/base/address.h"
#include "tests/host/database.h"
#include "tests/support/builder.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

TEST_SUITE_BEGIN("properties");

TEST_CASE("a block replaces the cells under it, and no others") {
  const ScratchFolder folder;
  Database database;
  check_property(40, [&] {
    std::map<Address, std::uint32_t> cells{{{9, 1}, 1}};
    Builder builder;
    for (std::uint32_t row = 1; row <= 6; ++row) {
      std::string xml;
      for (std::uint32_t column = 1; column <= 5; ++column) {
        if (any_from(0, 2) != 0) continue;
        xml += fmt::format(R"(<c r="{}"><v>1</v></c>)", to_text(Address{row, column}));
        cells[{row, column}] = 1;
      }
      if (!xml.empty()) builder.raw_rows(fmt::format(R"(<row r="{}" spans="1:5">{}</row>)", row, xml));
    }
    builder.raw_rows(R"(<row r="9"><c><v>1</v></c></row>)").save("a.xlsx");

    const Address corner{any_from(1U, 8U), any_from(1U, 5U)};
    const std::uint32_t height = any_from(1U, 4U);
    std::string source;
    for (std::uint32_t row = corner.row; row < corner.row + height; ++row) {
      source += source.empty() ? "VALUES (2, NULL, 3)" : ", (2, NULL, 3)";
      cells[{row, corner.column}] = 2;
      cells.erase({row, corner.column + 1});
      cells[{row, corner.column + 2}] = 3;
    }
    std::string expected;
    for (const auto& [address, value] : cells)
      expected += fmt::format("{}'{}'|{}", expected.empty() ? "" : "\n", to_text(address), value);
    RC_ASSERT(database(fmt::format(
                  "SELECT address, value FROM xlsx_cells(xlsx_workbook('{}', 'template', 'a.xlsx', "
                  "'range', 'Data!{}', 'header', 'off', 'if_exists', 'replace'))",
                  source, to_text(corner))) == expected);
  });
}

TEST_CASE("however a list grows and shrinks, what is below it stays and its sums are right") {
  const ScratchFolder folder;
  Database database;
  check_property(30, [&] {
    const bool has_total = any_from(0, 1) == 1;
    const unsigned blanks = has_total ? any_from(0U, 2U) : 0;
    Builder builder;
    builder.sheet("Data").row("n|twice").row("1|=A2*2").row(any_from(0, 1) == 1 ? "2|=A3*2||beside"
                                                                                : "2|=A3*2");
    for (unsigned i = 0; i < blanks; ++i) builder.row("");
    if (has_total) builder.row(fmt::format("=SUM(A2:A{0})|=SUM(B2:B{0})", 3 + blanks));
    const bool has_note = any_from(0, 1) == 1;
    if (has_note) builder.row("").row("").row("Source: the count.");
    builder.sheet("Sums").row("=SUM(Data!$B$2:$B$3)");
    if (has_total) builder.row(fmt::format("=Data!B{}", 4 + blanks));
    builder.save("a.xlsx");

    int sum = 3;
    for (int step = 0; step < 4; ++step) {
      const bool appends = any_from(0, 1) == 1;
      const int count = any_from(0, 4);
      sum = (appends ? sum : 0) + 5 * count;
      RC_ASSERT(database(fmt::format(
                    "SELECT xlsx_export('SELECT 5 AS n FROM (VALUES (1), (2), (3), (4)) LIMIT {}', 'a.xlsx', "
                    "'range', 'Data!A1', 'if_exists', '{}') ->> 'problems'",
                    count, appends ? "append" : "replace")) == "0");
      RC_ASSERT(database("SELECT DISTINCT value FROM xlsx_cells('a.xlsx', 'Sums')") ==
                std::to_string(2 * sum));
      RC_ASSERT(database("SELECT count(*) FROM xlsx_cells('a.xlsx') WHERE value LIKE 'Source%'") ==
                (has_note ? "1" : "0"));
    }
  });
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
