#include <doctest/doctest.h>
#include <fmt/format.h>

#include "core/base/error.h"
#include "core/format/open.h"
#include "core/format/xls/record_ids.h"
#include "core/model/cell_details.h"
#include "tests/support/compound_builder.h"
#include "tests/support/dump.h"
#include "tests/support/xls_builder.h"

namespace xlsx::test::biff {
namespace {

namespace id = xlsx::record;

std::string dumped(const std::string& file) {
  try {
    Resources resources;
    return dump_rows(*open_workbook(as_blob(file), resources));
  } catch (const Error& error) {
    return std::string("error: ") + error.what();
  }
}

/// From copies of the rows that have outlived their reader. `?` is a formula that can't be decoded.
std::string formulas_of(const std::string& file) {
  Resources resources;
  const auto book = open_workbook(as_blob(file), resources);
  std::vector<HeldRow> held;
  const auto rows = book->open_rows(book->sheet_at(1), {});
  while (const Row* row = rows->next()) held.emplace_back(*row);
  FormulaTracker tracker(resources);
  std::string texts;
  for (const HeldRow& copy : held) {
    tracker.note(copy.row());
    for (const Cell& each : copy.row().cells)
      texts += tracker.text(copy.row(), each.column).value_or("?") + ';';
  }
  return texts;
}

std::string whole(unsigned row, unsigned column, std::uint32_t number, unsigned style = 0) {
  return cell(id::kRk, row, column, dword(number << 2U | 2U), style);
}
std::string shared_label(unsigned column, std::uint32_t index) {
  return cell(id::kSharedLabel, 0, column, dword(index));
}
/// The counts are wrong, as they often are.
std::string string_table(const std::string& strings) {
  return record(id::kSharedStrings, dword(1) + dword(1) + strings);
}
std::string narrow(const std::string& text) {
  return words({static_cast<unsigned>(text.size())}) + '\0' + text;
}
std::string special_result(unsigned type, unsigned code = 0) { return words({type, code, 0, 0xFFFF}); }
std::string pointer_to(unsigned row, unsigned column) { return '\1' + words({row, column}); }
std::string integer_token(unsigned number) { return '\x1E' + words({number}); }
/// Rows `top` to `bottom` of column A share a reference to the cell on their right.
std::string shared_formula(unsigned top, unsigned bottom) {
  return record(id::kSharedFormula, words({top, bottom, 0, 0, 5}) + '\x4C' + words({0, 0xC001}));
}

}  // namespace

TEST_SUITE_BEGIN("core");

TEST_CASE("xls: a shared string goes on in CONTINUE records, each with its own width") {
  const std::string strings =
      string_table(words({7}) + '\0' + "a\xE9") + record(id::kContinue, '\1' + wide(u"Ω\xD83D")) +
      record(id::kContinue, '\1' + wide(u"\xDE00")) + record(id::kContinue, bytes({0, 0xFC, 'z'})) +
      // Neither a new string nor the runs and the reading of one start with a width.
      record(id::kContinue, words({2}) + '\x0C' + words({1}) + dword(3) + "hi") +
      record(id::kContinue, words({1, 0}) + "x") + record(id::kContinue, "yz" + narrow("end"));
  CHECK(dumped(workbook(shared_label(0, 2) + shared_label(1, 0) + shared_label(2, 1), strings)) ==
        "A1=text:end B1=text:aéΩ😀üz C1=text:hi");
  CHECK(dumped(workbook(shared_label(1, 3), strings)) ==
        "error: the BLOB, S!B1: the workbook is damaged: bad shared string index");
}

TEST_CASE("xls: the four kinds of RK, alone and in a MULRK") {
  std::string alone;
  std::string together = words({0, 0});
  unsigned column = 0;
  for (const std::uint32_t rk : {0xFFFFFFFEU, 123U << 2U | 3U, 0xBFF80000U, 0x3FF00001U}) {
    alone += cell(id::kRk, 0, column++, dword(rk));
    together += words({0}) + dword(rk);
  }
  alone += whole(0, 4, 45'352, 1);
  together += words({1}) + dword(45'352U << 2U | 2U) + words({4});
  const std::string expected = "A1=number:-1 B1=number:1.23 C1=number:-1.5 D1=number:0.01 E1=date:2024-03-01";
  CHECK(dumped(workbook(alone)) == expected);
  CHECK(dumped(workbook(record(id::kMulRk, together))) == expected);
}

TEST_CASE("xls: each kind of result, and a string that follows a shared formula") {
  const std::string one = integer_token(1);
  CHECK(dumped(workbook(formula(0, 0, special_result(0), pointer_to(0, 0)) + shared_formula(0, 0) +
                        record(id::kString3, words({3}) + '\0' + "ab") +
                        record(id::kContinue, '\1' + wide(u"Ω")) + formula(0, 1, special_result(1, 1), one) +
                        formula(0, 2, special_result(2, 7), one) + formula(0, 3, special_result(3), one) +
                        formula(0, 4, real(2.5), one) + record(id::kString3, narrow("stray")))) ==
        "A1=text:abΩ{B1} B1=boolean:true{1} C1=error:#DIV/0!{1} D1=text:(untrimmed){1} E1=number:2.5{1}");
}

TEST_CASE("xls: a formula has its text on demand, wherever its row is kept") {
  const std::string first = formula(0, 0, real(1), pointer_to(0, 0)) + shared_formula(0, 1) +
                            formula(0, 1, real(1), integer_token(1) + integer_token(2) + '\3') +
                            formula(0, 2, real(1), pointer_to(0, 2)) +
                            record(id::kArray3, words({0, 1, 0x0202, 0, 0, 0, 3}) + integer_token(7));
  const std::string second = formula(1, 0, real(1), pointer_to(0, 0)) + formula(1, 1, real(1), "\3") +
                             formula(1, 2, real(1), pointer_to(0, 2));
  CHECK(formulas_of(workbook(first + second)) == "B1;1+2;7;B2;?;7;");
  CHECK(formulas_of(workbook(second + first)) == "B1;1+2;7;B2;?;7;");
}

TEST_CASE("xls: a sum has its text at once, for finding totals") {
  const std::string area = '\x25' + words({0, 1, 0xC000, 0xC000});
  CHECK(dumped(workbook(formula(2, 0, real(1), area + bytes({0x19, 0x10, 0, 0})) +
                        formula(3, 0, real(1), area + bytes({0x42, 1, 4, 0})) +
                        formula(4, 0, real(1), integer_token(9) + area + bytes({0x22, 2}) + words({344})))) ==
        "A3=number:1{SUM(A1:A2)} A4=number:1{SUM(A1:A2)} A5=number:1{SUBTOTAL(9,A1:A2)}");
}

TEST_CASE("xls: rows and columns are put in order, and the later of two cells stays") {
  const std::string hidden = record(id::kRow3, words({1, 0, 0, 255, 0, 0, 0x20, 0}));
  CHECK(dumped(workbook(hidden + whole(2, 1, 1) + whole(0, 1, 2) + whole(0, 0, 3) + whole(2, 0, 4) +
                        whole(2, 1, 5))) == "A1=number:3 B1=number:2 hidden:2 A3=number:4 B3=number:5");
  CHECK(dumped(workbook(whole(0, 1, 1) + whole(0, 0, 2) + whole(0, 1, 3))) == "A1=number:2 B1=number:3");
}

TEST_CASE("xls: BIFF 5 text is in the workbook's code page") {
  const auto in_code_page = [](unsigned code_page) {
    return dumped(workbook(cell(id::kLabel3, 0, 0, words({2}) + "\xC4\xE0"),
                           record(id::kCodePage, words({code_page})), Version::k5));
  };
  CHECK(in_code_page(1252) == "A1=text:Äà");
  CHECK(in_code_page(1251) == "A1=text:Да");
  CHECK(in_code_page(10'000) == "A1=text:ƒ‡");
}

TEST_CASE("xls: BIFF 2 is one sheet, whose cells name their formats") {
  const auto old_cell = [](unsigned type, unsigned column, const std::string& value, unsigned format = 0) {
    return record(type, words({0, column}) + bytes({0, format, 0}) + value);
  };
  const std::string file = record(id::kBof2, words({2, 0x10})) + record(id::kFormat2, "\7General") +
                           record(id::kFormat2, "\6m/d/yy") + old_cell(id::kInteger2, 0, words({65'535})) +
                           old_cell(id::kNumber2, 1, real(45'352), 1) + old_cell(id::kLabel2, 2, "\2hi") +
                           old_cell(id::kBoolErr2, 3, bytes({0x2A, 1})) +
                           old_cell(id::kFormula, 4, special_result(0) + bytes({0, 3, 0x17, 1, 'x'})) +
                           record(id::kString2, "\1x") + record(id::kEof);
  CHECK(dumped(file) == "A1=number:65535 B1=date:2024-03-01 C1=text:hi D1=error:#N/A E1=text:x{\"x\"}");
  CHECK(formulas_of(file) == ";;;;\"x\";");
  Resources resources;
  CHECK(open_workbook(as_blob(file), resources)->sheet_at(1).name == "Sheet1");
}

TEST_CASE("xls: dates may count from 1904") {
  const std::string cells = whole(0, 0, 43'890, 1) + whole(0, 1, 43'890);
  CHECK(dumped(workbook(cells, record(id::kDate1904, words({1})))) == "A1=date:2024-03-01 B1=number:43890");
  CHECK(dumped(workbook(cells, record(id::kDate1904, words({0})))) == "A1=date:2020-02-29 B1=number:43890");
}

TEST_CASE("xls: a record that overruns the file, or that its content overruns, is damage") {
  CHECK(dumped(workbook(whole(0, 0, 1) + words({id::kNumber3, 500}))) ==
        "error: the BLOB, S: the workbook is damaged: a record runs past the end of the file");
  for (const std::string& damaged :
       {cell(id::kNumber3, 0, 0, "1234"), cell(id::kLabel3, 0, 0, words({9}) + '\0' + "short")}) {
    const std::string dump = dumped(workbook(damaged + whole(0, 1, 1)));
    CHECK(dump.starts_with("error: the BLOB, S: the workbook is damaged: the record at byte "));
    CHECK(dump.ends_with(" is too short for its content"));
  }
}

TEST_CASE("xls: a file that is cut short gives an error or the same rows") {
  const std::string sheet = record(id::kDimensions3, dword(0) + dword(2) + words({0, 3, 0})) +
                            shared_label(0, 0) + whole(0, 1, 1) + whole(1, 0, 2) + whole(1, 1, 3) +
                            formula(1, 2, special_result(0), integer_token(1)) +
                            record(id::kString3, narrow("b"));
  const std::string stream = workbook(sheet, string_table(narrow("a")));
  const std::string expected = "A1=text:a B1=number:1 A2=number:2 B2=number:3 C2=text:b{1}";
  // The padding keeps the stream out of the mini stream, so that the sheet ends the file.
  const std::string padding = record(0xEB, std::string(4096, '\0'));
  const std::string long_stream = workbook(sheet, string_table(narrow("a")) + padding);
  for (const std::string& file :
       {stream, compound_file({{"Workbook", stream}}), compound_file({{"Workbook", long_stream}})}) {
    REQUIRE(dumped(file) == expected);
    for (std::size_t size = 0; size < file.size(); ++size) {
      const std::string dump = dumped(file.substr(0, size));
      CAPTURE(size);
      CAPTURE(dump);
      REQUIRE((dump == expected || dump.starts_with("error: ")));
    }
  }
}

TEST_SUITE_END();

TEST_CASE("xls: a large sheet gives every row, and then its fault, on any number of threads" *
          doctest::test_suite("threads")) {
  constexpr unsigned kRows = 14'000;
  std::string cells;
  std::string expected;
  for (unsigned row = 0; row < kRows; ++row) {
    const std::string number = std::to_string(row + 1);
    cells += formula(row, 0, real(2), pointer_to(row - row % 100, 0));
    if (row % 100 == 0) cells += shared_formula(row, row + 99);
    cells += whole(row, 1, row + 1) + cell(id::kSharedLabel, row, 2, dword(row % 2));
    if (row % 3 == 0) cells += cell(id::kLabel3, row, 3, narrow(number));
    cells += cell(id::kNumber3, row, 4, real(0.5));
    expected += fmt::format("B{0};;{1};", number, row % 3 == 0 ? ";;" : ";");
  }
  const std::string strings = string_table(narrow("even") + narrow("odd"));
  const auto dump = [](const std::string& file, std::size_t threads) {
    Resources resources({.threads = threads});
    return dump_rows(*open_workbook(as_blob(file), resources));
  };
  const std::string sound = workbook(cells, strings);
  CHECK((formulas_of(sound) == expected));
  CHECK(dump(sound, 2).ends_with("B14000=number:14000 C14000=text:odd E14000=number:0.5"));
  const std::string damaged = workbook(cells + cell(id::kSharedLabel, kRows, 0, dword(2)), strings);
  CHECK(dump(damaged, 2).ends_with("S!A14001: the workbook is damaged: bad shared string index"));
  // A string that is cut short is no fault while no cell asks for it.
  const std::string cut = workbook(cells, string_table(narrow("even") + narrow("odd") + words({9})));
  for (const std::string& file : {sound, damaged, cut}) CHECK((dump(file, 2) == dump(file, 1)));
}

}  // namespace xlsx::test::biff
