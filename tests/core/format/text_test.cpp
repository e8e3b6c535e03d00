#include <doctest/doctest.h>

#include <string>

#include "core/base/error.h"
#include "core/format/delimited/dialect.h"
#include "core/format/open.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

TEST_CASE("the delimiter is the mark that splits the top most evenly" * doctest::test_suite("core")) {
  struct Case {
    const char* text;
    const char* used;
    const char* rival;
  };
  for (const Case& each : std::initializer_list<Case>{
           {"a,b\n1,2\n", ",", ""},
           {"a|b", "|", ""},
           {"Stock, by bin\nMay, 2026\n\nbin\tqty\nA\t1\n", "\t", ","},
           {"Stock, May\nbin;who\nA;Lee, Ann\nB;Roe, Bob\n", ";", ""},
           {"1,\"a;b;c\"\n2,\"d;e;f\"\n", ",", ""},
           {"1,5;2,5;3,5\n4,5;5,5;6,5\n", ";", ""},
           {"a;1,5\nb;2,5;x\nc;3,5;x;y\nd;4,5\n", ";", ""},
           {"id,tags\n1,2|3\n2,4|5\n", ",", ""},
           {"a,b;c,d\ne,f;g,h\n", ",", ";"},
           {"name\nLee, Ann\nBob\nEve\n", "", ""},
           {"name\nLee, Ann\nBob\nRoe, Al\nEve\n", "", ","},
           {"amount\n1,5\n2,25\n", "", ","},
           {"amount\n1,5\n7\n2,25\n3,5\n", "", ""},
           {"Title\nMore\nNotes\nEnd\n\na;b\n1;2\n", ";", ""},
           {"a;b\r\r\n1;2\r\r\n", ";", ""},
       }) {
    const Delimiter found = delimited::find_delimiter(each.text, true, "\"");
    CHECK_MESSAGE(found.used == each.used, std::string(each.text));
    CHECK_MESSAGE(found.rival == each.rival, std::string(each.text));
  }
}

TEST_CASE("a long text gives every record, and then its fault, on any number of threads" *
          doctest::test_suite("threads")) {
  constexpr std::uint32_t kRecords = 60'000;
  std::string text;
  for (std::uint32_t row = 1; row <= kRecords; ++row)
    text += fmt::format("{0},\"é \"\"{0}\"\"\r\nend\"\r\n", row);
  for (const std::size_t threads : {1U, 2U}) {
    Resources resources({.threads = threads});
    const auto workbook = open_workbook(as_blob(text + "0,\"open"), resources);
    std::uint32_t right = 0;
    const auto read = [&] {
      const auto rows = workbook->open_rows(workbook->sheet_at(1), {});
      while (const Row* row = rows->next()) {
        if (row->cells.size() == 2 &&
            row->cells[1].value.text() == fmt::format("é \"{}\"\r\nend", row->number))
          ++right;
        REQUIRE(right == row->number);
      }
    };
    CHECK_THROWS_WITH_AS(read(), doctest::Contains("line 120001"), Error);
    CHECK(right > kRecords * 9 / 10);
  }
}

}  // namespace
}  // namespace xlsx::test
