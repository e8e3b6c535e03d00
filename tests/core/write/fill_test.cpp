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

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
