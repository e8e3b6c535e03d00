#include <doctest/doctest.h>

#include <string>
#include <utility>
#include <vector>

#include "core/formula/idioms.h"
#include "core/formula/open_document.h"
#include "core/formula/rewrite.h"
#include "core/formula/sheets.h"
#include "core/formula/table_reference.h"
#include "core/formula/tree.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

using TextPairs = std::vector<std::pair<std::string, std::string>>;

/// Each term that has parts stands in angle brackets, with its own token first.
std::string bracketed(const syntax::Term& term) {
  std::string text(term.joined_by == syntax::Operator::kIntersection ? "∩" : "");
  if (term.joined_by != syntax::Operator::kNone) text += term.before;
  const std::string own = std::string(term.token.qualifier) + std::string(term.token.text);
  if (term.parts.empty()) return text + (term.kind == syntax::TermKind::kOmitted ? "_" : own);
  text += "‹" + own;
  for (const syntax::Term& part : term.parts) text += ' ' + bracketed(part);
  return text + "›";
}

std::string any_written_cells() {
  const auto column = [] { return any_of({"", "$"}) + column_letters(any_from(100U, 16'000U)); };
  const auto row = [] { return any_of({"", "$"}) + std::to_string(any_from(100, 1'000'000)); };
  switch (any_from(0, 3)) {
    case 0: return column() + ':' + column();
    case 1: return row() + ':' + row();
    case 2: return column() + row() + ':' + column() + row();
    default: return column() + row();
  }
}

std::string any_formula(int depth) {
  const auto inner = [&] { return any_formula(depth - 1); };
  const auto cells = [] {
    return any_of({"", "", "Jan!", "'A1 b'!", "Jan:Dec!", "[1]Q1!"}) + any_written_cells();
  };
  switch (any_from(0, depth > 0 ? 7 : 2)) {
    case 0: return cells();
    case 1: return "Jan!DA200:Jan!DA205";
    case 2:
      return any_of({"1E5", "\"A1\"", "Rate", "T[[#This Row],[A1]]", "#N/A", "{1,-2;\"B2\",TRUE}", "A1_x"});
    case 3: return any_of({"LOG10(", "SUM( ", "_xlfn.IFS("}) + inner() + ", " + inner() + ",)";
    case 4: return "(" + cells() + any_of({",", " "}) + cells() + ")";
    case 5: return any_of({"-", "@"}) + inner() + any_of({"", "%"});
    default: return inner() + any_of({"+", " * ", "&", "<=", "^", "\n/"}) + inner();
  }
}

TEST_SUITE("core") {
  TEST_CASE("a formula's tree has Excel's precedence and all of its grammar") {
    for (const auto& entry : TextPairs{
             {"1+2*3-4", "‹ 1 +‹ 2 *3› -4›"},
             {"-2^2%", "‹ ‹- 2› ^‹% 2››"},
             {"1&2=3", "‹ ‹ 1 &2› =3›"},
             {"IF(A1,,1)", "‹IF A1 _ 1›"},
             {"SUM((A1,B:C 1:2))", "‹SUM ‹( ‹ A1 ,‹ B:C ∩1:2››››"},
             {"Jan!A1:Jan!A5", "‹ Jan!A1 :Jan!A5›"},
             {"A1:Jan!A5", "‹ A1 :Jan!A5›"},
             {"A1:INDEX(Jan:Dec!A1,1)", "‹ A1 :‹INDEX Jan:Dec!A1 1››"},
             {"@A1#", "‹@ ‹# A1››"},
             {"#N/A/#REF!A1/Jan!#REF!", "‹ #N/A /#REF!A1 /Jan!#REF!›"},
             {"{1,-2;3,4}", "‹{ ‹ 1 ‹- 2›› ‹ 3 4››"},
             {"['file:///a.xlsx']Jan!A1", "['file:///a.xlsx']Jan!A1"},
             {"LAMBDA(x,x)(2)", "‹ ‹LAMBDA x x› 2›"},
             {"[1]!Rate*T[[A]:[B']]]", "‹ [1]!Rate *T[[A]:[B']]]›"},
         }) {
      CHECK(bracketed(syntax::parse(entry.first)) == entry.second);
      CHECK(syntax::print(syntax::parse(entry.first)) == entry.first);
    }
  }

  TEST_CASE("a formula that does not parse says where") {
    CHECK_THROWS_WITH(syntax::parse("1+*2"), "the formula '1+*2' does not parse at '*2'");
    for (const std::string text : {"", "SUM(1,", "1 2", "\"a", "{1,2;3}", "{A1}", "T[#Some]", "Jan!", "1)"})
      CHECK_THROWS_AS(syntax::parse(text), syntax::SyntaxError);
    CHECK_THROWS_AS(syntax::parse(std::string(100'000, '(')), syntax::SyntaxError);
    CHECK_THROWS_AS(syntax::parse("1" + std::string(100'000, '%')), syntax::SyntaxError);
  }

  TEST_CASE("a qualifier names its sheets") {
    CHECK(syntax::sheets_of("'It''s'!").first == "It's");
    for (const char* span : {"'Q 1:Q 4'!", "'Q 1':'Q 4'!"}) CHECK(syntax::sheets_of(span).last == "Q 4");
    for (const char* other : {"[1]Jan!", "'C:\\x\\[a.xlsx]Q 1'!", "[1]!", "['file:///a.xlsx']Jan!"})
      CHECK(syntax::sheets_of(other).is_in_other_workbook);
    for (const auto& entry :
         TextPairs{{"Jan_1", "Jan_1"}, {"Q1", "'Q1'"}, {"RC", "'RC'"}, {"It's", "'It''s'"}})
      CHECK(quote_sheet(entry.first) == entry.second);
  }

  TEST_CASE("a structured reference names its rows and columns") {
    const auto span = syntax::parse_table_reference("T[[#Data], [#Totals],[a'#]:[b c]]").value();
    CHECK((span.table + span.first_column + span.last_column) == "Ta#b c");
    CHECK((span.has_body && span.has_totals && !span.has_header));
    for (const char* own : {"[@unit price]", "[@[unit price]]", "T[[#This Row],[unit price]]"}) {
      CHECK(syntax::parse_table_reference(own).value().is_own_row);
      CHECK(syntax::parse_table_reference(own).value().last_column == "unit price");
    }
  }

  TEST_CASE("a copied formula moves only its relative references") {
    for (const auto& entry : TextPairs{
             {"A1+$A1+A$1+$A$1", "B3+$A3+B$1+$A$1"},
             {R"(LOG10(A1)&"A1")", R"(LOG10(B3)&"A1")"},
             {"SUM('A1 b'!A1:B2,Q1!C3)", "SUM('A1 b'!B3:C4,Q1!D5)"},
             {"SUM(A:B,1:2)", "SUM(B:C,3:4)"},
             {"SUM(Jan!A1:Jan!A5,Jan:Dec!A1)", "SUM(Jan!B3:Jan!B7,Jan:Dec!B3)"},
             {"Table1[[#This Row],[A1]]*1E5", "Table1[[#This Row],[A1]]*1E5"},
             {"XFD1", "#REF!"},
         })
      CHECK(shift_formula(entry.first, 2, 1) == entry.second);
  }

  TEST_CASE("a formula of OpenDocument is given in Excel's syntax") {
    for (const auto& entry : TextPairs{
             {"of:=SUBTOTAL(9;[.D2:.$D$4])", "SUBTOTAL(9,D2:$D$4)"},
             {"of:=SUM([$'a]b'.A1:$'c'.B2];[$Q1.A1])", "SUM('a]b:c'!A1:B2,'Q1'!A1)"},
             {"of:=INDEX([.A1]~[.B1];1)+SUM(([.A1]~[.B1]))", "INDEX((A1,B1),1)+SUM((A1,B1))"},
             {"of:=COM.MICROSOFT.CONCAT(LEGACY.NORMSDIST([.#REF!]);#DIV/0!)",
              "_xlfn.CONCAT(NORMSDIST(#REF!),#DIV/0!)"},
             {"of:=['file:///a.ods'#$Jan.A1]", "'[file:///a.ods]Jan'!A1"},
             {"msoxl:=SUM(Jan!A1,{1;2})", "SUM(Jan!A1,{1;2})"},
         })
      CHECK(syntax::from_open_formula(entry.first) == entry.second);
  }

  TEST_CASE("only a sum of the cells above is a total") {
    for (const char* formula : {"SUM(B2:B4)", "SUBTOTAL(9,$B$2:$B$4)", "ROUND(sum(B2:B4),2)"})
      CHECK(summed_area_above(formula, {5, 2}) == Area{2, 2, 4, 2});
    for (const char* formula : {"SUM(B$2:B5)", "SUM(C2:C4)", "SUM(Other!B2:B4)", "AVERAGE(B2:B4)"})
      CHECK(!summed_area_above(formula, {5, 2}));
  }

  TEST_CASE("only one whole call of HYPERLINK is a link") {
    CHECK(parse_hyperlink_call(R"(HYPERLINK("a,b", "c"))").value().label == "c");
    CHECK(!parse_hyperlink_call(R"(HYPERLINK("a"&B1))"));
    CHECK(!parse_hyperlink_call(R"(HYPERLINK("a")&T(1))"));
  }
}

TEST_CASE("a formula prints as it was parsed, and shifts there and back" *
          doctest::test_suite("properties")) {
  check_property(500, [] {
    const std::string formula = any_formula(4);
    RC_ASSERT(syntax::print(syntax::parse(formula)) == formula);
    const int rows = any_from(-99, 99);
    const int columns = any_from(-99, 99);
    const std::string shifted = shift_formula(formula, rows, columns);
    RC_ASSERT(syntax::print(syntax::parse(shifted)) == shifted);
    RC_ASSERT(shift_formula(shifted, -rows, -columns) == formula);
  });
}

}  // namespace
}  // namespace xlsx::test
