#include <doctest/doctest.h>
#include <fmt/format.h>

#include <memory>
#include <string>
#include <utility>

#include "core/format/ods/ods_workbook.h"
#include "core/format/ods/table_skimmer.h"
#include "core/formula/open_document.h"
#include "tests/support/fuzz_ods.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

std::string ods_cell(std::string_view attributes, std::string_view content = "") {
  return fmt::format("<table:table-cell{}{}>{}</table:table-cell>", attributes.empty() ? "" : " ", attributes,
                     content);
}
std::string ods_text(std::string_view paragraph) {
  return ods_cell("", fmt::format("<text:p>{}</text:p>", paragraph));
}
std::string ods_row(std::string_view cells, std::string_view attributes = "") {
  return fmt::format("<table:table-row{}{}>{}</table:table-row>", attributes.empty() ? "" : " ", attributes,
                     cells);
}
std::string ods_value(std::string_view type, std::string_view value, std::string_view style = "none") {
  const bool is_number = type == "float" || type == "percentage" || type == "currency";
  return ods_cell(
      fmt::format(
          R"(table:style-name="{}" office:value-type="{}" office:{}value="{}" calcext:value-type="{}")",
          style, type, is_number ? "" : std::string(type) + "-", value, type),
      "<text:p>shown</text:p>");
}

std::string read_ods(const Parts& parts, const Limits& limits = {}) {
  std::string dump = dump_ods(zip(parts), Scanning::kOn, limits);
  CHECK(dump == dump_ods(zip(parts), Scanning::kOff, limits));
  return dump;
}
std::string read_ods_cells(std::string_view cells) { return read_ods(ods_with_rows(ods_row(cells))); }

struct OpenOds {
  explicit OpenOds(const Parts& parts)
      : source(as_blob(zip(parts))),
        workbook({source}, Package::open(std::make_shared<const Input>(source, Limits()), resources)) {}

  Resources resources;
  Source source;
  ods::OdsWorkbook workbook;
};

std::string varied_ods_row() {
  return ods_row(
      ods_value("float", "-1.25") + ods_value("date", "2024-03-01T06:30:00") + ods_value("time", "PT26H") +
          ods_cell(R"(office:value-type="string" calcext:value-type="string")", "<text:p>é b</text:p>") +
          ods_cell(R"(table:formula="of:=1&amp;é" table:number-rows-spanned="2")",
                   R"(<text:p>a&lt;<text:s text:c="2"/></text:p><text:p/>)") +
          "<table:covered-table-cell/>",
      R"(table:number-rows-repeated="2")");
}

}  // namespace

TEST_SUITE_BEGIN("core");

TEST_CASE("an ods cell has the kind that its type and style give it") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {ods_value("percentage", "0.25"), "number:0.25"},
      {ods_value("currency", "1E+3"), "number:1000"},
      {ods_value("float", "NaN"), "text:NaN"},
      {ods_value("float", "45352", "date"), "date:2024-03-01"},
      {ods_value("boolean", "true"), "boolean:true"},
      {ods_value("string", "kept"), "text:kept"},
      {ods_value("date", "2024-03-01T00:00:00", "date"), "date:2024-03-01"},
      {ods_value("date", "2024-03-01", "stamp"), "timestamp:2024-03-01 00:00:00"},
      {ods_value("date", "1850-03-01T06:30:00", "date"), "timestamp:1850-03-01 06:30:00"},
      {ods_value("time", "PT06H30M00S", "clock"), "time:06:30:00"},
      {ods_value("time", "PT06H30M00S", "elapsed"),
       "duration:" + plain_text(Value::of(Kind::kDuration, 390 * kMinute))},
      {ods_value("time", "-PT1H", "clock"), "duration:" + plain_text(Value::of(Kind::kDuration, -kHour))},
      {ods_value("time", "PT1088454H", "clock"), "timestamp:2024-03-01 06:00:00"},
      {ods_cell(
           R"(table:formula="of:=1/0" office:value-type="string" office:string-value="" calcext:value-type="error")",
           "<text:p>#DIV/0!</text:p>"),
       "error:#DIV/0!{1/0}"},
      {ods_cell(R"(table:formula="oooc:=[.B1]" office:value-type="float" office:value="0")",
                "<text:p>Err:502</text:p>"),
       "error:Err:502{B1}"},
      {ods_cell(R"(table:formula="of:=1")"), "blank:{1}"},
      {ods_text("#N/A"), "text:#N/A"},
      {ods_text(R"(a<text:s text:c="2"/>_x0041_<text:tab/>c<text:line-break/>d</text:p><text:p>e)"),
       "text:a  _x0041_\tc\nd\ne"},
      {ods_text("\n  <text:span>a</text:span>\n "), "text:a"},
      {ods_text(R"(71<text:span text:style-name="up">2</text:span>)"), "text:71²(raised 2)"},
      {ods_cell("", "<draw:frame><table:table>" + ods_row(ods_text("no")) +
                        "</table:table></draw:frame><text:p>a</text:p>"),
       "text:a"},
  };
  for (const auto& [cell, expected] : cases) CHECK(read_ods_cells(cell) == "A1=" + expected);
}

TEST_CASE("ods repeats are counted out, and those past the sheet are damage only if they are filled") {
  const std::string twice = ods_cell(R"(table:number-columns-repeated="2")", "<text:p>a</text:p>");
  const std::string gap = ods_cell(R"(table:number-columns-repeated="99999999999")");
  const std::string many = R"(table:number-rows-repeated="1048577")";
  CHECK(read_ods(ods_with_rows(ods_row("", R"(table:number-rows-repeated="8")") +
                               ods_row(twice + gap, R"(table:number-rows-repeated="2")") +
                               ods_row(gap, many))) == "A9=text:a B9=text:a A10=text:a B10=text:a");
  CHECK(read_ods(ods_with_rows(ods_row(twice, many)))
            .ends_with("S!A1: the workbook is damaged: impossible address: the rows go past row 1048576"));
  CHECK(read_ods_cells(gap + twice).ends_with("the cells go past column XFD"));
  CHECK(read_ods_cells(ods_cell(R"(table:number-columns-repeated="-1")"))
            .ends_with("number-columns-repeated is '-1'"));
  CHECK(read_ods(ods_with_rows(ods_row(ods_text(R"(<text:s text:c="900000000"/>)"))), {.max_memory = 1 << 20})
            .find("max_memory") != std::string::npos);
}

TEST_CASE("ods groups, default styles, merges, links and comments") {
  const std::string day = ods_cell(R"(office:value-type="float" office:value="45352")");
  CHECK(
      read_ods(ods_with_rows(
          R"(<table:table-column table:default-cell-style-name="date"/><table:table-row-group><table:table-header-rows>)" +
          ods_row(day + day) + "</table:table-header-rows>" +
          ods_row(day, R"(table:visibility="filter" table:default-cell-style-name="stamp")") +
          "</table:table-row-group>")) ==
      "A1=date:2024-03-01 B1=number:45352 hidden:2 A2=timestamp:2024-03-01 00:00:00");
  CHECK(read_ods_cells(ods_cell(R"(table:number-columns-spanned="2")",
                                "<office:annotation><dc:creator>Author</dc:creator><dc:date>2024</"
                                "dc:date><text:p>note</text:p></office:annotation>") +
                       "<table:covered-table-cell><text:p>under</text:p></table:covered-table-cell>" +
                       ods_text(R"(<text:a xlink:href="#S.B2">go</text:a>)")) ==
        "B1=text:under C1=text:go merge:A1:B1 link:C1:#S!B2 comment:A1:Author:note");
}

TEST_CASE("ods data styles become format codes") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"(<number:number number:min-integer-digits="1"/>)", "General"},
      {R"(<number:number number:decimal-places="2" number:min-integer-digits="1" number:grouping="true"/><number:text> kg</number:text>)",
       R"(#,##0.00" kg")"},
      {R"(<number:number number:decimal-places="0" number:min-integer-digits="9"><number:embedded-text number:position="4">-</number:embedded-text></number:number>)",
       "00000-0000"},
      {R"(<number:scientific-number number:decimal-places="2" number:min-integer-digits="1" number:min-exponent-digits="2"/>)",
       "0.00E+00"},
      {R"(<number:text>-</number:text><number:number number:decimal-places="0"/><style:map style:condition="value()&gt;=0" style:apply-style-name="padded"/>)",
       "00000;-#"},
  };
  for (const auto& [elements, code] : cases) {
    OpenOds file(ods_with_rows(
        ods_row(ods_value("float", "1", "child")),
        R"(<number:number-style style:name="N">)" + elements +
            R"(</number:number-style><style:style style:name="own" style:family="table-cell" style:data-style-name="N"/>)"
            R"(<style:style style:name="child" style:family="table-cell" style:parent-style-name="own"/>)"));
    CHECK(file.workbook.styles().format_code(
              file.workbook.open_rows(file.workbook.sheet_at(1), {})->next()->cells[0].style) == code);
  }
}

TEST_CASE("ods sheets, names, page texts and properties") {
  Parts parts = ods_with(
      R"(<table:calculation-settings><table:null-date table:date-value="1904-01-01"/></table:calculation-settings>)"
      R"(<table:table table:name="A b" table:style-name="gone"><!-- </table:table> --><table:named-expressions>)"
      R"(<table:named-range table:name="n" table:cell-range-address="$'A b'.$A$1:.$B$2"/></table:named-expressions></table:table>)"
      R"(<table:table table:name="B" table:style-name="paged"/>)",
      R"(<style:style style:name="paged" style:family="table" style:master-page-name="M"/>)");
  parts["styles.xml"] =
      R"(<office:document-styles><office:master-styles><style:master-page style:name="M"><style:header><style:region-left><text:p>R&amp;D</text:p></style:region-left>)"
      "<style:region-right><text:p><text:page-number>1</text:page-number></text:p></style:region-right></"
      "style:header></style:master-page></office:master-styles></office:document-styles>";
  parts["meta.xml"] =
      R"(<d><office:meta><dc:title>T</dc:title><meta:user-defined meta:name="n" meta:value-type="float">2</meta:user-defined></office:meta></d>)";
  OpenOds file(parts);
  Workbook& workbook = file.workbook;
  REQUIRE(workbook.sheets().size() == 2);
  CHECK(workbook.sheet_at(1).visibility == Visibility::kHidden);
  CHECK(workbook.date_system() == DateSystem::k1904);
  CHECK(workbook.defined_names().at(0).formula == "'A b'!$A$1:$B$2");
  CHECK(workbook.defined_names().at(0).scope == 1);
  CHECK(workbook.read_outline(workbook.sheet_at(2), {.page_texts = true})->page_header() == "&LR&&D&R&P");
  CHECK(workbook.properties(PropertySet::kBuiltin).at(0).value.get().text() == "T");
  CHECK(workbook.properties(PropertySet::kCustom).at(0).value.get().integer == 2);
  CHECK(syntax::from_open_formula(R"(of:=IF([.A1]![.B1];{1;2|3;4};#REF!&";"))") ==
        R"(IF(A1 B1,{1,2;3,4},#REF!&";"))");
  CHECK(syntax::from_open_formula(R"(of:=SUM([$S.A1:.B2])&"[.A1]")") == R"(SUM(S!A1:B2)&"[.A1]")");
}

TEST_CASE("large ods sheets can be read in any order, and in part") {
  std::string body;
  for (const char* name : {"a", "b", "c"}) {
    body += fmt::format(R"(<table:table table:name="{}">)", name);
    for (int i = 0; i < 1200; ++i) body += ods_row(ods_text(name + std::string(1000, 'x')));
    body += "</table:table>";
  }
  OpenOds file(ods_with(body));
  for (const int position : {2, 2, 3, 1, 3, 1, 2}) {
    const Sheet& sheet = file.workbook.sheet_at(position);
    CHECK(file.workbook.open_rows(sheet, {})->next()->number == 1);
    const auto rows = file.workbook.open_rows(sheet, {});
    int count = 0;
    while (const Row* row = rows->next()) count += row->cells[0].value.text().starts_with(sheet.name) ? 1 : 0;
    CHECK(count == 1200);
  }
}

TEST_CASE("the tables of an ods are found wherever its blocks are cut") {
  struct Names final : XmlHandler {
    void open(const Element& element) override { seen.append(element.name()).append(" "); }
    std::string seen;
  };
  const std::string_view xml =
      "<a><t:table n='>'><r>a table "
      "<![CDATA[</t:table>]]><t:table/><t:table></t:table></r><t:named-expressions><n/></"
      "t:named-expressions></t:table ><b/></a>";
  for (std::size_t cut = 0; cut < xml.size(); ++cut) {
    Names names;
    XmlParser parser(names, "");
    ods::TableSkimmer skimmer(parser, "");
    skimmer.feed(xml.substr(0, cut), false);
    skimmer.feed(xml.substr(cut), true);
    CHECK(names.seen == "a table named-expressions n b ");
  }
}

TEST_CASE("an ods that is cut short is an error") {
  const Parts whole = ods_with_rows(varied_ods_row());
  for (std::size_t size = 0; size < whole.at("content.xml").size(); ++size) {
    Parts parts = whole;
    parts["content.xml"].resize(size);
    CHECK(dump_ods(zip(parts, false), Scanning::kOn).starts_with("error: the BLOB"));
  }
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("properties");

TEST_CASE("the ods scanner and expat agree on changed rows") {
  check_property(1500, [] {
    std::string xml = varied_ods_row();
    xml.replace(any_from<std::size_t>(0, xml.size() - 1), any_from<std::size_t>(0, 2),
                any_of({"", " ", "\n", "\r", "\"", "<", ">", "&", "&#10;", "0", "9", ".", "E", "\xC3", "]]>",
                        "<text:s/>"}));
    fuzz_ods(xml);
  });
}

TEST_CASE("an ods with a changed byte is an error or reads the same") {
  const std::string whole = zip(ods_with_rows(varied_ods_row()));
  const std::string expected = dump_ods(whole, Scanning::kOn);
  check_property(300, [&] {
    std::string bytes = whole;
    char& byte = bytes[any_from<std::size_t>(0, bytes.size() - 1)];
    byte = static_cast<char>(byte ^ any_from(1, 255));
    const std::string dump = dump_ods(bytes, Scanning::kOn);
    RC_ASSERT(dump == expected || dump.starts_with("error: "));
  });
}

TEST_SUITE_END();

}  // namespace xlsx::test
