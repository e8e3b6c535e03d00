// What follows a list but can't be seen from SQL: rules, anchors, the caches of charts, and pivot items.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>

#include "tests/host/database.h"
#include "tests/host/exported_parts.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

constexpr const char* kOneCrate = "SELECT ''Elm'' AS wood, 9 AS crates";
constexpr const char* kGrowCrates = ", 'template', 'in.xlsx', 'range', 'Data!A1', 'if_exists', 'append'";
constexpr const char* kReplaceCrates = ", 'template', 'in.xlsx', 'range', 'Data!A1', 'if_exists', 'replace'";

/// Records in rows 2 to 4, and their total.
Builder crates_book() {
  Builder builder;
  builder.sheet("Data").rows("wood|crates\nAsh|101\nElm|202\nYew|303\nTotal|=SUM(B2:B4) -> 606");
  return builder;
}

std::string links_xml(std::string_view type, std::string_view target) {
  return fmt::format(R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)"
                     R"(<Relationship Id="rId1" Type="{{rels}}/{}" Target="{}"/></Relationships>)",
                     type, target);
}

/// What the export gives when the list grows by a row, and when it shrinks to one.
std::pair<ExportedParts, ExportedParts> grown_and_shrunk(const Builder& builder) {
  builder.save("in.xlsx");
  return {export_parts(kOneCrate, kGrowCrates, "grown.xlsx"),
          export_parts(kOneCrate, kReplaceCrates, "shrunk.xlsx")};
}

TEST_SUITE_BEGIN("host");

TEST_CASE("rules, filters, links and breaks follow a list") {
  const ScratchFolder folder;
  const auto books = grown_and_shrunk(crates_book().after(
      R"(<autoFilter ref="A1:B4"><filterColumn colId="0"><filters><filter val="Yew"/></filters></filterColumn></autoFilter>)"
      R"(<conditionalFormatting sqref="B2:B4"><cfRule><formula>B2&gt;MAX($B$2:$B$4)/2</formula></cfRule></conditionalFormatting>)"
      R"(<conditionalFormatting sqref="D4:D9"><cfRule><formula>C4=1</formula></cfRule></conditionalFormatting>)"
      R"(<dataValidations count="2"><dataValidation sqref="A3"/><dataValidation sqref="B2:B4 B5"/></dataValidations>)"
      R"(<hyperlinks><hyperlink ref="A4" location="Data!A1"/><hyperlink ref="A5" location="Data!B5"/></hyperlinks>)"
      R"(<rowBreaks count="1"><brk id="7" man="1"/></rowBreaks>)"));
  for (const char* text :
       {R"(<autoFilter ref="A1:B5"><filterColumn)", R"("B2:B5"><cfRule><formula>B2&gt;MAX($B$2:$B$5)/2)",
        R"(sqref="D4:D10")", R"(sqref="B2:B5 B6")", R"(ref="A6" location="Data!B6")", R"(id="8")"})
    CHECK_MESSAGE(books.first.count(text) == 1, std::string(text));
  for (const char* text :
       {R"(<autoFilter ref="A1:B2"></autoFilter>)", "MAX($B$2:$B$2)", R"("D3:D7"><cfRule><formula>C3=1)",
        R"(<dataValidations count="1"><dataValidation sqref="B2 B3"/>)",
        R"(<hyperlinks><hyperlink ref="A3" location="Data!B3"/></hyperlinks>)", R"(id="5")"})
    CHECK_MESSAGE(books.second.count(text) == 1, std::string(text));
  CHECK(books.second.count("Yew") == 0);
}

TEST_CASE("a chart moves, and its series and their caches follow") {
  const ScratchFolder folder;
  const auto anchor = [](int top, int bottom) {
    return fmt::format(
        "<twoCellAnchor><from><col>4</col><row>{}</row></from><to><col>9</col><row>{}</row>"
        "<rowOff>5</rowOff></to></twoCellAnchor>",
        top, bottom);
  };
  const auto books = grown_and_shrunk(
      crates_book()
          .relate("drawing", "../drawings/d.xml")
          .part("xl/drawings/d.xml",
                "<wsDr>" + anchor(8, 20) + anchor(0, 3) + R"(<sp textlink="$B$5"><t>606</t></sp></wsDr>)")
          .part("xl/drawings/_rels/d.xml.rels", links_xml("chart", "../charts/c.xml"))
          .part(
              "xl/charts/c.xml",
              R"(<chart><cat><strRef><f>Data!$A$2:$A$4</f><strCache><ptCount val="3"/><pt idx="2"><v>Yew</v></pt></strCache></strRef></cat>)"
              "<val><numRef><f>Data!$B$2:$B$4</f><numCache><formatCode>0</formatCode></numCache></numRef></"
              "val></chart>"));
  CHECK(books.first.count(anchor(9, 21)) == 1);
  CHECK(books.first.count(R"(<pt idx="2"><v>303</v></pt><pt idx="3"><v>9</v></pt></numCache>)") == 1);
  CHECK(books.first.count(R"(<sp textlink="$B$6"><t>615</t>)") == 1);
  CHECK(books.second.count(anchor(6, 18) + anchor(0, 3)) == 1);
  CHECK(books.second.count(
            R"(<f>Data!$A$2:$A$2</f><strCache><ptCount val="1"/><pt idx="0"><v>Elm</v></pt></strCache>)") ==
        1);
  CHECK(books.second.count("Yew") + books.second.count("606") == 0);
}

TEST_CASE("a pivot table keeps only the items that remain, with what refers to them") {
  const ScratchFolder folder;
  Builder builder = crates_book();
  builder.sheet("Pivot")
      .rows("wood|sum\nYew|303")
      .relate("pivotTable", "../p.xml")
      .part(
          "xl/p.xml",
          R"(<pivotTableDefinition xmlns="{main}"><location ref="A1:B2"/><pivotFields><pivotField><items count="3">)"
          R"(<item x="2" n="Yew tree"/><item x="1" h="1"/><item t="default"/></items></pivotField></pivotFields>)"
          R"(<pageFields><pageField fld="0" item="1"/></pageFields><formats count="2">)"
          R"(<format><reference field="0"><x v="0"/></reference></format>)"
          R"(<format><reference field="0"><x v="1"/></reference></format></formats></pivotTableDefinition>)")
      .part("xl/_rels/p.xml.rels", links_xml("pivotCacheDefinition", "cache.xml"))
      .part("xl/_rels/cache.xml.rels", links_xml("pivotCacheRecords", "records.xml"))
      .part("xl/records.xml", R"(<records><n v="303"/></records>)")
      .part(
          "xl/cache.xml",
          R"(<pivotCacheDefinition xmlns="{main}"><cacheSource><worksheetSource ref="A1:B4" sheet="Data"/></cacheSource>)"
          R"(<cacheFields><cacheField><sharedItems count="3"><s v="Ash"/><s v="ELM"/><s v="Yew"/></sharedItems></cacheField>)"
          R"(<cacheField><sharedItems minValue="101" maxValue="303"/><fieldGroup><rangePr startNum="101" endNum="303" groupInterval="500"/>)"
          R"(<groupItems><s v="&lt;101"/><s v="101-600"/><s v="&gt;601"/></groupItems></fieldGroup></cacheField></cacheFields></pivotCacheDefinition>)");
  const auto books = grown_and_shrunk(builder);
  CHECK(books.first.count(R"(<sharedItems count="3">)") == 1);
  CHECK_FALSE(books.first.parts.contains("xl/records.xml"));
  for (const char* text :
       {R"(<sharedItems count="1"><s v="ELM"/>)", R"(<items count="2"><item x="0" h="1"/>)",
        R"(<pageField fld="0" item="0"/>)", R"(<formats count="1"><format><reference field="0"><x v="0"/>)"})
    CHECK_MESSAGE(books.second.count(text) == 1, std::string(text));
  for (const char* secret : {"Ash", "Yew", "101", "303"})
    CHECK_MESSAGE(books.second.count(secret) == 0, std::string(secret));
}

TEST_CASE("replacing removes the thumbnail, and is refused if a data model has the cells") {
  const ScratchFolder folder;
  const auto books =
      grown_and_shrunk(crates_book().relate_package("thumbnail", "t.jpeg").part("t.jpeg", "a picture"));
  CHECK(books.first.parts.contains("t.jpeg"));
  CHECK(books.second.count("t.jpeg") + books.second.count("a picture") == 0);

  Builder builder = crates_book();
  builder.in_workbook(R"(<definedNames><definedName name="Feed">Data!$A$1:$B$4</definedName></definedNames>)")
      .part("xl/model/item.data", "Yew")
      .part("xl/connections.xml", R"(<connections><rangePr sourceName="Feed"/></connections>)");
  const std::string links = "xl/_rels/workbook.xml.rels";
  builder
      .part(
          links,
          replaced(builder.parts().at(links), "</Relationships>",
                   R"(<Relationship Id="c" Type="x/connections" Target="connections.xml"/></Relationships>)"))
      .save("in.xlsx");
  CHECK(export_error(kOneCrate, kReplaceCrates).find("data model") != std::string::npos);
  CHECK(export_error(kOneCrate, kGrowCrates).empty());
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
