#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>
#include <string>

#include "core/container/compound_file.h"
#include "core/container/compound_writer.h"
#include "core/crypto/encrypting_output.h"
#include "tests/host/database.h"
#include "tests/host/exported_parts.h"
#include "tests/support/builder.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

TEST_SUITE_BEGIN("core");

TEST_CASE("a report has its outline, highlights, wrapping and chart over the records alone") {
  const ScratchFolder folder;
  const std::string query =
      "SELECT column1 AS site, column2 AS n, column3 AS note FROM "
      "(VALUES (''Ayr'', 1, ''one'' || char(10) || ''two''), (''Ayr'', 2, NULL), (''Ely'', 3, NULL))";
  const std::string keys =
      R"(, 'subtotals', 'site', 'totals', 'n', 'chart', '{"y": ["n"], "stacked": true, "title": "A & B"}', 'if_exists', 'replace',)"
      R"( 'highlight', '[{"columns": ["n"], "bars": true}, {"when": "[@n] > 1", "bold": true}]')";
  export_parts(query, keys);
  const ExportedParts book = export_parts(query, keys);
  for (const char* text :
       {R"(<row r="2" ht="30" outlineLevel="1">)", R"(<row r="4">)", R"(sqref="B2:B3 B5")",
        R"(sqref="A2:C3 A5:C5")", "<formula>$B2 &gt; 1</formula>", "('Sheet1'!$B$2:$B$3,'Sheet1'!$B$5)",
        R"(<c:grouping val="stacked"/>)", "<a:t>A &amp; B</a:t>", R"(wrapText="1" vertical="top")", "<dxf>",
        R"(fitToWidth="1")"})
    CHECK_MESSAGE(book.count(text) == 1, std::string(text));
}

TEST_CASE("a compound file gives back its streams at every size") {
  // The largest needs more sectors for its table than the header can list.
  for (const std::size_t size : {100UL, 4095UL, 4096UL, 70'000UL, 7'300'000UL}) {
    MemoryOutput output(1 << 24);
    std::string bytes(size, 'a');
    bytes.back() = 'z';
    CompoundWriter writer(output);
    writer.append(std::string_view(bytes).substr(0, 8));
    writer.append(std::string_view(bytes).substr(8));
    writer.finish("Large", {{"Small", "few"}, {"Inner/Small", "other"}});
    Resources resources;
    const auto file = CompoundFile::open(
        std::make_shared<const Input>(as_blob(output.bytes()), resources.limits()), resources);
    CHECK((file->open_stream("Large")->read(0, 2 * size) == bytes));
    CHECK(file->open_stream("Small")->read(0, 9) == "few");
  }
}

TEST_CASE("under a password, no plain byte reaches a scratch") {
  struct Spy final : Output {
    explicit Spy(std::string& all) : seen(all) {}
    void write(std::uint64_t offset, std::string_view bytes) override {
      seen += bytes;
      held.write(offset, bytes);
    }
    void read(std::uint64_t offset, char* out, std::size_t count) override { held.read(offset, out, count); }
    [[nodiscard]] std::unique_ptr<Output> make_scratch() const override {
      return std::make_unique<Spy>(seen);
    }
    std::string& seen;
    MemoryOutput held{1 << 20};
  };
  std::string seen;
  Spy disk(seen);
  EncryptingOutput output(disk, "key");
  output.write(0, "a secret package");
  const std::unique_ptr<Output> scratch = output.make_scratch();
  scratch->write(0, "some rows, and a secret one");
  std::string word(6, ' ');
  scratch->read(17, word.data(), word.size());
  output.finish(Resources());
  CHECK(word == "secret");
  CHECK(seen.find("secret") == std::string::npos);
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("properties");

TEST_CASE("any report reads back as its rows, and its text stays text") {
  const ScratchFolder folder;
  check_property(60, [&] {
    constexpr std::array kWords{"Ayr", "=1+1", "@T(A1)", "[@n]", "file:///c", "Ely Road", "-x", "\") & (\""};
    Database database;
    database("CREATE TABLE t(site TEXT, team TEXT, note TEXT, n INTEGER)");
    for (int rows = any_from(1, 12); rows > 0; --rows) {
      const auto word = [&] { return kWords[any_from<std::size_t>(0, kWords.size() - 1)]; };
      database(fmt::format("INSERT INTO t VALUES ('{}', '{}', '{}', {})", kWords[any_from<std::size_t>(0, 2)],
                           word(), word(), any_from(-9, 99)));
    }
    const auto perhaps = [&](std::string_view key) { return std::string(any_from(0, 1) == 1 ? key : ""); };
    const std::string totals =
        perhaps(any_from(0, 1) == 1 ? R"(, 'totals', '["n", "twice"]')"
                                    : R"(, 'totals', '{"n": "max", "note": "count"}')");
    const std::string groups =
        totals.empty()
            ? ""
            : perhaps(any_from(0, 1) == 1 ? ", 'subtotals', 'site'" : R"(, 'subtotals', '["site", "team"]')");
    const std::string keys =
        totals + groups + perhaps(", 'title', 'March'") + perhaps(groups.empty() ? ", 'table', 'Work'" : "") +
        perhaps(R"(, 'links', '{"note": "note"}')") + perhaps(R"(, 'chart', '{"y": "n"}')");
    database(fmt::format(
        R"(SELECT xlsx_export('SELECT * FROM t ORDER BY 1, 2, 3, 4', 'a.xlsx', 'overwrite', 'on', )"
        R"('formulas', '{{"twice": "[@n] * 2"}}'{}))",
        keys));
    database("CREATE VIRTUAL TABLE back USING xlsx('a.xlsx')");
    RC_LOG() << keys;
    RC_ASSERT(database("SELECT * FROM back") == database("SELECT *, 2 * n FROM t ORDER BY 1, 2, 3, 4"));
    RC_ASSERT(database("SELECT count(*) FROM xlsx_cells('a.xlsx') WHERE hyperlink_address NOT NULL OR "
                       "(formula NOT LIKE 'SUBTOTAL(%' AND formula NOT LIKE '% * 2')") == "0");
  });
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
