#include <doctest/doctest.h>
#include <fmt/format.h>
#include <grp.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iterator>
#include <string>
#include <thread>
#include <vector>

#include "tests/host/database.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

constexpr int kWriters = 4;

/// Appends five rows, one export for each. Each writer has another name for the file.
bool append_rows_as(int writer) {
  const std::array<std::string, kWriters> paths{"log.xlsx", "./log.xlsx", "here/log.xlsx",
                                                std::filesystem::absolute("log.xlsx").string()};
  Database db;
  bool has_succeeded = true;
  for (int row = 1; row <= 5; ++row) {
    has_succeeded &=
        db(fmt::format("SELECT xlsx_export('SELECT {} AS n', '{}', 'if_exists', 'append') ->> 'written'",
                       5 * writer + row, paths.at(static_cast<std::size_t>(writer)))) == "1";
  }
  return has_succeeded;
}

void check_all_rows_came() {
  CHECK(Database()("CREATE VIRTUAL TABLE t USING xlsx('log.xlsx'); SELECT count(*), sum(n) FROM t") ==
        "20|210");
  CHECK(std::distance(std::filesystem::directory_iterator("."), {}) == 2);
}

pid_t start_child(const std::function<bool()>& action) {
  const pid_t child = fork();
  if (child == 0) _exit(action() ? 0 : 1);
  return child;
}

bool has_child_succeeded(pid_t child) {
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

/// Exports into `a.xlsx`, and runs `action` while the draft is there.
std::string export_around(std::function<void()> action) {
  Database db;
  const auto call = [](sqlite3_context* context, int, sqlite3_value**) {
    (*static_cast<std::function<void()>*>(sqlite3_user_data(context)))();
  };
  sqlite3_create_function(db.handle(), "midway", 0, SQLITE_UTF8, &action, call, nullptr, nullptr);
  return db("SELECT xlsx_export('SELECT 1 AS a, midway() AS b', 'a.xlsx', 'overwrite', 'on') ->> 'written'");
}

TEST_CASE("exports from several threads take turns" * doctest::test_suite("threads")) {
  const ScratchFolder folder;
  std::filesystem::create_directory_symlink(".", "here");
  std::atomic<int> successes = 0;
  std::vector<std::thread> threads(kWriters);
  int writer = 0;
  for (std::thread& thread : threads)
    thread = std::thread([&, number = writer++] { successes += append_rows_as(number) ? 1 : 0; });
  for (std::thread& thread : threads) thread.join();
  CHECK(successes == kWriters);
  check_all_rows_came();
}

TEST_SUITE_BEGIN("host");

TEST_CASE("exports from several processes take turns, and clear away the draft of a killed one") {
  const ScratchFolder folder;
  std::filesystem::create_directory_symlink(".", "here");
  write_file(".xlsx-log.xlsx.tmp", "PK");
  std::array<pid_t, kWriters> children{};
  int writer = 0;
  for (pid_t& child : children) child = start_child([number = writer++] { return append_rows_as(number); });
  for (const pid_t child : children) CHECK(has_child_succeeded(child));
  check_all_rows_came();
}

TEST_CASE("an export waits only for one into the same file, and can be interrupted meanwhile") {
  const ScratchFolder folder;
  Builder().row("old").save("a.xlsx");
  std::filesystem::create_symlink("a.xlsx", "link.xlsx");
  const auto export_twice = [] {
    Database db;
    CHECK(db("SELECT xlsx_export('SELECT 1', 'b.xlsx') ->> 'written'") == "1");
    int calls = 0;
    sqlite3_progress_handler(
        db.handle(), 1000, [](void* count) { return ++*static_cast<int*>(count) > 20 ? 1 : 0; }, &calls);
    CHECK(db.run("SELECT xlsx_export('SELECT 1', 'link.xlsx', 'overwrite', 'on')").code == SQLITE_INTERRUPT);
  };
  CHECK(export_around([&] { std::thread(export_twice).join(); }) == "1");
}

TEST_CASE("an export does not replace what another program saved meanwhile") {
  const ScratchFolder folder;
  CHECK(export_around([] { write_file("a.xlsx", "theirs"); }).find("changed during") != std::string::npos);
  CHECK(read_file("a.xlsx") == "theirs");
}

TEST_CASE("overwrite refuses a workbook of another format") {
  const ScratchFolder folder;
  const std::string bare_xls("\x09\x00\x04\x00\x02\x00\x10\x00\x0A\x00\x00\x00", 12);
  write_file("a.xlsx", bare_xls);
  CHECK(Database()("SELECT count(*) FROM xlsx_sheets('a.xlsx')") == "1");
  CHECK(export_around([] {}).find("this is an xls workbook") != std::string::npos);
  CHECK(read_file("a.xlsx") == bare_xls);
}

struct AclEntry {
  enum Kind : std::uint16_t { kOwner = 1, kUser = 2, kOwningGroup = 4, kGroup = 8, kMask = 16, kOthers = 32 };
  Kind kind;
  std::uint16_t rights;
  std::uint32_t id = UINT32_MAX;
};

/// The owner and `user` may read and write, and the group has `group_rights`.
bool set_acl(const char* path, const char* name, std::uint32_t user, std::uint16_t group_rights) {
  const std::array<AclEntry, 5> entries{{{AclEntry::kOwner, 6},
                                         {AclEntry::kUser, 6, user},
                                         {AclEntry::kOwningGroup, group_rights},
                                         {AclEntry::kMask, 6},
                                         {AclEntry::kOthers, 0}}};
  const std::string list =
      std::string("\2\0\0\0", 4).append(reinterpret_cast<const char*>(entries.data()), sizeof entries);
  return setxattr(path, name, list.data(), list.size(), 0) == 0;
}

std::string access_to(const std::filesystem::path& path) {
  struct stat status {};
  stat(path.c_str(), &status);
  std::vector<unsigned char> list(256);
  list.resize(static_cast<std::size_t>(
      std::max<ssize_t>(getxattr(path.c_str(), "system.posix_acl_access", list.data(), list.size()), 0)));
  return fmt::format("{:o} {}:{} {}", status.st_mode, status.st_uid, status.st_gid, fmt::join(list, " "));
}

TEST_CASE("a draft and the new file have the old file's access, and no ACL from the folder") {
  const ScratchFolder folder;
  Builder().row("old").save("a.xlsx");
  chmod("a.xlsx", 0640);
  WARN(set_acl(".", "system.posix_acl_default", 4001, 6));
  SUBCASE("without an ACL") {}
  SUBCASE("with one") { WARN(set_acl("a.xlsx", "system.posix_acl_access", 4002, 0)); }
  const std::string before = access_to("a.xlsx");
  CHECK(export_around([&] { CHECK(access_to(".xlsx-a.xlsx.tmp") == before); }) == "1");
  CHECK(access_to("a.xlsx") == before);
  CHECK(export_around([] { chmod("a.xlsx", 0600); }) == "1");
  CHECK(access_to("a.xlsx").starts_with("100600"));
}

TEST_CASE("an export by another user leaves the old owner and group their rights" *
          doctest::skip(geteuid() != 0)) {
  const ScratchFolder folder;
  Builder().row("old").save("a.xlsx");
  REQUIRE((chmod(".", 0777) == 0 && chown("a.xlsx", 4001, 5001) == 0));
  if (!set_acl("a.xlsx", "system.posix_acl_access", 4002, 4)) return;
  const auto as = [](uid_t user, gid_t group, const std::function<bool()>& action) {
    return has_child_succeeded(start_child(
        [&] { return setgroups(0, nullptr) == 0 && setgid(group) == 0 && setuid(user) == 0 && action(); }));
  };
  Database db;
  CHECK(as(4002, 5002, [&] {
    return db("SELECT xlsx_export('SELECT 1', 'a.xlsx', 'overwrite', 'on') ->> 'written'") == "1";
  }));
  CHECK(as(4001, 5009, [] { return access("a.xlsx", R_OK | W_OK) == 0; }));
  CHECK(as(4003, 5001, [] { return access("a.xlsx", R_OK) == 0 && access("a.xlsx", W_OK) != 0; }));
  CHECK(as(4003, 5002, [] { return access("a.xlsx", R_OK) != 0; }));
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
