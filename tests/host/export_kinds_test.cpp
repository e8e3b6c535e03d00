// Exports into workbooks with macros, and into Strict ones.

#include <doctest/doctest.h>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "tests/host/database.h"
#include "tests/host/exported_parts.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

constexpr const char* kOneItem = "SELECT ''nut'' AS item, 6 AS qty";

/// Saves `in.xlsm` with its macros in `xl/<name>`, and returns their bytes.
std::string save_macro_book(const std::string& name) {
  std::string project;
  for (int i = 0; i < 70'000; ++i) project += static_cast<char>(i % 257);
  Parts parts = Builder().before(R"(<sheetPr codeName="Stock"/>)").rows("item|qty\nbolt|2").parts();
  std::string& links = parts.at("xl/_rels/workbook.xml.rels");
  links.insert(
      links.rfind("</"),
      R"(<Relationship Id="rId9" Type="http://schemas.microsoft.com/office/2006/relationships/vbaProject")"
      R"( Target=")" +
          name + R"("/>)");
  parts["xl/" + name] = project;
  parts["[Content_Types].xml"] =
      R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
      R"(<Default Extension="bin" ContentType="application/vnd.ms-office.vbaProject"/>)"
      R"(<Override PartName="/xl/workbook.xml" ContentType="application/vnd.ms-excel.sheet.macroEnabled.main+xml"/></Types>)";
  write_file("in.xlsm", zip(parts));
  return project;
}

Parts in_strict_dialect(Parts parts) {
  const auto rename = [&](std::string_view from, std::string_view to) {
    for (auto& [name, xml] : parts) {
      for (std::size_t at = xml.find(from); at != std::string::npos; at = xml.find(from, at))
        xml.replace(at, from.size(), to);
    }
  };
  rename("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml");
  rename("schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument");
  return parts;
}

std::size_t count_transitional_names(const ExportedParts& book) {
  return book.count("org/spreadsheetml/2006") + book.count("org/officeDocument/2006") +
         book.count("org/drawingml/2006");
}

TEST_SUITE_BEGIN("host");

TEST_CASE("macros are kept byte for byte, with the names that they call sheets by") {
  const ScratchFolder folder;
  const std::string project = save_macro_book("vbaProject.bin");
  std::string keys = ", 'template', 'in.xlsm', ";
  SUBCASE("a new sheet") { keys += "'sheet', 'New'"; }
  SUBCASE("appending") { keys += "'sheet', 'Data', 'if_exists', 'append'"; }
  SUBCASE("replacing") { keys += "'sheet', 'Data', 'if_exists', 'replace'"; }
  const ExportedParts book = export_parts(kOneItem, keys, "out.XLSM");
  CHECK((book.parts.at("xl/vbaProject.bin") == project));
  CHECK(book.count("relationships/vbaProject") == 1);
  CHECK(book.count("vnd.ms-office.vbaProject") == 1);
  CHECK(book.count("sheet.macroEnabled.main+xml") == 1);
  CHECK(book.count(R"(codeName="Stock")") == 1);
}

TEST_CASE("macros are refused under a name that can't hold them") {
  const ScratchFolder folder;
  for (const char* part : {"vbaProject.bin", "code.bin"}) {
    save_macro_book(part);
    for (const char* path : {"out.xlsx", "out.XLSX", "out.xltx"}) {
      CHECK(export_error(kOneItem, ", 'template', 'in.xlsm', 'sheet', 'New'", path).find("ends in .xlsm") !=
            std::string::npos);
      CHECK(!std::filesystem::exists(path));
    }
  }
}

TEST_CASE("a workbook's content type agrees with its name, or else with its macros") {
  const ScratchFolder folder;
  CHECK(export_parts(kOneItem, "", "empty.xlsm").count("sheet.macroEnabled.main+xml") == 1);
  const ExportedParts plain = export_parts(kOneItem, ", 'template', 'empty.xlsm', 'sheet', 'New'");
  CHECK(plain.count("macroEnabled") == 0);
  CHECK(plain.count("spreadsheetml.sheet.main+xml") == 1);

  save_macro_book("vbaProject.bin");
  const std::string keys = ", 'template', 'in.xlsm', 'sheet', 'New'";
  CHECK(export_parts(kOneItem, keys, "out.xltm").count("template.macroEnabled.main+xml") == 1);
  CHECK(export_parts(kOneItem, keys, "out").count("sheet.macroEnabled.main+xml") == 1);
}

TEST_CASE("a Strict workbook stays Strict, and keeps its dates") {
  const ScratchFolder folder;
  Builder builder;
  builder.rows("item|qty\nbolt|2")
      .sheet("Dates")
      .row(R"(<c r="{}" t="d" s="1"><v>2024-03-01</v></c>|2024-03-02|=Data!B2 -> 2)");
  std::string keys;
  SUBCASE("a new sheet") { keys = ", 'sheet', 'New', 'title', 'Stock', 'totals', '[\"qty\"]'"; }
  SUBCASE("appending") { keys = ", 'sheet', 'Data', 'if_exists', 'append'"; }
  SUBCASE("replacing") { keys = ", 'sheet', 'Data', 'if_exists', 'replace'"; }
  SUBCASE("a block") { keys = ", 'range', 'Dates!A3'"; }
  SUBCASE("a split") { keys = ", 'split_by', 'qty'"; }
  write_file("out.xlsx", zip(in_strict_dialect(builder.parts())));
  CHECK(count_transitional_names(export_parts(kOneItem, keys)) == 0);
  Database database;
  CHECK(database("SELECT count(*) FROM xlsx_cells('out.xlsx') WHERE value = 'nut'") == "1");
  CHECK(database("SELECT value FROM xlsx_cells('out.xlsx') WHERE sheet = 'Dates' AND address = 'A1'") ==
        "'2024-03-01'");
}

TEST_CASE("a chart in a Strict workbook is Strict, and is replaced with its sheet") {
  const ScratchFolder folder;
  write_file("out.xlsx", zip(in_strict_dialect(Builder().row("1").parts())));
  for (const std::string kind : {"column", "bar", "line", "pie", "scatter"}) {
    CAPTURE(kind);
    const ExportedParts book = export_parts(
        "SELECT 1 AS x, 2 AS y", ", 'sheet', 'Chart', 'if_exists', 'replace', 'chart', '" + kind + "'");
    CHECK(count_transitional_names(book) == 0);
    CHECK(book.count("purl.oclc.org/ooxml/officeDocument/relationships/drawing\"") == 1);
    CHECK(book.count("purl.oclc.org/ooxml/officeDocument/relationships/chart\"") == 1);
    CHECK(book.count("purl.oclc.org/ooxml/drawingml/spreadsheetDrawing") == 1);
    CHECK(book.count("drawingml.chart+xml") == 1);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
