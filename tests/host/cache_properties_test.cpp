#include <fmt/format.h>

#include <random>

#include "tests/host/database.h"
#include "tests/support/builder.h"
#include "tests/support/fuzz_ods.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

/// Several blocks of mostly clean rows, with all that makes the layout or a policy speak up now and then.
Builder any_long_sheet() {
  std::minstd_rand random(any_from(1U, 1'000'000U));
  const unsigned rarity = std::array{8U, 150U, 100'000U}[any_from(0U, 2U)];
  const auto is_odd = [&] { return random() % rarity == 0; };
  const auto cell = [&](unsigned kind) -> std::string {
    const std::array<std::string, 9> odd{"",     "#N/A",        "'~a~",
                                         "n/a",  "501 @ 00000", "9007199254740993",
                                         "'1,5", "'2.500",      std::string(300, 'x')};
    if (is_odd()) return odd[random() % odd.size()];
    const unsigned n = 13 + random() % 15;
    const std::array<std::string, 9> usual{fmt::format("{}", n * n),
                                           fmt::format("{}.{}", n, random() % 3),
                                           fmt::format("2024-01-{}", n),
                                           fmt::format("word {}", n),
                                           fmt::format("'1,0{}.25", n),
                                           fmt::format("'{}/01/2024", n),
                                           fmt::format("=1+{} -> {}", n, n + 1),
                                           n % 2 == 0 ? "TRUE" : "",
                                           ""};
    return usual[kind];
  };
  Builder builder;
  const bool has_title = any_from(0, 2) == 0;
  if (has_title) builder.rows("Report\n");
  builder.row("a | b | c | d");
  const std::array kinds{any_from(0U, 3U), any_from(0U, 7U), any_from(0U, 8U), any_from(0U, 8U)};
  const bool lacks_results = any_from(0, 7) == 0;
  for (int rows = any_from(1, 700); rows > 0; --rows) {
    std::string row;
    for (const unsigned kind : kinds) row += cell(kind) + "|";
    if (is_odd()) row += lacks_results ? "=1+1" : "| beside";
    builder.row(row, is_odd());
    if (is_odd()) builder.row(std::array{"", "Subtotal | 9", "North", "a | b | c | d"}[random() % 4]);
  }
  if (any_from(0, 2) == 0) builder.row("Total | 9");
  if (any_from(0, 4) == 0) {
    builder.after(R"(<tableParts><tablePart xmlns:r="{rels}" r:id="rId1"/></tableParts>)")
        .relate("table", "../tables/table1.xml")
        .part("xl/tables/table1.xml",
              fmt::format(R"(<table xmlns="{{main}}" displayName="T" ref="A{}:D300"/>)", has_title ? 3 : 1));
  }
  return builder;
}

std::string any_arguments() {
  std::string arguments =
      any_of({"", "", "", ", range='A1:C400'", ", footer=0", ", footer=2", ", hidden=skip",
              ", blank_rows=keep", ", blank_rows=stop", ", skip_rows='North'", ", stop_at='North'",
              ", subtotals=keep", ", sections=on", ", start_row=260"});
  return arguments +
         any_of({"", "", "", ", null_values='n/a'", ", calculate=never", ", trim=off",
                 ", on_error=reject, a TEXT, b DOUBLE NOT NULL, c ANY",
                 ", on_error=null, other_columns=warn, b BIGINT, also_b TEXT FROM 'b', d DATE",
                 ", on_error=keep, missing_columns=fill, d DECIMAL(9,2), c TEXT DEFAULT 'none', z INT"});
}

/// Two connections, of which one has no cache.
struct CacheTwins {
  explicit CacheTwins(const std::string& cache_size) {
    cached(fmt::format("SELECT xlsx_config('cache_size', {})", cache_size));
    streamed("SELECT xlsx_config('cache_size', 0)");
  }
  /// What a statement gives and logs, if that is the same in both.
  std::string operator()(const std::string& sql) {
    const auto outcome = [&](Database& db) {
      const std::string rows = db(sql);
      return rows + "\n" + db("SELECT * FROM xlsx_problems");
    };
    const std::string given = outcome(cached);
    return given == outcome(streamed) ? given : "the cache changes " + sql;
  }

  Database cached;
  Database streamed;
};

/// An ods whose first sheet is large, and has `odd` in its middle and `last` at its end.
Parts large_ods(const std::string& odd = "", const std::string& last = "") {
  std::string rows;
  for (int n = 1; n <= 6000; ++n) {
    rows += fmt::format(
        R"(<table:table-row><table:table-cell table:style-name="late" office:value-type="float" office:value="{0}" )"
        R"(calcext:value-type="float"><text:p>{0}</text:p></table:table-cell><table:table-cell )"
        R"(table:style-name="date" office:value-type="float" office:value="45000"/></table:table-row>{1})",
        n, n == 4000 ? odd : "");
  }
  return ods_with_rows(rows + last +
                       R"(</table:table><table:table table:name="Next"><table:table-row><table:table-cell )"
                       R"(office:value-type="float" office:value="7"/></table:table-row>)");
}

/// What the first and the next sheet give, after a CREATE that reads the first while it finds the sheets.
std::string read_large_ods(const Parts& parts, const std::string& cache_size = "1e8") {
  write_file("a.ods", zip(parts));
  CacheTwins agree(cache_size);
  std::string outcomes = agree("CREATE VIRTUAL TABLE next USING xlsx('a.ods', sheet='Next', header=false)");
  for (const char* sql : {"SELECT * FROM next", "SELECT * FROM xlsx_names('a.ods')",
                          "SELECT count(*), sum(value), max(value) FROM xlsx_cells('a.ods', 1)"})
    outcomes += agree(sql);
  CHECK(outcomes.find("the cache changes") == std::string::npos);
  return outcomes;
}

}  // namespace

TEST_CASE("the cache changes no row and no problem of a long sheet" * doctest::test_suite("properties")) {
  const ScratchFolder folder;
  check_property(50, [] {
    CacheTwins twins(any_of({"1e8", "1e8", "1e8", "30000"}));
    const auto agree = [&](const std::string& sql) {
      RC_ASSERT(!twins(sql).starts_with("the cache changes"));
    };
    any_long_sheet().save("a.xlsx");
    any_long_sheet().save("b.xlsx");
    for (const char* name : {"t", "u"})
      agree(fmt::format("CREATE VIRTUAL TABLE {} USING xlsx('{}.xlsx'{})", name, any_of({"a", "a", "*"}),
                        any_arguments()));
    for (int step = 0; step < 8; ++step) {
      const std::string table = any_of({"t", "t", "u"});
      const std::string query = any_of(
          {"SELECT rowid, _row, * FROM {0}", "SELECT rowid, _row, * FROM {0}", "SELECT _row, b FROM {0}",
           "SELECT count(*) FROM {0}", "SELECT * FROM {0} LIMIT 300", "SELECT * FROM {0} WHERE _row < 290",
           "SELECT count(x.b) FROM {0} AS x JOIN {0} AS y USING (_row)",
           "SELECT xlsx_config('on_error', 'reject')", "SELECT xlsx_config('on_warning', 'fail')",
           "SELECT xlsx_config('date_system', 1904)"});
      agree(fmt::format(fmt::runtime(query), table));
    }
  });
}

TEST_SUITE_BEGIN("host");

TEST_CASE("a row that came from the cache keeps its cells when an import rejects it") {
  const ScratchFolder folder;
  Builder().rows("id | name\n1 | one\n2 | two\n3 | three").save("a.xlsx");
  Database db;
  db("CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', on_error=reject); CREATE TABLE copy(id CHECK (id <> 2), "
     "name)");
  db("SELECT xlsx_import('t', 'copy', 'if_exists', 'append', 'on_constraint', 'reject', 'rejects', 'bad')");
  CHECK(db("SELECT * FROM copy") == "1|'one'\n3|'three'");
  CHECK(db("SELECT id, name FROM bad") == "2|'two'");
}

TEST_CASE("a formula that is calculated is calculated again for each query") {
  const ScratchFolder folder;
  Builder builder;
  builder.row("id | year");
  for (int id = 1; id < 400; ++id)
    builder.row(fmt::format("{} | {}", id, id == 390 ? "=YEAR(NOW())" : "2000"));
  builder.save("a.xlsx");
  Database db;
  db("CREATE VIRTUAL TABLE t USING xlsx('a.xlsx')");
  for (const std::string year : {"2031", "2032"}) {
    db(fmt::format("SELECT xlsx_config('now', '{}-06-01 12:00')", year));
    CHECK(db("SELECT max(year) FROM t") == year);
  }
}

TEST_CASE("the first sheet of an ods is the same when it is read while the sheets are found") {
  const ScratchFolder folder;
  const auto gives = [](const std::string& outcomes, const char* text) {
    return outcomes.find(text) != std::string::npos;
  };
  CHECK(gives(read_large_ods(large_ods()), "12000|"));
  CHECK(gives(read_large_ods(large_ods(), "9000"), "12000|"));
  CHECK(gives(read_large_ods(large_ods("<!-- </table:table> -->")), "12000|"));
  CHECK(gives(
      read_large_ods(large_ods("", R"(<table:named-expressions><table:named-range table:name="Own" )"
                                   R"(table:cell-range-address="$Next.$A$1"/></table:named-expressions>)")),
      "'Own'"));

  CHECK(gives(
      read_large_ods(large_ods("", R"(<table:table-row table:number-rows-repeated="2000"><table:table-cell )"
                                   R"(table:number-columns-repeated="300" office:value-type="float" )"
                                   R"(office:value="1"/></table:table-row>)")),
      "612000|"));

  const std::string damaged = read_large_ods(large_ods("<table:table-row></table:table-cell>"));
  CHECK(gives(damaged, "\n7\n"));
  CHECK(gives(damaged, "error: a.ods, "));

  Parts late = large_ods();
  late["content.xml"] =
      replaced(late["content.xml"], "</office:spreadsheet>",
               R"(<table:calculation-settings><table:null-date table:date-value="1904-01-01"/>)"
               "</table:calculation-settings></office:spreadsheet>");
  CHECK(gives(read_large_ods(late), "'2027-03-16'"));
  late = large_ods();
  late["content.xml"] = replaced(late["content.xml"], "</office:body>",
                                 R"(</office:body><office:automatic-styles><style:style style:name="aaa" )"
                                 R"(style:family="table-cell"/></office:automatic-styles>)");
  CHECK(gives(read_large_ods(late), "'2023-03-15'"));
}

TEST_CASE("an ods opens under a limit on memory that only its unread first sheet would pass") {
  const ScratchFolder folder;
  write_file("a.ods",
             zip(large_ods(fmt::format("<table:table-row><table:table-cell><text:p><text:span>{}</text:span>"
                                       "</text:p></table:table-cell></table:table-row>",
                                       std::string(700'000, 'x')))));
  Database db;
  CHECK(db("CREATE VIRTUAL TABLE t USING xlsx('a.ods', sheet='Next', header=false, max_memory=500000);"
           "SELECT * FROM t") == "7");
}

TEST_SUITE_END();

}  // namespace xlsx::test
