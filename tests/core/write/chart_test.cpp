#include <doctest/doctest.h>
#include <fmt/format.h>

#include "core/container/part_stream.h"
#include "tests/host/database.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

TEST_SUITE_BEGIN("core");

/// Replaces the sheet `S` of a.xlsx, and gives the file's parts.
Parts parts_after_replacing(const std::string& keys) {
  Database db;
  db("CREATE VIEW v(day, note, n) AS VALUES ('2024-01-01', 'x', 5), ('2024-02-01', 'y', 7.5)");
  REQUIRE(db(fmt::format(
              "SELECT xlsx_export('v', 'a.xlsx', 'sheet', 'S', 'if_exists', 'replace'{}) ->> 'written'",
              keys)) == "2");
  Resources resources;
  const auto package = Package::open(
      std::make_shared<const Input>(as_blob(read_file("a.xlsx")), resources.limits()), resources);
  Parts parts;
  for (const std::string& name : package->part_names()) {
    PartStream stream(*package, name, "a part");
    parts[name].resize(stream.claimed_size());
    stream.read(parts[name].data(), parts[name].size());
  }
  return parts;
}

bool has_markup(const std::string& xml, std::string_view piece) {
  return xml.find(piece) != std::string::npos;
}

TEST_CASE("a chart draws the numeric columns, and goes with its sheet's cells") {
  const ScratchFolder folder;
  const std::string line = parts_after_replacing(", 'chart', 'line'").at("xl/charts/chart1.xml");
  for (const char* piece :
       {"!$A$2:$A$3", "!$C$2:$C$3", "<c:v>45292</c:v>", "<c:v>7.5</c:v>", "<c:dateAx>", "n by day"})
    CHECK(has_markup(line, piece));
  CHECK(!has_markup(line, "$B$"));
  CHECK(!has_markup(line, "<c:legend>"));
  CHECK(has_markup(parts_after_replacing(", 'chart', 'pie'").at("xl/charts/chart1.xml"), "<c:pieChart>"));
  for (const auto& [name, xml] : parts_after_replacing("")) CHECK(!has_markup(name + xml, "drawing"));
}

TEST_CASE("a replaced sheet loses the boxes of its comments, and keeps its buttons") {
  const ScratchFolder folder;
  const std::string button = R"(<v:shape id="b"><br><x:ClientData ObjectType="Button"/></v:shape>)";
  Builder()
      .sheet("S")
      .row("old")
      .before(R"(<cols><col min="1" max="1" hidden="1"/></cols>)")
      .after(R"(<legacyDrawing xmlns:r="{rels}" r:id="rId1"/>)")
      .relate("vmlDrawing", "/xl/v.vml")
      .part("xl/v.vml", R"(<xml><v:shape><x:ClientData ObjectType="Note"/></v:shape>)" + button + "</xml>")
      .save("a.xlsx");
  const Parts parts = parts_after_replacing("");
  CHECK(parts.at("xl/v.vml") == "<xml>" + button + "</xml>");
  CHECK(has_markup(parts.at("xl/worksheets/sheet1.xml"), "<legacyDrawing"));
  CHECK(!has_markup(parts.at("xl/worksheets/sheet1.xml"), "hidden"));
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
