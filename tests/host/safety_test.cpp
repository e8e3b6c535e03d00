#include <doctest/doctest.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <atomic>
#include <thread>

#include "tests/host/database.h"
#include "tests/support/builder.h"

// libzip calls mktime, whose lock inside the C library ThreadSanitizer can't see.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] const char* __tsan_default_suppressions() {
  return "race:tzset_internal\n";
}

namespace xlsx::test {
namespace {

using doctest::Contains;
using doctest::String;

/// Large enough for the worker thread to read both its rows and its strings.
const std::string& large_workbook() {
  static const std::string bytes = [] {
    Builder builder;
    builder.row("id | name");
    for (int i = 1; i <= 20'000; ++i)
      builder.row(fmt::format("{0} | the name of row {0}, at some length", i));
    return builder.bytes();
  }();
  return bytes;
}
constexpr const char* kCreateLarge = "CREATE VIRTUAL TABLE t USING xlsx('large.xlsx', id INT, name TEXT)";
constexpr const char* kSumLarge = "SELECT sum(id), count(DISTINCT name) FROM t";
constexpr const char* kLargeSums = "200010000|20000";

std::ptrdiff_t count_entries(const char* folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

/// Adds `meddle()`, which runs `action` and gives 1.
void add_meddler(Database& db, std::function<void()>& action) {
  const auto call = [](sqlite3_context* context, int, sqlite3_value**) {
    (*static_cast<std::function<void()>*>(sqlite3_user_data(context)))();
    sqlite3_result_int(context, 1);
  };
  sqlite3_create_function(db.handle(), "meddle", 0, SQLITE_UTF8, &action, call, nullptr, nullptr);
}

TEST_SUITE_BEGIN("threads");

TEST_CASE("one thread and two give the same rows, and leave no thread or file behind") {
  const ScratchFolder folder;
  write_file("large.xlsx", large_workbook());
  Database db;
  db(kCreateLarge);
  CHECK(db(kSumLarge) == kLargeSums);
  const auto files = count_entries("/proc/self/fd");
  const auto threads = count_entries("/proc/self/task");
  for (const char* sql :
       {kSumLarge, "SELECT id FROM t LIMIT 1 OFFSET 9000", "SELECT count(*) FROM t a JOIN t b USING (id)",
        "SELECT abs(-9223372036854775807 - (id = 9000)) FROM t"}) {
    const std::string with_two = db(sql);
    db("SELECT xlsx_config('threads', 1)");
    CHECK(db(sql) == with_two);
    db("SELECT xlsx_config_reset()");
    CHECK(count_entries("/proc/self/fd") == files);
  }
  // A thread that was joined can stay listed for a moment.
  for (int i = 0; i < 100 && count_entries("/proc/self/task") > threads; ++i)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  CHECK(count_entries("/proc/self/task") <= threads);
}

TEST_CASE("connections on many threads share nothing") {
  const ScratchFolder folder;
  write_file("large.xlsx", large_workbook());
  std::atomic<int> right = 0;
  std::vector<std::thread> threads;
  threads.reserve(4);
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([&right, i] {
      Database db;
      db(fmt::format("SELECT xlsx_config('default_integer', {}), xlsx_config('on_error', 'default'); {}", i,
                     kCreateLarge));
      const std::string sql =
          fmt::format("{}; SELECT xlsx_cast('x', 'INT'), count(*) FROM xlsx_problems", kSumLarge);
      if (db(sql) == fmt::format("{}\n{}|0", kLargeSums, i)) ++right;
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(right == 4);
}

TEST_CASE("a file that changes during a read gives one version's rows or fails") {
  const ScratchFolder folder;
  write_file("large.xlsx", large_workbook());
  Database db;
  db(kCreateLarge);
  std::function<void()> action;
  add_meddler(db, action);
  const std::string sql = fmt::format("{} WHERE id > 1 OR meddle()", kSumLarge);
  SUBCASE("deleted") {
    action = [] { std::filesystem::remove("large.xlsx"); };
    CHECK(db(sql) == kLargeSums);
  }
  SUBCASE("replaced") {
    Builder().rows("id | name\n7 | new").save("new.xlsx");
    action = [] { std::filesystem::rename("new.xlsx", "large.xlsx"); };
    CHECK(db(sql) == kLargeSums);
    CHECK(db(kSumLarge) == "7|1");
  }
  SUBCASE("truncated") {
    action = [] { std::filesystem::resize_file("large.xlsx", 1000); };
    CHECK(String(db(sql).c_str()) == Contains("large.xlsx: the file changed"));
  }
}

TEST_CASE("a change that keeps a file's size and time shows at once") {
  const ScratchFolder folder;
  const auto write_padded = [](const char* rows) {
    Builder().rows(rows).save("a.xlsx");
    std::filesystem::resize_file("a.xlsx", 20'000);
    std::filesystem::last_write_time("a.xlsx", std::filesystem::file_time_type());
  };
  write_padded("id\n1");
  Database db;
  CHECK(db("CREATE VIRTUAL TABLE t USING xlsx('a.xlsx'); SELECT id FROM t") == "1");
  write_padded("id\n2");
  CHECK(db("SELECT id FROM t") == "2");
}

TEST_CASE("damage late in a large sheet fails the read, after the rows before it") {
  const ScratchFolder folder;
  std::string bytes = large_workbook();
  bytes[bytes.rfind("xl/worksheets/sheet1.xml", bytes.rfind("xl/worksheets/sheet1.xml") - 1) + 150'000] ^= 1;
  write_file("large.xlsx", bytes);
  Database db;
  db(kCreateLarge);
  CHECK(db("SELECT id FROM t LIMIT 1") == "1");
  CHECK(String(db("SELECT xlsx_config('on_error', 'null'); BEGIN; SELECT count(*) FROM t").c_str()) ==
        Contains("damaged"));
  CHECK(db("COMMIT").empty());
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("host");

TEST_CASE("an interrupt stops a pass that gives no row") {
  const ScratchFolder folder;
  write_file("large.xlsx", large_workbook());
  Database db;
  std::function<void()> action = [&] {
    // The extension asks at most every 20 ms.
    std::this_thread::sleep_for(std::chrono::milliseconds(60));
    sqlite3_interrupt(db.handle());
  };
  add_meddler(db, action);
  CHECK(db.run("SELECT xlsx_value('large.xlsx', 'A' || (20000 + meddle()))").code == SQLITE_INTERRUPT);

  // The first statement that a CREATE runs for itself is its look for an interrupt.
  sqlite3_trace_v2(
      db.handle(), SQLITE_TRACE_STMT,
      [](unsigned, void* handle, void*, void* sql) {
        if (std::string_view(static_cast<char*>(sql)).find("xlsx_progress") != std::string_view::npos)
          sqlite3_interrupt(static_cast<sqlite3*>(handle));
        return 0;
      },
      db.handle());
  std::this_thread::sleep_for(std::chrono::milliseconds(60));
  CHECK(db.run("CREATE VIRTUAL TABLE t USING xlsx('large.xlsx')").code == SQLITE_INTERRUPT);
  sqlite3_trace_v2(db.handle(), 0, nullptr, nullptr);
  CHECK(db("SELECT count(*) FROM sqlite_schema") == "0");
}

TEST_CASE("an import that is interrupted at any step leaves all or nothing") {
  const ScratchFolder folder;
  Builder().rows("id\n1\n2\n3").save("a.xlsx");
  for (const char* target : {"kept", "fresh", "temp.fresh"}) {
    for (int steps = 1, code = SQLITE_INTERRUPT; code != SQLITE_OK; ++steps) {
      Database db;
      db("CREATE VIRTUAL TABLE t USING xlsx('a.xlsx'); CREATE TABLE kept(id); INSERT INTO kept VALUES (9)");
      std::pair countdown(steps, db.handle());
      sqlite3_trace_v2(
          db.handle(), SQLITE_TRACE_STMT,
          [](unsigned, void* context, void*, void*) {
            auto& [left, handle] = *static_cast<decltype(countdown)*>(context);
            if (--left == 0) sqlite3_interrupt(handle);
            return 0;
          },
          &countdown);
      code = db.run(fmt::format("SELECT xlsx_import('t', '{}', 'if_exists', 'replace')", target)).code;
      sqlite3_trace_v2(db.handle(), 0, nullptr, nullptr);
      const std::string state = db(fmt::format("SELECT sum(id) FROM {}", target));
      CAPTURE(steps);
      CAPTURE(state);
      CHECK((code == SQLITE_OK || code == SQLITE_INTERRUPT));
      CHECK(sqlite3_get_autocommit(db.handle()) == 1);
      CHECK((state == "6" ||
             (code != SQLITE_OK && (state == "9" || state.starts_with("error: no such table")))));
    }
  }
}

TEST_CASE("a cell beyond SQLite's length limit is refused, not cut") {
  const ScratchFolder folder;
  Builder().row("text").row(std::string(2000, 'x')).save("a.xlsx");
  Database db;
  sqlite3_limit(db.handle(), SQLITE_LIMIT_LENGTH, 1000);
  CHECK(String(db("SELECT count(*) FROM xlsx_cells('a.xlsx')").c_str()) ==
        Contains("a.xlsx, Data!A2: the cell's text is longer"));
}

TEST_CASE("a row whose cells share one long string counts against max_memory") {
  const ScratchFolder folder;
  std::string cells;
  for (int i = 0; i < 300; ++i) cells += R"(<c t="s"><v>0</v></c>)";
  Builder().row(std::string(100'000, 'x')).raw_rows("<row>" + cells + "</row><row/>").save("a.xlsx");
  Database db;
  db("SELECT xlsx_config('max_memory', 5000000)");
  for (const char* sql :
       {"SELECT cells FROM xlsx_rows('a.xlsx')", "CREATE VIRTUAL TABLE t USING xlsx('a.xlsx')"}) {
    CHECK(String(db(sql).c_str()) == Contains("max_memory"));
  }
}

TEST_CASE("only regular files are read") {
  const ScratchFolder folder;
  REQUIRE(mkfifo("pipe.xlsx", 0600) == 0);
  Database db;
  for (const char* path : {"pipe.xlsx", "."}) {
    CHECK(String(db(fmt::format("SELECT * FROM xlsx_sheets('{}')", path)).c_str()) ==
          Contains("not a regular file"));
  }
}

TEST_CASE("the widest table is read, and one more column is refused") {
  const ScratchFolder folder;
  std::string names = "c1";
  std::string numbers = "1";
  for (int i = 2; i <= 1996; ++i) {
    names += fmt::format("|c{}", i);
    numbers += fmt::format("|{}", i);
  }
  Builder().row(names).row(numbers).save("a.xlsx");
  Database db;
  CHECK(String(db("CREATE VIRTUAL TABLE t USING xlsx('a.xlsx')").c_str()) ==
        Contains("1995 columns, which is the limit; choose some with `range`"));
  CHECK(db("CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', range='A:BXS'); SELECT c64, c1995 FROM t") ==
        "64|1995");
  CHECK(
      db("SELECT xlsx_import('t', 'u') ->> 'written'; SELECT a.c1995 FROM u, u v, t a WHERE a.c70 = u.c70") ==
      "1\n1995");
  Database again;
  const auto run_again = [](void* other, int, char** ddl, char**) {
    return static_cast<Database*>(other)->run(ddl[0]).code;
  };
  CHECK(sqlite3_exec(db.handle(), "SELECT xlsx_ddl('t')", run_again, &again, nullptr) == SQLITE_OK);
  CHECK(again("SELECT c1, c1995 FROM t") == "1|1995");
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
