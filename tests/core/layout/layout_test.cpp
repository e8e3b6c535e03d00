#include <doctest/doctest.h>
#include <fmt/format.h>

#include "core/definition/printer.h"
#include "core/read/create/resolve.h"
#include "core/read/table/table_reader.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

/// A sheet, read with no option.
struct Untold {
  explicit Untold(const Builder& builder) {
    const Source source = as_blob(builder.bytes());
    Resources resources;
    WorkbookPool workbooks(resources);
    const auto list = std::make_shared<ProblemList>("t");
    Reporter reporter(list, ProblemList::Phase::kCreate, {}, {});
    definition = std::make_shared<const Definition>(resolve({}, source, {}, workbooks, reporter));
    for (const Problem& problem : list->entries()) doubts += problem.code == Code::kAmbiguous ? 1 : 0;
    for (TableReader reader({definition, {source}, {}}, workbooks, reporter); reader.next();) {
      rows.push_back(std::to_string(reader.values()[TableReader::kRow].integer));
    }
  }

  /// The names of the columns, and the numbers of the rows.
  [[nodiscard]] std::string layout() const {
    std::vector<std::string> names;
    for (const Column& column : definition->columns) names.push_back(column.name);
    return fmt::format("{}: {}{}", join(names, ","), join(rows, " "), doubts > 0 ? " ?" : "");
  }

  std::shared_ptr<const Definition> definition;
  std::vector<std::string> rows;
  int doubts = 0;
};

/// In each case, `/` ends a row, and `?` in the result stands for a doubt that is logged.
void check_layouts(const std::vector<std::pair<std::string, const char*>>& cases) {
  for (const auto& entry : cases) {
    std::string sheet = entry.first;
    for (std::size_t at = 0; (at = sheet.find(" / ", at)) != std::string::npos;) sheet.replace(at, 2, "\n");
    CHECK_MESSAGE(Untold(Builder().rows(sheet)).layout() == entry.second, sheet);
  }
}

TEST_SUITE_BEGIN("core");

TEST_CASE("titles and notes above the header") {
  check_layouts({
      {"Report / a | b / 1 | 2", "a,b: 3"},
      {"Report / | / A note / a | b / x | y / z | w", "a,b: 5 6"},
      {"Report / | / a | b", "a,b: "},
      {"Report / | / depth / 1 / 2", "depth: 4 5"},
      {"One / Two / Three / Four / Five / | / depth / 1 / 2", "depth: 8 9"},
      {"qty / n/a / 1 / 2", "qty: 2 3 4"},
      {"name / x / y | aside / z / w", "name,B: 2 3 4 5"},
  });
}

TEST_CASE("export details above the header") {
  check_layouts({
      {"From: | 2024-01-01 / By: | Audit / a | b / x | 1 / y | 2", "a,b: 4 5"},
      {"Depot | North / Rows | 2 / a | b | c / x | 1 | 2 / y | 3 | 4", "a,b,c: 4 5"},
      {"Invoice | 2024-01-01 | No 7 / | / a | b | c / x | 1 | 2 / y | 3 | 4", "a,b,c: 4 5"},
      {"a | b / x | 1 / y | 2 / | / c | d | e / z | 3 | 4", "a,b: 2 3"},
      {"a | b / x | y | extra / z | w / u | v", "a,b,C: 2 3 4 ?"},
  });
}

TEST_CASE("a table above another block keeps its header") {
  check_layouts({
      {"id / 1 / 2 / 3 / | / Checked by | Al", "id,B: 2 3 4 6 ?"},
      {"a | b / x | y / z | w / | / c | d | e", "a,b,C: 2 3 5 ?"},
      {"a | b / x | y / z | w / | / u | v | e / s | t | f / q | r | g / o | p | h", "a,b,C: 2 3 5 6 7 8 ?"},
      {"a | b | c / x | y | z / x | y | z / | / t | n | m / r | 1 | 2", "a,b,c: 2 3"},
      {"north | n / 10 | 1 / 20 | 5 / south | n / 30 | 2 / 40 | 9", "north,n: 2 3"},
      {"Report | Sales / Year | 2024 / Rows | 9 / | / a | b | c / x | 1 | 2", "a,b,c: 6"},
      {"By | Bob / System | SAP / a | b | c | d / w | x | y | z", "a,b,c,d: 4"},
      {"Guests / | / name | diet / Al / Bo / Cy | vegan", "name,diet: 4 5 6"},
      {"Staff | | Page 1 / a | b | c / x | y | z", "a,b,c: 3"},
  });
}

TEST_CASE("group names above the header") {
  check_layouts({
      {" | Q1 | | Q2 / r | x | y | x | y / n | 1 | 2 | 3 | 4", "r,Q1 x,Q1 y,Q2 x,Q2 y: 3"},
      {"Q1 | Q1 | Q2 | Q2 / x | y | x | y / 1 | 2 | 3 | 4", "Q1 x,Q1 y,Q2 x,Q2 y: 3"},
      {" | 2023 | | 2024 / r | x | y | z | w / n | 1 | 2 | 3 | 4", "r,x,y,z,w: 3"},
      {"a | b | | d / 2 | x | y | z / 3 | 4 | 5 | 6 / 7 | 8 | 9 | 1", "a,b,C,d: 2 3 4"},
      {"a | a / - | - / 1 | 2 / 3 | 4", "a,a_2: 2 3 4"},
  });
  const Builder merged = Builder()
                             .rows("r | Q1\n | x | y\nn | 1 | 2")
                             .after(R"(<mergeCells><mergeCell ref="A1:A2"/></mergeCells>)");
  CHECK(Untold(merged).layout() == "r,x,y: 3");
}

TEST_CASE("a row of units") {
  check_layouts({
      {"s | d | t / | m | °C / x | 1 | 2", "s,d,t: 3"},
      {"s | d | t / - | [knots] | kg/m³ / x | 1 | 2", "s,d,t: 3"},
      {"s | d | t / y | m | °C / x | 1 | 2 / z | 3 | 4", "s,d,t: 2 3 4 ?"},
      {"d | t / n/a | TBD / 1 | 2 / 3 | 4", "d,t: 2 3 4"},
      {"d | n / dd/mm/yyyy | £'000 / 2024-01-01 | 2", "d,n: 3"},
      {"Report / Days | Hours / 1 | 2", "Days,Hours: 3"},
      {"s | t / m | km / g | kg", "s,t: 2 3"},
  });
}

TEST_CASE("a first row that is data, and one that only looks so") {
  check_layouts({
      {"1 | x / 2 | y", "A,B: 1 2"},
      {"'1.5 | x / '2.5 | y", "A,B: 1 2"},
      {"x | 2021 | 2022 / y | 2019 | 2020", "A,B,C: 1 2"},
      {"crop | 2021 | 2022 / x | 1.5 | 2", "crop,2021,2022: 2"},
      {"land | 2023 / x | 1.5 / y | 7", "land,2023: 2 3 ?"},
      {"land | 1989 / x | 1.5 / y | 7", "land,1989: 2 3 ?"},
      {"x | 1 / y | 2 / z | 7 / Checked by | Al", "A,B: 1 2 3 4 ?"},
      {"rent | 2000 | 2000 / food | 450 | 500", "A,B,C: 1 2"},
      {"r | 2024-01-01 | 2024-02-01 / x | 1 | 2", "r,2024-01-01,2024-02-01: 2"},
      {"r | 18-24 | 25-34 / x | 1 | 2", "r,18-24,25-34: 2"},
      {"Title / 1 | 2 | 3 / 4 | 5 | 6", "Title,B,C: 2 3 ?"},
  });
}

TEST_CASE("a totals row") {
  const std::string top = "a | b | c / x | 1 | 2 / y | 3 | 4 / ";
  check_layouts({
      {top + "TOTAL: | 4", "a,b,c: 2 3"},
      {top + " | ИТОГО | 6", "a,b,c: 2 3"},
      {top + "all | =SUM(B2:B3)", "a,b,c: 2 3"},
      {top + "Total Care | 4 | 6", "a,b,c: 2 3"},
      {top + "Total Care | 5 | 7", "a,b,c: 2 3 4"},
      {top + "z | Total | 7", "a,b,c: 2 3 4"},
      {top + "Total | 4 | 6 / z | 5 | 6", "a,b,c: 2 3 5"},
      {top + "Subtotal | 4 / Total | 4", "a,b,c: 2 3"},
      {top + "z | =SUM(B2:B3) -> 4 / w | =SUM(B2:B4) -> 8", "a,b,c: 2 3 4 5"},
  });
}

TEST_CASE("notes below the table") {
  const std::string top = "a | b | c / x | 1 | 2 / ";
  std::string many = "|";
  for (int i = 0; i < 1500; ++i) many += " / note";
  check_layouts({
      {top + many, "a,b,c: 2"},
      {top + "Source: us", "a,b,c: 2"},
      {top + "Sum | 1 / note", "a,b,c: 2"},
      {top + "note", "a,b,c: 2 3 ?"},
      {top + "| / note / y | 3 | 4", "a,b,c: 2 4 5 ?"},
      {"a | b / x | 1 / | / note", "a,b: 2 4 ?"},
  });
}

TEST_CASE("a column's type holds all of its cells") {
  const std::vector<std::pair<std::vector<std::string>, const char*>> cases{
      {{"1", "'2", ""}, "BIGINT"},
      {{"1", "2.5", "#N/A"}, "DOUBLE error_cells=null"},
      {{"9007199254740993", "2.5"}, "TEXT ?"},
      {{"1", "2", "x"}, "BIGINT strict=on on_error=keep"},
      {{"1", "word"}, "TEXT"},
      {{"TRUE", "FALSE"}, "BOOLEAN"},
      {{"yes", "no"}, "TEXT"},
      {{"2024-01-31", "'2024-02-01T10:00"}, "TIMESTAMP"},
      {{"'2024-02-01T10:00+01:00"}, "TEXT"},
      {{"'2024-02-01 10:00:00.123456"}, "TEXT"},
      {{"10:30", "26:30"}, "DURATION"},
      {{"'9:30 PM"}, "TIME time_format='h:mm a'"},
      {{"'1.234,5", "'2.500"}, "DOUBLE decimal_mark=',' group_mark='.'"},
      {{"'1 234,5 €", "'7 €"}, "DOUBLE decimal_mark=',' group_mark=' '"},
      {{"'1,234,567", "'12"}, "BIGINT decimal_mark='.' group_mark=','"},
      {{"'12%", "'7%"}, "DOUBLE"},
      {{"'2.500", "'1.250"}, "TEXT ?"},
      {{"'1,5", "'1.5"}, "TEXT ?"},
      {{"'$5", "'€7"}, "TEXT ?"},
      {{"'12 kg", "'7 kg"}, "TEXT ?"},
      {{"'12A", "'7 Main St"}, "TEXT"},
      {{"'89.90000000000001", "'1.5"}, "TEXT ?"},
      {{"1", "2", "'007"}, "TEXT"},
      {{"1", "2", "'+49"}, "TEXT ?"},
      {{"1", "2", "'12E3"}, "TEXT"},
      {{"1", "501 @ 00000"}, "TEXT"},
      {{"1", "12345 @ 00000"}, "BIGINT"},
      {{"'31/01/2024", "'3/4/2024"}, "DATE date_format='d/M/yyyy'"},
      {{"'1/31/2024 9:05", "'3/4/2024"}, "TIMESTAMP date_format='M/d/yyyy' timestamp_format='M/d/yyyy H:mm'"},
      {{"'March 2, 2020", "'Sep 30, 2020"}, "DATE date_format='MMM d, yyyy'"},
      {{"'31.01.24"}, "DATE date_format='d.M.yy' ?"},
      {{"'03/04/2024", "'5/5/2024"}, "TEXT ?"},
      {{"'31/01/2024", "'01/31/2024"}, "TEXT ?"},
      {{"'1.2.10", "'1.3.11"}, "TEXT"},
  };
  for (const auto& entry : cases) {
    Builder builder;
    builder.row("id | v");
    for (const std::string& cell : entry.first) builder.row("1 | " + cell);
    const Untold table(builder);
    CHECK_MESSAGE(to_typed_text(*table.definition, table.definition->columns.at(1), {}).substr(2) +
                          (table.doubts > 0 ? " ?" : "") ==
                      entry.second,
                  join(entry.first, ", "));
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
