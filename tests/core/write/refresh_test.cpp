#include <doctest/doctest.h>

#include <string>

#include "core/write/follow/range_follower.h"

namespace xlsx::test {
namespace {

/// The body of a table with a totals row grows from B4:D7 to B4:D9.
RangeFollower grown_table() {
  const WorkbookEdit::SheetEntry sheet{"Data", "", 0, true};
  const SheetChange change{&sheet, {}, {{{4, 2, 7, 4}, {4, 2, 9, 4}, false, true}}};
  return RangeFollower({&change, 1});
}

TEST_SUITE("core") {
  TEST_CASE("a calculation follows a block only where that is safe") {
    const auto followed = [](std::string_view formula) {
      return grown_table().follow(formula, "Other", RangeFollower::Use::kCalculation);
    };
    CHECK(followed("SUM(data!$C$4:$C$7)/Data!C8") == "SUM(data!$C$4:$C$9)/Data!C10");
    for (const std::string_view kept : {"SUM(C4:C7)", "SUM(Data!C$4:C7)", "SUM(Data!C5:C7)", "SUM(Data!C:C)",
                                        "SUMPRODUCT(Data!C4:C7,Data!G4:G7)"})
      CHECK(followed(kept) == kept);
  }

  TEST_CASE("series and rules follow a block") {
    Node chart = Node::parse_element("<val><numRef><f>Data!$C$4:$C$7</f><numCache/></numRef></val>");
    grown_table().follow_chart(chart);
    CHECK(chart.to_xml() == "<val><numRef><f>Data!$C$4:$C$9</f></numRef></val>");
    Node sheet = Node::parse_element(
        R"(<w><dataValidation sqref="C4:C7 G4:G7"><formula1>$B$4:$B$7</formula1></dataValidation></w>)");
    grown_table().follow_rules(sheet, "Data");
    CHECK(sheet.to_xml() ==
          R"(<w><dataValidation sqref="C4:C9 G4:G7"><formula1>$B$4:$B$9</formula1></dataValidation></w>)");
  }
}

}  // namespace
}  // namespace xlsx::test
