// What refers to the cells that an export changes: pivot tables, the calculation chain and sparklines.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>
#include <string_view>

#include "tests/host/database.h"
#include "tests/host/exported_parts.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

constexpr const char* kOneSale = "SELECT ''West'' AS region, 3 AS amount";
constexpr const char* kAppendSale = ", 'sheet', 'Sales', 'if_exists', 'append'";
constexpr const char* kAppendToTable = ", 'range', 'T', 'if_exists', 'append'";
constexpr std::string_view kRefreshes = R"(refreshOnLoad="1")";

Builder sales_book() {
  Builder builder;
  builder.sheet("Sales").rows("region|amount\nNorth|1\nSouth|2");
  return builder;
}

/// Adds a sheet with a pivot table in A3:B6. `source` is the attributes of its cache's `worksheetSource`.
void add_pivot_sheet(Builder& builder, int number, std::string_view source) {
  builder.sheet(fmt::format("Pivot{}", number))
      .rows("\n\nregion|sum")
      .relate("pivotTable", fmt::format("../pivotTables/table{}.xml", number))
      .part(fmt::format("xl/pivotTables/table{}.xml", number),
            R"(<pivotTableDefinition xmlns="{main}"><location ref="A3:B6"/></pivotTableDefinition>)")
      .part(fmt::format("xl/pivotTables/_rels/table{}.xml.rels", number),
            fmt::format(
                R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)"
                R"(<Relationship Id="rId1" Type="{{rels}}/pivotCacheDefinition" Target="../cache{}.xml"/>)"
                "</Relationships>",
                number))
      .part(fmt::format("xl/cache{}.xml", number),
            fmt::format(
                R"(<pivotCacheDefinition xmlns="{{main}}" xmlns:r="{{rels}}"><cacheSource type="worksheet">)"
                "<worksheetSource {}/></cacheSource></pivotCacheDefinition>",
                source));
}

/// Sparklines as Excel writes them, from the cells in `data` into the cell `place`.
std::string sparkline_xml(std::string_view data, std::string_view place) {
  return fmt::format(
      R"(<extLst><ext uri="{{05C60535-1F16-4fd2-B633-F4F36F0B64E0}}")"
      R"( xmlns:x14="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main">)"
      R"(<x14:sparklineGroups xmlns:xm="http://schemas.microsoft.com/office/excel/2006/main">)"
      "<x14:sparklineGroup><x14:sparklines><x14:sparkline><xm:f>{}</xm:f><xm:sqref>{}</xm:sqref>"
      "</x14:sparkline></x14:sparklines></x14:sparklineGroup></x14:sparklineGroups></ext></extLst>",
      data, place);
}

void add_sales_table(Builder& builder, bool has_totals_row) {
  builder.relate("table", "../tables/table1.xml")
      .part(
          "xl/tables/table1.xml",
          fmt::format(
              R"(<table xmlns="{{main}}" id="1" name="T" displayName="T" {}><tableColumns count="2">)"
              R"(<tableColumn id="1" name="region"/><tableColumn id="2" name="amount"/></tableColumns></table>)",
              has_totals_row ? R"(ref="A1:B4" totalsRowCount="1")" : R"(ref="A1:B3")"));
}

TEST_SUITE_BEGIN("host");

TEST_CASE("a pivot table's source range follows its rows, and is refreshed") {
  const ScratchFolder folder;
  Builder builder = sales_book();
  add_sales_table(builder, false);
  add_pivot_sheet(builder, 1, R"(ref="A1:B3" sheet="Sales")");
  builder.save("in.xlsx");
  const std::string keys = ", 'template', 'in.xlsx', 'range', 'T', 'if_exists', ";
  const ExportedParts longer = export_parts(kOneSale, keys + "'append'", "longer.xlsx");
  CHECK(longer.count(R"(<worksheetSource ref="A1:B4")") == 1);
  CHECK(longer.count(kRefreshes) == 1);
  const ExportedParts shorter = export_parts(kOneSale, keys + "'replace'", "shorter.xlsx");
  CHECK(shorter.count(R"(<worksheetSource ref="A1:B2")") == 1);
  CHECK(shorter.count(kRefreshes) == 1);
}

TEST_CASE("a pivot table is refreshed however it reaches the changed cells") {
  const ScratchFolder folder;
  Builder builder = sales_book();
  std::string source;
  SUBCASE("a range with room to spare") { source = R"(ref="A1:B9" sheet="sales")"; }
  SUBCASE("whole columns") { source = R"(ref="A1:B1048576" sheet="Sales")"; }
  SUBCASE("an Excel table") {
    add_sales_table(builder, false);
    source = R"(name="T")";
  }
  SUBCASE("a name that is calculated") {
    builder.in_workbook(
        R"(<definedNames><definedName name="All">OFFSET(Sales!$A$1,0,0,COUNTA(Sales!$A:$A),2))"
        "</definedName></definedNames>");
    source = R"(name="All")";
  }
  SUBCASE("formulas in another sheet") {
    builder.sheet("Sums").rows("total\n=SUM(Sales!B:B) -> 3");
    source = R"(ref="A1:A2" sheet="Sums")";
  }
  add_pivot_sheet(builder, 1, source);
  builder.save("out.xlsx");
  CHECK(export_parts(kOneSale, kAppendSale).count(kRefreshes) == 1);
}

TEST_CASE("a refresh reaches what reads the pivot table") {
  const ScratchFolder folder;
  Builder builder = sales_book();
  add_sales_table(builder, false);
  add_pivot_sheet(builder, 1, R"(ref="A3:B6" sheet="Pivot2")");
  add_pivot_sheet(builder, 2, R"(ref="A1:B3" sheet="Sales")");
  builder.sheet("Summary").row("=Pivot1!B6 -> 777").save("out.xlsx");
  const ExportedParts book = export_parts(kOneSale, kAppendToTable);
  CHECK(book.count(kRefreshes) == 2);
  CHECK(book.count("<f>Pivot1!B6</f>") == 1);
  CHECK(book.count("<v>777</v>") == 0);
}

TEST_CASE("a pivot table that reads other cells is left as it was") {
  const ScratchFolder folder;
  Builder builder = sales_book();
  builder.sheet("Costs").rows("region|amount\nNorth|5");
  add_pivot_sheet(builder, 1, R"(ref="A1:B2" sheet="Costs")");
  add_pivot_sheet(builder, 2, R"(ref="A1:B3" sheet="Sales" r:id="rId1")");
  builder.save("out.xlsx");
  const ExportedParts book = export_parts(kOneSale, kAppendSale);
  for (const char* part : {"xl/cache1.xml", "xl/cache2.xml", "xl/pivotTables/table1.xml"})
    CHECK(book.parts.at(part) == builder.parts().at(part));
}

TEST_CASE("a record's sparkline is filled down") {
  const ScratchFolder folder;
  sales_book().after(sparkline_xml("Sales!A3:B3", "C3")).save("out.xlsx");
  CHECK(export_parts(kOneSale, kAppendSale).count("<xm:f>Sales!A4:B4</xm:f><xm:sqref>C4</xm:sqref>") == 1);
}

TEST_CASE("an export does not write over a pivot table") {
  const ScratchFolder folder;
  Builder builder = sales_book();
  add_pivot_sheet(builder, 1, R"(ref="A1:B3" sheet="Sales")");
  builder.save("out.xlsx");
  const std::string before = read_file("out.xlsx");
  for (const std::string place :
       {"'sheet', 'Pivot1'", "'range', 'Pivot1!B6'", "'range', 'Pivot1!A3', 'header', 'off'"}) {
    CAPTURE(place);
    CHECK(export_error(kOneSale, ", 'if_exists', 'replace', " + place).find("pivot table") !=
          std::string::npos);
    CHECK(read_file("out.xlsx") == before);
  }
  CHECK(export_parts(kOneSale, ", 'range', 'Pivot1!D3'").count(kRefreshes) == 0);
}

TEST_CASE("the calculation chain goes when cells change, and a full calculation is asked for") {
  const ScratchFolder folder;
  Builder builder = sales_book();
  builder.sheet("Sums").row("=SUM(Sales!B:B) -> 777").sheet("Apart").row("=1+887 -> 888");
  builder.in_workbook(R"(<calcPr calcId="191029" iterate="1"/>)")
      .part("xl/calcChain.xml", R"(<calcChain xmlns="{main}"><c r="A1" i="2"/><c r="A1" i="3"/></calcChain>)")
      .part("[Content_Types].xml",
            R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
            R"(<Override PartName="/xl/calcChain.xml" ContentType="application/)"
            R"(vnd.openxmlformats-officedocument.spreadsheetml.calcChain+xml"/></Types>)");
  std::string links = builder.parts().at("xl/_rels/workbook.xml.rels");
  links.insert(links.rfind("</"),
               R"(<Relationship Id="rId9" Type="{rels}/calcChain" Target="calcChain.xml"/>)");
  builder.part("xl/_rels/workbook.xml.rels", links).save("out.xlsx");

  const ExportedParts added = export_parts(kOneSale, ", 'sheet', 'New'");
  CHECK(added.parts.at("xl/calcChain.xml") == builder.parts().at("xl/calcChain.xml"));
  CHECK(added.count("<v>777</v>") == 1);

  const ExportedParts changed = export_parts(kOneSale, kAppendSale);
  CHECK(!changed.parts.contains("xl/calcChain.xml"));
  CHECK(changed.count("calcChain") == 0);
  CHECK(changed.count("<calcPr") == 1);
  CHECK(changed.count(R"(fullCalcOnLoad="1")") == 1);
  CHECK(changed.count(R"(iterate="1")") == 1);
  CHECK(changed.count("<v>777</v>") == 0);
  CHECK(changed.count("<v>888</v>") == 1);
}

TEST_CASE("a sparkline follows a whole column of an Excel table, and nothing less") {
  const ScratchFolder folder;
  Builder builder = sales_book();
  add_sales_table(builder, false);
  builder.after(sparkline_xml("Sales!B2:B3", "D1"));
  builder.sheet("Whole").after(sparkline_xml("Sales!B2:B3", "A1"));
  builder.sheet("Across").after(sparkline_xml("Sales!A3:B3", "A2"));
  builder.sheet("Own").after(sparkline_xml("Own!B2:B3", "A3")).save("out.xlsx");
  const ExportedParts book = export_parts(kOneSale, kAppendToTable);
  CHECK(book.count(sparkline_xml("Sales!B2:B4", "D1")) == 1);
  CHECK(book.count(sparkline_xml("Sales!B2:B4", "A1")) == 1);
  CHECK(book.count(sparkline_xml("Sales!A3:B3", "A2")) == 1);
  CHECK(book.count(sparkline_xml("Own!B2:B3", "A3")) == 1);
}

TEST_CASE("a sparkline in a totals row moves with it") {
  const ScratchFolder folder;
  Builder builder = sales_book();
  add_sales_table(builder, true);
  builder.row("Total").after(sparkline_xml("Sales!B2:B3", "B4")).save("out.xlsx");
  CHECK(export_parts(kOneSale, kAppendToTable).count(sparkline_xml("Sales!B2:B4", "B5")) == 1);
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
