#include <fmt/format.h>

#include <charconv>
#include <filesystem>

#include "core/format/xlsx/cell_decoder.h"
#include "core/xml/number_scanner.h"
#include "tests/fuzz/targets.h"
#include "tests/support/dump.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

TEST_SUITE_BEGIN("core");

TEST_CASE("the scanner and expat read each spelling of a cell alike") {
  const std::vector<std::pair<const char*, const char*>> cases{
      {R"(<c r="A1"><v>-12</v></c><c r="C1"><v>7.0000000000000007E-2</v></c>)",
       "A1=number:-12 C1=number:0.07"},
      {R"(<c r="A1" t="n"><v>4.0</v></c><c><v> 1e3 </v></c>)", "A1=number:4 B1=number:1000"},
      {R"(<c><v>9007199254740993</v></c><c><v>123456789012345678901</v></c>)",
       "A1=number:9007199254740993 B1=number:123456789012345678901"},
      {R"(<c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c><c r="C1" t="s"/>)",
       "A1=text:a B1=text: b (untrimmed)"},
      {R"(<c r="A1" t="b"><v>1</v></c><c t='b'><v>false</v></c><c t = "e"><v>#N/A</v></c>)",
       "A1=boolean:true B1=boolean:false C1=error:#N/A"},
      {R"(<c r="A1" s="1"><v>59</v></c><c r="B1" s="1"><v>60</v></c><c r="C1" s="1"><v>61.5</v></c>)",
       "A1=date:1900-02-28 B1=number:60 C1=timestamp:1900-03-01 12:00:00"},
      {R"(<c s="2"><v>0.75</v></c><c s="2"><v>-0.25</v></c><c s="3"><v>1.5</v></c><c s="99"><v>1</v></c>)",
       "A1=time:18:00:00 B1=duration:-06:00:00 C1=duration:36:00:00 D1=number:1"},
      {R"(<c t="d"><v>2024-03-01T06:30:00Z</v></c><c t="d"><v>soon</v></c>)",
       "A1=timestamp:2024-03-01 06:30:00 B1=text:soon"},
      {R"(<c r="A1" t="inlineStr"><is><t>&lt;é_x0041__x005F_x0041_</t></is></c>)", "A1=text:<éA_x0041_"},
      {R"(<c t="inlineStr"><is><r><rPr><b/></rPr><t>a</t></r><r><t>b</t></r><rPh><t>p</t></rPh></is></c>)",
       "A1=text:ab"},
      {R"(<c t="inlineStr"><is>bare</is></c><c t="inlineStr"><is> <r>a</r> <t>b</t> </is></c>)",
       "A1=text:bare B1=text:ab"},
      {R"(<c t="e" vm="1"><v>#VALUE!</v></c><c vm="2"><v>3</v></c>)", "A1=error:#VALUE!(rich) B1=number:3"},
      {R"(<c t="str"><f>"a"&amp;B1</f><v>ab</v></c><c><f>1+1</f></c>)",
       R"(A1=text:ab{"a"&B1} B1=blank:{1+1})"},
      {R"(<c t="inlineStr"><is><t><![CDATA[<b>]]></t></is></c><!-- </row> -->)", "A1=text:<b>"},
      {R"(<c r="B1" t="str"><v></v></c><c r="A1"><v>1</v></c></row><row r="1"><c r="A1" t="str"><v/></c><c r="B1"><v>2</v></c>)",
       "A1=number:1 B1=number:2"},
  };
  for (const auto& entry : cases) {
    const Parts parts = with_rows(fmt::format(R"(<row r="1">{}</row>)", entry.first));
    CHECK(dump_sheet(parts, Scanning::kOn) == entry.second);
    CHECK(dump_sheet(parts, Scanning::kOff) == entry.second);
  }
}

/// Runs between bars as XML. One that starts with ^ is raised, and one with _ lowered.
std::string runs_xml(std::string_view runs) {
  std::string xml;
  while (!runs.empty()) {
    const char* level = "baseline";
    if (consume(runs, "^")) level = "superscript";
    if (consume(runs, "_")) level = "subscript";
    const std::string_view run = runs.substr(0, runs.find('|'));
    xml += fmt::format(R"(<r><rPr><vertAlign val="{}"/></rPr><t>{}</t></r>)", level, run);
    runs.remove_prefix(std::min(run.size() + 1, runs.size()));
  }
  return xml;
}

TEST_CASE("raised and lowered digits are no part of a number, in shared and inline text") {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"71|^2", "71²(raised 2)"},
      {"71 €|^1|^,4", "71 €¹,⁴(raised 6)"},
      {"10|^-3", "10⁻³(raised 5)"},
      {"1E|^5", "1E⁵(raised 3)"},
      {"^1|71", "¹71"},
      {"1 March 202|^4", "1 March 202⁴(raised 3)"},
      {"101|_2", "101₂"},
      {"Population|^2", "Population2(raised 1)"},
      {"Population|^(a)| ", "Population(a) (untrimmed)(raised 4)"},
      {"^1| Estimated", "1 Estimated"},
      {"ABC|^12|3", "ABC123"},
      {"R$|^1|71", "R$¹71"},
      {"H|_2|O", "H2O"},
      {"71|^ |2", "71 2"},
  };
  for (const auto& entry : cases) {
    const std::string runs = runs_xml(entry.first);
    const Parts parts = with_rows(
        fmt::format(
            R"(<row><c t="inlineStr"><is>{}</is></c><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>)", runs),
        fmt::format("<si>{}</si><si><t>next</t></si>", runs));
    const std::string expected = fmt::format("A1=text:{0} B1=text:{0} C1=text:next", entry.second);
    CHECK(dump_sheet(parts, Scanning::kOn) == expected);
    CHECK(dump_sheet(parts, Scanning::kOff) == expected);
  }
}

TEST_CASE("damage is named, with the scanner and without") {
  std::string deep;
  for (int i = 0; i < 300; ++i) deep += "<x>";
  const std::vector<std::pair<std::string, const char*>> cases{
      {R"(<row r="1"><c r="A1" t="s"><v>99</v></c></row>)",
       "Data!A1: the workbook is damaged: bad shared string index"},
      {R"(<row r="1"><c r="XFE1"><v>1</v></c></row>)", "impossible address"},
      {R"(<row r="1"><c r="A1"><v>1</v></c><c r="A1"><v>2</v></c></row>)",
       "Data!A1: the workbook is damaged: impossible address"},
      {R"(<row r="2"><c><v>1</v></c></row><row r="1"><c><v>1</v></c></row>)", "follows row 2"},
      {R"(<row r="1048577"/>)", "impossible row number"},
      {R"(<row r="1"><c r="A1"><v>1</v></row>)", "damaged"},
      {"<row r=\"1\"><c r=\"A1\" t=\"inlineStr\"><is><t>\xC3\x28</t></is></c></row>", "damaged"},
      {R"(<row r="1"><c r="A1" t="inlineStr"><is><t>&nbsp;</t></is></c></row>)", "damaged"},
      {deep, "256"},
  };
  for (const auto& entry : cases) {
    for (const Scanning scanning : {Scanning::kOn, Scanning::kOff}) {
      CHECK(doctest::String(dump_sheet(with_rows(entry.first), scanning).c_str()) ==
            doctest::Contains(entry.second));
    }
  }
}

TEST_CASE("prefixes and UTF-16 are read, and a DTD is refused") {
  const std::string xml =
      R"(<x:worksheet xmlns:x="u"><x:sheetData><x:row r="2"><x:c r="B2"><x:v>5</x:v></x:c></x:row></x:sheetData></x:worksheet>)";
  std::string wide = "\xFF\xFE";
  for (const char c : xml) wide += {c, '\0'};
  const auto dump = [](const std::string& sheet) {
    return dump_sheet(Builder().sheet("Data").part("xl/worksheets/sheet1.xml", sheet).parts(), Scanning::kOn);
  };
  CHECK(dump(xml) == "B2=number:5");
  CHECK(dump(wide) == "B2=number:5");
  CHECK(doctest::String(dump("<!DOCTYPE a [<!ENTITY b 'c'>]>" + xml).c_str()) == doctest::Contains("DTD"));
}

TEST_CASE("the inputs that were kept from fuzzing pass") {
  for (const FuzzTarget& target : fuzz_targets()) {
    for (const auto& entry : std::filesystem::directory_iterator(
             std::filesystem::path(XLSX_TESTS "/fuzz/inputs") / target.name)) {
      CAPTURE(entry.path());
      CHECK_NOTHROW(target.run(read_file(entry.path())));
    }
  }
}

TEST_SUITE_END();

TEST_CASE("the scanner and expat hand over to each other anywhere in a large sheet" *
          doctest::test_suite("threads")) {
  std::string rows;
  for (int row = 1; row <= 15'000; ++row) {
    rows += fmt::format(
        R"(<row r="{0}"><c r="A{0}"><v>{0}.5</v></c><c r="B{0}" t="inlineStr"><is><t>{1}</t></is></c></row>)",
        row, row % 4001 == 0 ? "<![CDATA[</row><row r=\"1\">]]>" : "é &amp; a");
    if (row == 7000)
      rows += fmt::format("<!-- {} -->", fmt::format("{:>300000}<row r=\"9\"><c><v>1</v></c></row>", ""));
  }
  const Parts parts = with_rows(rows);
  const std::string dump = dump_sheet(parts, Scanning::kOn);
  CHECK(dump.ends_with("A15000=number:15000.5 B15000=text:é & a"));
  CHECK((dump == dump_sheet(parts, Scanning::kOff)));
}

TEST_CASE("the number scanner agrees with the library" * doctest::test_suite("properties")) {
  check_property(5000, [] {
    std::string text =
        std::to_string(any_from<std::uint64_t>(1, 9'999'999'999'999'999'999U) >> any_from(0U, 60U));
    text.insert(any_from<std::size_t>(1, text.size()), ".");
    text = any_of({"", "-"}) + text + any_of({"", "", "0", "E-2", "E-7"});
    const std::string padded = text + "<" + std::string(kScanPadding, '\0');
    Value scanned;
    const char* end = scan_number(padded.data(), scanned);
    RC_PRE((end != nullptr && *end == '<'));
    const Value parsed = parse_number_cell(text).value();
    RC_ASSERT(scanned.kind == parsed.kind && scanned.integer == parsed.integer);
  });
}

}  // namespace
}  // namespace xlsx::test
