#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>
#include <vector>

#include "core/format/xls/record_ids.h"
#include "tests/host/database.h"
#include "tests/support/compound_builder.h"
#include "tests/support/xls_builder.h"

namespace xlsx::test::biff {
namespace {

namespace ids = xlsx::record;

/// The values of a workbook's cells, or its error.
std::string values_in(const std::string& file) {
  const ScratchFolder folder;
  write_file("a.xls", file);
  return Database()("SELECT group_concat(value, ' ') FROM xlsx_cells('a.xls')");
}
bool is_damaged(const std::string& file) { return values_in(file).find("damaged") != std::string::npos; }

std::string number_in(unsigned row, double number) { return cell(ids::kNumber3, row, 0, real(number)); }
std::string zeros(std::size_t count) { return {std::string(count, '\0')}; }
std::string opening(unsigned type) { return record(ids::kBof5, words({0x600, type}) + zeros(12)); }

/// Each sheet is all that follows its BOF record. `error` is added to the offsets in the list.
std::string with_sheets(const std::vector<std::string>& sheets, std::uint32_t error = 0) {
  const auto entry = [](std::size_t offset, std::size_t index) {
    return record(ids::kBoundSheet, dword(static_cast<std::uint32_t>(offset)) + bytes({0, 0, 1, 0}) +
                                        static_cast<char>('a' + index));
  };
  std::string head = opening(5);
  std::string tail = record(ids::kEof);
  const std::size_t head_size = head.size() + sheets.size() * entry(0, 0).size();
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    head += entry(head_size + tail.size() + error, i);
    tail += opening(0x10) + sheets[i];
  }
  return compound_file({{"Workbook", head + tail}});
}

std::string old_label(unsigned row, const std::string& text, unsigned style = 0) {
  return cell(ids::kLabel3, row, 0, words({static_cast<unsigned>(text.size())}) + text, style);
}

/// Style 2 has a Cyrillic font and style 3 a Greek one. No font has the number 4.
std::string excel_95(const std::string& cells, unsigned code_page = 0) {
  std::string globals = code_page != 0 ? record(ids::kCodePage, words({code_page})) : "";
  for (const unsigned character_set : {0U, 204U, 0U, 0U, 161U})
    globals += record(ids::kFont, words({200, 0, 0, 400, 0}) + bytes({0, 0, character_set, 0, 1, 'F'}));
  for (const unsigned font : {1U, 5U}) globals += record(ids::kXf5, words({font, 0}) + zeros(12));
  return workbook(cells, globals, Version::k5);
}

}  // namespace

TEST_SUITE_BEGIN("core");

TEST_CASE("xls: empty records of type 0 are passed over, up to a sector of zeros") {
  const std::string table = record(ids::kSharedStrings, dword(1) + dword(1) + words({2}) + bytes({0, 'a'})) +
                            zeros(4) + record(ids::kContinue, bytes({0, 'b'}));
  CHECK(values_in(workbook(
            zeros(4) + cell(ids::kSharedLabel, 0, 0, dword(0)) + zeros(8) + number_in(1, 2) + zeros(4),
            zeros(4) + table + zeros(4))) == "'ab 2'");
  CHECK(values_in(workbook(number_in(0, 1) + zeros(508) + number_in(1, 2))) == "'1 2'");
  CHECK(is_damaged(workbook(number_in(0, 1) + zeros(512) + number_in(1, 2))));
  // These zeros start within the first cell.
  CHECK(is_damaged(workbook(number_in(0, 0) + zeros(504) + number_in(1, 2))));
}

TEST_CASE("xls: a sheet with no EOF record ends where the next starts") {
  const std::string closed = number_in(0, 9) + record(ids::kEof);
  const std::string chart = opening(0x20) + number_in(5, 5) + record(ids::kEof);
  CHECK(values_in(with_sheets({number_in(0, 1), "", number_in(0, 2) + zeros(4), closed})) == "'1 2 9'");
  CHECK(values_in(with_sheets({number_in(0, 1) + chart, closed})) == "'1 9'");
  CHECK(values_in(with_sheets({number_in(0, 1) + chart, closed}, 3)) == "'1 9'");
  CHECK(is_damaged(with_sheets({closed, number_in(0, 1)})));
  CHECK(is_damaged(with_sheets({number_in(0, 1) + zeros(512), closed})));
  CHECK(is_damaged(with_sheets({number_in(0, 1) + opening(0x20), closed})));
}

TEST_CASE("xls: a spare byte after wide text is dropped, within a string or at its end") {
  const std::string table =
      record(ids::kSharedStrings, dword(2) + dword(2) + words({3}) + '\1' + wide(u"a")) +
      record(ids::kContinue, '\1' + wide(u"b") + 'x') + record(ids::kContinue, '\1' + wide(u"c") + 'x') +
      record(ids::kContinue, words({1}) + bytes({0, 'd'}));
  CHECK(values_in(workbook(cell(ids::kSharedLabel, 0, 0, dword(0)) + cell(ids::kSharedLabel, 1, 0, dword(1)),
                           table)) == "'abc d'");
}

TEST_CASE("xls: the font of a cell or a run names the encoding, and otherwise the code page does") {
  const std::string cells =
      old_label(0, "\xE8") + old_label(1, "\xE8", 2) + old_label(2, "\xE8", 3) +
      cell(ids::kRichLabel, 3, 0, words({3}) + "\xE8\xE8\xE8" + bytes({2, 1, 5, 2, 0}), 2) +
      cell(ids::kFormula, 4, 0, words({0, 0, 0, 0xFFFF, 0, 0, 0, 3}) + bytes({0x1E, 1, 0}), 2) +
      record(ids::kString3, words({1}) + "\xE8");
  CHECK(values_in(excel_95(cells, 1250)) == "'č и θ иθč и'");
}

TEST_CASE("xls: text in an encoding that nothing names is a warning, until the setting names it") {
  const ScratchFolder folder;
  const std::string file = excel_95(old_label(0, "name") + old_label(1, "\xE8", 2) + old_label(2, "\xE8"));
  for (int i = 0; i < 12; ++i) write_file(fmt::format("f{}.xls", i), file);
  write_file("named.xls", excel_95(old_label(0, "\xE8"), 1252));
  Database db;
  db("SELECT xlsx_config('threads', 4); CREATE VIRTUAL TABLE guess USING xlsx('f0.xls', name TEXT);"
     "CREATE VIRTUAL TABLE czech USING xlsx('f*.xls', encoding='windows-1250', on_warning=fail, name TEXT)");
  // The later rounds come from the cache.
  for (int round = 0; round < 3; ++round) {
    db("SELECT xlsx_clear_problems()");
    CHECK(db("SELECT group_concat(name) FROM guess") == "'и,è'");
    CHECK(db("SELECT group_concat(DISTINCT name) FROM czech") == "'и,č'");
    CHECK(db("SELECT address, code, instr(message, 'set `encoding`') > 0 FROM xlsx_problems") ==
          "'A3'|'ambiguous'|1");
  }

  db("SELECT xlsx_config('on_warning', 'fail')");
  CHECK(db("SELECT xlsx_value('f0.xls', 'A2')") == "'и'");
  const std::vector<std::string> queries{
      "SELECT xlsx_value('f0.xls', 'A3')", "SELECT * FROM xlsx_cells('f0.xls')",
      "SELECT * FROM xlsx_rows('f0.xls')", "SELECT * FROM xlsx_styles('f0.xls')"};
  for (const std::string& query : queries) CHECK(db(query).find("Windows-1252") != std::string::npos);
  db("SELECT xlsx_config('encoding', 'cp1250')");
  for (const std::string& query : queries) CHECK(db(query).find("č") != std::string::npos);
  CHECK(db("SELECT xlsx_preview('f0.xls')").find("č") != std::string::npos);
  CHECK(db("SELECT xlsx_value('named.xls', 'A1')") == "'è'");
}

TEST_SUITE_END();

}  // namespace xlsx::test::biff
