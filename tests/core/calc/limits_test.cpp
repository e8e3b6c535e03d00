// What could run for ever, or take all memory, ends with a reason.

#include <doctest/doctest.h>

#include "core/base/error.h"
#include "core/calc/calculator.h"
#include "core/format/open.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

struct CalculatedBook {
  explicit CalculatedBook(const Builder& builder, Limits limits = {})
      : resources(std::move(limits),
                  [this] {
                    if (checks_left-- == 0) throw Interrupted();
                  }),
        workbook(open_workbook(as_blob(zip(builder.parts(), false)), resources)) {}

  calc::Outcome at(std::string_view cell) { return calculator.outcome(0, parse_address(cell).value()); }

  std::int64_t checks_left = INT64_MAX;
  Resources resources;
  std::unique_ptr<Workbook> workbook;
  calc::Calculator calculator{*workbook, {}};
};

/// Each cell of column A needs the one below it.
Builder chain_of(int cells, std::string_view last) {
  std::string rows =
      fmt::format(R"(<row><c><f t="shared" si="0" ref="A1:A{}">A2+1</f></c></row>)", cells - 1);
  for (int row = 2; row < cells; ++row) rows += R"(<row><c><f t="shared" si="0"/></c></row>)";
  return Builder().raw_rows(rows + fmt::format("<row><c><f>{}</f></c></row>", last));
}

}  // namespace

TEST_SUITE("core") {
  TEST_CASE("a chain of a million cells is calculated") {
    CHECK(CalculatedBook(chain_of(1'000'000, "1")).at("A1").value.number == 1'000'000);
  }

  TEST_CASE("a cycle is declined, with all that needs it") {
    CalculatedBook book(Builder().row("=B1+1 | =SUM(A1:A2) | =IFERROR(B1,0) | =IF(TRUE,7,D1)"));
    CHECK(book.at("A1").declined == "the formula in Data!A1 is part of a cycle");
    CHECK(book.at("C1").declined == "the formula needs Data!A1, which is part of a cycle");
    CHECK(book.at("D1").value.number == 7);
    CalculatedBook ring(chain_of(50'000, "A1"));
    CHECK(ring.at("A25000").declined.ends_with("is part of a cycle"));
    CHECK(ring.at("A1").declined.ends_with("is part of a cycle"));
  }

  TEST_CASE("a huge array is declined or refused") {
    CalculatedBook book(Builder().row(
        "=SUM(SEQUENCE(1000000,17)) | =SUMPRODUCT(ROW(C:C)*COLUMN(2:2)) | =SUMPRODUCT(--(D:Z=0))"));
    CHECK(book.at("A1").declined.ends_with("makes an array of more than 16 million values"));
    CHECK(book.at("B1").declined.ends_with("makes an array of more than 16 million values"));
    CHECK(book.at("C1").value.number == 23 * 1'048'576);
    CHECK_THROWS_WITH_AS(
        CalculatedBook(Builder().row("=SUM(SEQUENCE(1000000,16))"), {.max_memory = 1 << 24}).at("A1"),
        doctest::Contains("max_memory"), Error);
    CHECK_THROWS_WITH_AS(
        CalculatedBook(Builder().row(R"(<c r="{}"><f t="array" ref="A1:XFD1048576">1</f></c>)")).at("A1"),
        doctest::Contains("Data!A1:XFD1048576 fills more than 16 million cells"), Error);
  }

  TEST_CASE("a long calculation can be interrupted") {
    std::string names = R"(<definedName name="n_0">1</definedName>)";
    for (int i = 1; i <= 60; ++i)
      names += fmt::format(R"(<definedName name="n_{0}">n_{1}+n_{1}</definedName>)", i, i - 1);
    for (const char* formula : {"=n_60", "=SUM(MMULT(SEQUENCE(200,200),SEQUENCE(200,200)))",
                                "=SUMPRODUCT(LARGE(SEQUENCE(3000),SEQUENCE(3000)))",
                                "=SUMPRODUCT(MATCH(SEQUENCE(9000),SEQUENCE(9000),0))"}) {
      CAPTURE(formula);
      CalculatedBook book(Builder()
                              .row(std::string("1 | ") + formula)
                              .in_workbook("<definedNames>" + names + "</definedNames>"));
      book.at("A1");
      book.checks_left = 20;
      CHECK_THROWS_AS(book.at("B1"), Interrupted);
    }
    CalculatedBook chain(chain_of(50'000, "1"));
    chain.at("B1");
    chain.checks_left = 5;
    CHECK_THROWS_AS(chain.at("A1"), Interrupted);
  }

  TEST_CASE("every cell of a data table is declined") {
    CalculatedBook book(Builder().row(R"(<c r="{}"><f t="dataTable" ref="A1:A2" r1="C1"/></c> | =A2+1)"));
    CHECK(book.at("B1").declined == "the formula needs Data!A1, which is a data table, or can't be decoded");
  }

  TEST_CASE("SUBTOTAL always skips the rows that a filter hides") {
    Builder builder;
    builder.row("n | =SUBTOTAL(9,A:A) | =SUBTOTAL(109,A:A) | =AGGREGATE(9,4,A:A)")
        .row("1")
        .row("2", true)
        .row("4")
        .row("8", true);
    CalculatedBook book(builder.after(
        R"(<autoFilter ref="A1:A4"><filterColumn colId="0"><filters><filter val="1"/></filters></filterColumn></autoFilter>)"));
    CHECK(book.at("B1").value.number == 13);
    CHECK(book.at("C1").value.number == 5);
    CHECK(book.at("D1").value.number == 15);
  }
}

}  // namespace xlsx::test
