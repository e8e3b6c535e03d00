#include <doctest/doctest.h>

#include <string>

#include "tests/host/database.h"
#include "tests/host/exported_parts.h"
#include "tests/support/builder.h"
#include "tests/support/fuzz_templates.h"

namespace xlsx::test {
namespace {

TEST_CASE("a long sheet has every address, a dimension, and room for a late date" *
          doctest::test_suite("host")) {
  const ScratchFolder folder;
  const ExportedParts book = export_parts(
      "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 11000) "
      "SELECT n, iif(n = 9000, ''2026-01-31 23:59:59.999'', 1) AS t FROM c");
  CHECK(book.count("<row r=") == 11'001);
  CHECK(book.count("<c r=") == 22'002);
  CHECK(book.count(R"(<dimension ref="A1:B11001"/>)") == 1);
  CHECK(book.count(R"(<col min="2" max="2" width="28")") == 1);
  CHECK(book.order[2] == "xl/workbook.xml");
  CHECK(book.order.back() == "xl/worksheets/sheet1.xml");
}

TEST_CASE("a sheet's dimension follows its cells" * doctest::test_suite("host")) {
  const ScratchFolder folder;
  Builder().before(R"(<dimension ref="A1:Z99"/>)").rows("a|b\n1|2").save("out.xlsx");
  const std::string sheet = ", 'sheet', (SELECT name FROM xlsx_sheets('out.xlsx')), 'if_exists', ";
  const ExportedParts appended = export_parts("SELECT 3 AS b", sheet + "'append'");
  CHECK(appended.count(R"(<dimension ref="A1:B3"/>)") == 1);
  CHECK(appended.order[2] == "xl/workbook.xml");
  CHECK(export_parts("SELECT NULL, 1", sheet + "'replace', 'header', 'off'")
            .count(R"(<dimension ref="A1:B1"/>)") == 1);
  CHECK(export_parts("SELECT 1 AS a", sheet + "'replace', 'title', 'T', 'totals', '[\"a\"]'")
            .count(R"(<dimension ref="A1:A5"/>)") == 1);
}

TEST_CASE("no replaced string is left in the package" * doctest::test_suite("host")) {
  const ScratchFolder folder;
  Builder builder;
  builder.sheet("Pay").rows("who|team\nsecret private|both\nkept|lone");
  std::string keys = ", 'if_exists', 'replace', ";
  bool keeps_neighbor = false;
  SUBCASE("a whole sheet") { keys += "'sheet', 'Pay'"; }
  SUBCASE("a split") { keys += "'split_by', 'who'"; }
  SUBCASE("a block") {
    keys += "'range', 'Pay!A2', 'header', 'off'";
    keeps_neighbor = true;
  }
  SUBCASE("a name") {
    builder.in_workbook(
        R"(<definedNames><definedName name="People">Pay!$A$2:$B$3</definedName></definedNames>)");
    keys += "'range', 'People', 'header', 'off'";
  }
  SUBCASE("an Excel table") {
    builder.relate("table", "../tables/table1.xml")
        .part("xl/tables/table1.xml",
              R"(<table xmlns="{main}" id="1" name="T" displayName="T" ref="A1:B3"><tableColumns count="2">)"
              R"(<tableColumn id="1" name="who"/><tableColumn id="2" name="team"/></tableColumns></table>)");
    keys += "'range', 'T'";
  }
  builder.sheet("Copied").row("both").sheet("Stale").row("beside|=Pay!A1 -> 1").save("out.xlsx");
  const ExportedParts book = export_parts("SELECT ''Pay'' AS who", keys);
  CHECK(book.count("secret") + book.count("private") == 0);
  CHECK(book.count("lone<") == (keeps_neighbor ? 1 : 0));
  CHECK(Database()("SELECT value FROM xlsx_cells('out.xlsx') WHERE sheet <> 'Pay' AND address = 'A1'") ==
        "'both'\n'beside'");
}

TEST_CASE("a chart takes the place of a drawing that the sheet does not show" * doctest::test_suite("host")) {
  const ScratchFolder folder;
  Builder()
      .sheet("S")
      .row("1")
      .relate("drawing", "../drawings/old.xml")
      .part("xl/drawings/old.xml", "<wsDr/>")
      .save("out.xlsx");
  CHECK(export_parts("SELECT 1, 2", ", 'sheet', 'S', 'if_exists', 'replace', 'chart', 'line'")
            .count("relationships/drawing\"") == 1);
}

TEST_CASE("the templates that fuzzing starts from are filled" * doctest::test_suite("host")) {
  for (const std::string seed : {"name", "sheet", "table"}) {
    CAPTURE(seed);
    CHECK(export_into_template(read_file(XLSX_TESTS "/fuzz/inputs/templates/" + seed)) == "");
  }
}

}  // namespace
}  // namespace xlsx::test
