#include <doctest/doctest.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <iterator>
#include <string>

#include "tests/host/database.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

TEST_SUITE_BEGIN("host");

std::string paths_matching(const std::string& pattern) {
  return Database()("SELECT group_concat(path, ' ') FROM xlsx_files('" + pattern + "')");
}

TEST_CASE("two stars stand for any folders that are neither hidden nor links") {
  const ScratchFolder folder;
  for (const char* path : {"y/m/m", "y/.old", "z"}) std::filesystem::create_directories(path);
  for (const char* path : {"y/a.xlsx", "y/m/a.XLSX", "y/m/m/A.xlsx", "y/.old/a.xlsx", "z/b.ods"})
    write_file(path, "");
  std::filesystem::create_directory_symlink("..", "y/m/up");
  for (const char* pattern : {"y/**/*.xlsx", "y/**", "y/**/**/*.Xlsx", "**/*.xlsx", "y/**//*"})
    CHECK(paths_matching(pattern) == "'y/a.xlsx y/m/a.XLSX y/m/m/A.xlsx'");
  CHECK(paths_matching("**/a.xlsx") == "'y/a.xlsx y/m/a.XLSX'");
  CHECK(paths_matching("**/m/**/A.*") == "'y/m/m/A.xlsx'");
  CHECK(paths_matching("y/m**/*") == "'y/m/a.XLSX'");
  CHECK(paths_matching("absent/**") == "NULL");
}

TEST_CASE("file(path) leaves a symbolic link only where two dots follow it") {
  const ScratchFolder folder;
  std::filesystem::create_directories("deep/inner");
  std::filesystem::create_directory_symlink("deep/inner", "link");
  for (const char* path : {"deep/a.xlsx", "link/a.xlsx"}) Builder().rows("id\n1").save(path);
  const std::string here = std::filesystem::current_path().string();
  Database db;
  db("CREATE VIRTUAL TABLE t USING xlsx('link/../a.xlsx', id INT, path TEXT FROM file(path))");
  CHECK(db("SELECT path FROM t") == "'" + here + "/deep/a.xlsx'");
  CHECK(db("SELECT path FROM t('deep/../link/./a.xlsx')") == "'" + here + "/link/a.xlsx'");
}

/// Asks from another process, because a process never meets its own locks.
bool is_locked_for_others(const char* path) {
  const pid_t child = fork();
  if (child == 0) {
    struct flock lock {};
    lock.l_type = F_WRLCK;
    _exit(fcntl(open(path, O_RDWR), F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

TEST_CASE("the connection's databases are never opened, and keep their locks") {
  const ScratchFolder folder;
  Builder().rows("id\n1").save("a.xlsx");
  Database db("main.db");
  REQUIRE(
      db("CREATE VIRTUAL TABLE temp.t USING xlsx('a.xlsx'); ATTACH 'side.db' AS side; ATTACH 'empty.db' AS e;"
         "PRAGMA side.journal_mode = wal; BEGIN; CREATE TABLE m(x); CREATE TABLE side.s(x)") == "'wal'");
  std::filesystem::create_hard_link("main.db", "hard.xlsx");
  std::filesystem::create_symlink("side.db-shm", "soft.xlsx");
  std::filesystem::create_directory_symlink(".", "here");
  for (const char* path : {"main.db", "./main.db-journal", "side.db", "side.db-wal", "here/side.db-shm",
                           "hard.xlsx", "soft.xlsx", "empty.db", "here/main.db-wal"}) {
    for (const char* call :
         {"* FROM t('{}')", "* FROM xlsx_sheets('{}')", "xlsx_value('{}', 'A1')", "xlsx_preview('{}')",
          "xlsx_export('t', '{}')", "xlsx_export('t', '{}', 'overwrite', 'on')",
          "xlsx_workbook('t', 'template', '{}')"}) {
      const std::string sql = "SELECT " + fmt::format(fmt::runtime(call), path);
      CHECK_MESSAGE(db(sql).find("a database of this connection") != std::string::npos, sql);
    }
  }
  CHECK(db("SELECT name FROM xlsx_files('*'); SELECT _file FROM t('**')") == "'a.xlsx'\n'a.xlsx'");
  for (const char* path : {"main.db", "side.db", "side.db-shm"}) CHECK(is_locked_for_others(path));
  CHECK(db("COMMIT; DETACH e; SELECT xlsx_export('t', 'empty.db') ->> 'written'") == "1");
}

/// How often a file is opened while `sql` runs.
std::size_t count_openings(Database& db, const char* path, const std::string& sql, const std::string& rows) {
  const int watcher = inotify_init1(IN_NONBLOCK);
  // Events that are alike would be merged if nothing came between them.
  inotify_add_watch(watcher, path, IN_OPEN | IN_CLOSE);
  CHECK(db(sql) == rows);
  std::size_t openings = 0;
  std::size_t closings = 0;
  for (std::array<inotify_event, 1> event{}; read(watcher, event.data(), sizeof event) > 0;)
    ++((event[0].mask & IN_OPEN) != 0 ? openings : closings);
  close(watcher);
  CHECK(closings > 0);
  return openings;
}

TEST_CASE("xlsx_value opens a workbook once for a statement") {
  const ScratchFolder folder;
  Database db;
  db("SELECT xlsx_export('WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 20) "
     "SELECT ''s'' || n AS name, n AS a, n AS b FROM c', 'a.xlsx', 'split_by', 'name');"
     "CREATE TABLE s AS SELECT 'a.xlsx' AS path, name FROM xlsx_sheets('a.xlsx')");
  CHECK(count_openings(db, "a.xlsx", "SELECT sum(xlsx_value(path, name || '!B2')) FROM s", "210") == 1);
}

TEST_CASE("a lookup in a trigger reads its sheet twice for a statement, and anew for the next") {
  const ScratchFolder folder;
  Builder().rows("id | price\n0 | 10\n1 | 20").save("a.xlsx");
  Database db;
  db("CREATE VIRTUAL TABLE temp.t USING xlsx('a.xlsx'); CREATE TEMP TABLE sale(id); CREATE TEMP TABLE "
     "paid(price);"
     "CREATE TEMP TABLE many AS WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 30) "
     "SELECT n % 3 AS id FROM c;"
     "CREATE TEMP TRIGGER look AFTER INSERT ON sale BEGIN INSERT INTO paid VALUES ((SELECT price FROM t "
     "WHERE id = new.id)); END");
  const std::string total = "; SELECT sum(price) FROM paid; DELETE FROM paid";
  CHECK(count_openings(db, "a.xlsx", "INSERT INTO sale SELECT id FROM many" + total, "300") == 2);
  CHECK(count_openings(db, "a.xlsx", "SELECT xlsx_import('many', 'sale', 'if_exists', 'append') > ''" + total,
                       "1\n300") == 2);

  sqlite3_stmt* insert = nullptr;
  sqlite3_prepare_v2(db.handle(), "INSERT INTO sale SELECT id FROM many", -1, &insert, nullptr);
  const auto open_files = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
  };
  const auto files_before = open_files();
  const auto modified = std::filesystem::last_write_time("a.xlsx");
  for (const int price : {30, 40}) {
    Builder().rows(fmt::format("id | price\n0 | 10\n1 | {}", price)).save("a.xlsx");
    std::filesystem::last_write_time("a.xlsx", modified);
    CHECK(sqlite3_step(insert) == SQLITE_DONE);
    sqlite3_reset(insert);
    CHECK(db(total) == std::to_string(100 + 10 * price));
    CHECK(open_files() == files_before);
  }
  sqlite3_finalize(insert);
}

TEST_CASE("a call on the right of an outer join gives its own rows, or fails before it gives any") {
  const ScratchFolder folder;
  Builder().rows("id\n1").save("own.xlsx");
  Builder().rows("id\n7\n8").save("other.xlsx");
  Database db;
  db("CREATE VIRTUAL TABLE t USING xlsx('own.xlsx'); CREATE TABLE k AS SELECT 7 AS n UNION SELECT 1; CREATE "
     "TABLE none(n)");
  for (const char* from :
       {"k RIGHT JOIN {} ON id = n", "k FULL JOIN {} ON id = n", "k LEFT JOIN {} ON id = n",
        "none RIGHT JOIN {} ON id = n", "{} RIGHT JOIN k ON id = n",
        "k RIGHT JOIN {} ON id = k.n FULL JOIN none ON 0", "k RIGHT JOIN {} ON id = n WHERE id < 8",
        "k RIGHT JOIN {} ON id = n WHERE n = 7"}) {
    for (const char* limit : {"", " LIMIT 1"}) {
      const auto query = [&](const char* table) {
        return "SELECT * FROM " + fmt::format(fmt::runtime(from), table) + limit;
      };
      const Database::Outcome outcome = db.run(query("t('other.xlsx')"));
      const bool is_refused =
          outcome.rows.empty() && outcome.message.find("MATERIALIZED") != std::string::npos;
      const Database::Outcome right =
          db.run("WITH x AS MATERIALIZED (SELECT * FROM t('other.xlsx')) " + query("x"));
      CHECK_MESSAGE((is_refused || outcome.rows == right.rows), query("t"));
    }
  }
  const std::string rows =
      db("CREATE TEMP VIEW v AS SELECT n FROM k RIGHT JOIN t('other.xlsx') ON id = n; SELECT * FROM v WHERE "
         "n = 7");
  CHECK_MESSAGE((rows == "7" || rows.find("MATERIALIZED") != std::string::npos), rows);
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
