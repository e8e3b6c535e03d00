#include <doctest/doctest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "tests/host/database.h"
#include "tests/support/builder.h"

namespace {

/// The allocation that brings this to 0 fails.
std::atomic<long> allocations_left = -1;

}  // namespace

#pragma GCC visibility push(default)
void* operator new(std::size_t size) {
  const bool fails = allocations_left.load(std::memory_order_relaxed) > 0 && --allocations_left == 0;
  void* memory = fails ? nullptr : std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#pragma GCC visibility pop

namespace xlsx::test {
namespace {

TEST_CASE("a failed allocation gives SQLITE_NOMEM, and the connection goes on" *
          doctest::test_suite("host")) {
  const ScratchFolder folder;
  Builder()
      .rows(
          "Report\n\nid | amount | day\n1 | '1.234,5 | '31.01.2024\n2 | x | #N/A\n3 | =1+1 -> 2 | "
          "2024-02-01\nTotal | 4")
      .after(R"(<hyperlinks><hyperlink ref="A4" location="B1"/></hyperlinks>)")
      .save("a.xlsx");
  Database db;
  db("CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', other_columns=infer, id INT PRIMARY KEY); CREATE TABLE "
     "copy(id, amount, day)");
  for (const char* sql :
       {"CREATE VIRTUAL TABLE temp.u USING xlsx('a.xlsx')", "SELECT * FROM t a JOIN t b USING (id)",
        "SELECT * FROM xlsx_cells('a.xlsx')", "SELECT xlsx_import('t', 'copy', 'if_exists', 'append')",
        "SELECT xlsx_format(1.5, '0.00', 'locale', 'de'), xlsx_ddl('t'), count(*) FROM xlsx_problems"}) {
    int code = SQLITE_NOMEM;
    long tries = 0;
    while (code == SQLITE_NOMEM) {
      allocations_left = ++tries;
      code = sqlite3_exec(db.handle(), sql, nullptr, nullptr, nullptr);
      allocations_left = -1;
    }
    CAPTURE(tries);
    CHECK_MESSAGE(code == SQLITE_OK, std::string(sql), ": ", std::string(sqlite3_errmsg(db.handle())));
    CHECK(tries > 10);
  }
  CHECK(db("SELECT count(*) FROM copy; SELECT count(*) FROM u; BEGIN") == "3\n3");
}

}  // namespace
}  // namespace xlsx::test
