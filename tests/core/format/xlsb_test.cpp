#include <doctest/doctest.h>

#include <random>

#include "core/base/error.h"
#include "core/format/open.h"
#include "tests/support/dump.h"
#include "tests/support/xlsb_builder.h"

namespace xlsx::test::brt {
namespace {

struct Opened {
  explicit Opened(const Parts& parts, const Limits& limits = {})
      : resources(limits), book(open_workbook(as_blob(zip(parts, false)), resources)) {}

  Resources resources;
  std::unique_ptr<Workbook> book;
};

std::string dumped(const Parts& parts, const Limits& limits = {}) {
  try {
    const Opened opened(parts, limits);
    return dump_rows(*opened.book);
  } catch (const Error& error) {
    return std::string("error: ") + error.what();
  }
}

std::string whole(std::uint32_t number) { return words({number << 2U | 2U}); }
std::string item(std::u16string_view text) { return record(19, '\0' + wide(text)); }
std::string parsed(const std::string& tokens, const std::string& extra = "") {
  return words({static_cast<std::uint32_t>(tokens.size())}) + tokens +
         words({static_cast<std::uint32_t>(extra.size())}) + extra;
}
std::string formula_cell(std::uint32_t column, const std::string& formula) {
  return cell(9, column, real(1) + std::string(2, '\0') + formula);
}
std::string pointer_to(std::uint32_t row_index, std::uint32_t column) {
  return parsed('\1' + words({row_index}), words({column}));
}

}  // namespace

TEST_SUITE_BEGIN("core");

TEST_CASE("xlsb: each kind of cell") {
  CHECK(dumped(workbook(row(0) + cell(2, 0, words({0xFFFFFFFE})) + cell(2, 1, words({123 << 2 | 3})) +
                            cell(2, 2, words({0x3FF00000})) + cell(2, 3, words({0x3FF00001})) +
                            cell(5, 4, real(0.1)) + cell(1, 5, "") + cell(4, 6, "\1") + cell(3, 7, "\x2A") +
                            row(1, true) + row(2) + cell(6, 0, wide(u" é😀_x0041_")) + cell(7, 1, words({1})) +
                            cell(2, 2, whole(45'352), 1) + record(50, words({1})) + cell(3, 3, "\x0F"),
                        item(u"a") + item(u"b\xD800"))) ==
        "A1=number:-1 B1=number:1.23 C1=number:1 D1=number:0.01 E1=number:0.1 G1=boolean:true H1=error:#N/A "
        "hidden:2 A3=text: é😀_x0041_(untrimmed) B3=text:b_xD800_ C3=date:2024-03-01 D3=error:#VALUE!(rich)");
}

TEST_CASE("xlsb: a short cell follows the cell before it") {
  const auto next = [](unsigned type, const std::string& value) { return record(type, words({0}) + value); };
  CHECK(dumped(workbook(row(0) + cell(1, 1, "") + next(13, whole(7)) + next(12, "") + next(14, "\7") +
                            next(15, "\1") + next(16, real(2.5)) + next(17, wide(u"x")) +
                            next(18, words({0})) + row(1) + next(13, whole(8)),
                        item(u"a"))) ==
        "C1=number:7 E1=error:#DIV/0! F1=boolean:true G1=number:2.5 H1=text:x I1=text:a A2=number:8");
}

TEST_CASE("xlsb: raised and lowered runs read as in xlsx") {
  const std::string squared = '\1' + wide(u"712") + words({1, 1 << 16 | 2});
  const std::string water = '\1' + wide(u"H2O") + words({2, 2 << 16 | 1, 2});
  CHECK(dumped(workbook(row(0) + cell(7, 0, words({0})) + cell(62, 1, water), record(19, squared))) ==
        "A1=text:71²(raised 2) B1=text:H2O");
}

TEST_CASE("xlsb: shared, array and undecodable formulas") {
  const std::string cell_to_the_left = '\x4C' + words({0}) + "\xFF\xFF";
  const std::string seven("\x1E\7\0", 3);
  CHECK(dumped(workbook(row(0) + formula_cell(1, pointer_to(0, 1)) +
                        record(427, words({0, 1, 1, 1}) + parsed(cell_to_the_left)) +
                        formula_cell(2, pointer_to(0, 2)) +
                        record(426, words({0, 1, 2, 2}) + '\0' + parsed(seven)) + row(1) +
                        formula_cell(1, pointer_to(0, 1)) + formula_cell(2, pointer_to(0, 2)) +
                        formula_cell(3, parsed("\xFF")))) ==
        "B1=number:1{A1} C1=number:1{7C1:C2} B2=number:1{A2} C2=number:1 D2=number:1{}");
}

TEST_CASE("xlsb: rows and cells that are out of order are sorted") {
  CHECK(dumped(workbook(row(4) + cell(2, 2, whole(3)) + cell(2, 0, whole(1)) + row(0) + cell(2, 0, whole(9)) +
                        row(4) + cell(2, 1, whole(2)))) == "A1=number:9 A5=number:1 B5=number:2 C5=number:3");
}

TEST_CASE("xlsb: what a workbook says besides its rows") {
  const std::string no_text = words({UINT32_MAX});
  const std::string page = std::string(2, '\0') + wide(u"&CTop") + no_text;
  const std::string beta_chart = record(156, words({1, 0, 2}) + wide(u"r2") + wide(u"Chart"));
  const std::string print_area = words({0x20}) + '\0' + words({0}) + wide(u"Print_Area") +
                                 parsed(std::string("\x3A\0\0\1\0\0\0\1\0", 9));
  Parts parts =
      workbook(record(60, words({1, 2, 900, 0, 1})) + record(176, words({0, 1, 0, 2})) +
                   record(494, words({0, 0, 0, 0}) + wide(u"r1") + wide(u"top") + no_text + wide(u"Go")) +
                   record(479, page) + record(422) + record(479, std::string(2, '\0') + no_text + no_text) +
                   record(425),
               "",
               beta_chart + record(153, words({1})) + record(157, std::string(24, '\0') + "\1\1") +
                   record(357) + record(362, words({1, 0, 0, 0})) + record(39, print_area));
  parts["xl/_rels/sheet.bin.rels"] = relationships(
      {{"hyperlink", "https://example.com/"}, {"table", "table.bin"}, {"comments", "notes.bin"}});
  parts["xl/table.bin"] =
      record(343, words({0, 5, 0, 1, 0, 1, 1, 1}) + std::string(32, '\0') + no_text + wide(u"Sales")) +
      record(344);
  parts["xl/notes.bin"] = record(632, wide(u"Author")) + record(635, words({0, 2, 2, 1, 1})) +
                          record(637, '\0' + wide(u"Check")) + record(629);
  Opened opened(parts);
  Workbook& book = *opened.book;
  CHECK(book.date_system() == DateSystem::k1904);
  CHECK(book.asks_for_recalculation());
  CHECK(book.sheets().at(1).name == "Chart");
  CHECK(book.sheets().at(1).kind == SheetKind::kChart);
  CHECK(book.sheets().at(1).visibility == Visibility::kHidden);
  CHECK(book.defined_names().at(0).name == "_xlnm.Print_Area");
  CHECK(book.defined_names().at(0).scope == 1);
  CHECK(book.defined_names().at(0).formula == "S!$B$2");

  const auto outline = book.read_outline(book.sheet_at(1), {true, true, true});
  CHECK(!outline->is_column_hidden(1));
  CHECK(outline->is_column_hidden(3));
  CHECK(to_text(outline->merges().at(0)) == "A1:C2");
  CHECK(outline->links().at(0).address == "https://example.com/#top");
  CHECK(outline->links().at(0).label == "Go");
  CHECK(outline->page_header() == "&CTop");

  const ExcelTable table = book.excel_tables(book.sheet_at(1)).at(0);
  CHECK(table.name == "Sales");
  CHECK(to_text(table.area) == "A1:B6");
  CHECK(table.has_totals);
  Comments comments(opened.resources);
  book.read_comments(book.sheet_at(1), comments);
  CHECK(comments.all().at({3, 2}).author == "Author");
  CHECK(comments.all().at({3, 2}).text == "Check");
}

TEST_CASE("xlsb: damage and limits are named") {
  const auto fails_with = [](const Parts& parts, const char* message, const Limits& limits = {}) {
    const std::string dump = dumped(parts, limits);
    CHECK_MESSAGE(dump.find(message) != std::string::npos, dump);
  };
  fails_with(workbook(row(0) + cell(7, 1, words({1})), item(u"a")),
             "S!B1: the workbook is damaged: bad shared");
  fails_with(workbook(row(0) + cell(4, 1, "\1") + cell(4, 1, "\1")), "S!B1: the workbook is damaged");
  fails_with(workbook(row(0) + cell(4, 16'384, "\1")), "impossible address");
  fails_with(workbook(row(1'048'576)), "impossible address");
  fails_with(workbook(cell(4, 0, "\1")), "impossible address");
  fails_with(workbook(row(0) + cell(5, 0, "\1")), "too short");
  const Parts long_text = workbook(row(0) + cell(7, 0, words({0})), item(std::u16string(100'000, u'x')));
  CHECK(dumped(long_text) == "A1=text:" + std::string(100'000, 'x'));
  fails_with(long_text, "max_memory", {.max_memory = 50'000});
  fails_with(long_text, "length limit", {.max_text = 1000});
}

TEST_CASE("xlsb: a part that is cut is an error, and a changed byte does no harm") {
  const Parts sound =
      workbook(row(0) + cell(7, 0, words({0})) + formula_cell(1, parsed("\x1D\1")), item(u"a") + item(u"b"));
  std::mt19937 random(1);  // NOLINT(cert-msc*): the test must be repeatable
  for (const auto& [name, bytes] : sound) {
    for (std::size_t at = 0; name.ends_with(".bin") && at < bytes.size(); ++at) {
      Parts parts = sound;
      parts[name].resize(at);
      CHECK(dumped(parts).find("error: the BLOB") != std::string::npos);
      parts[name] = bytes;
      parts[name][at] = static_cast<char>(random());
      CHECK_NOTHROW(dumped(parts));
    }
  }
}

TEST_SUITE_END();

}  // namespace xlsx::test::brt
