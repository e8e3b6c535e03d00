#include <doctest/doctest.h>
#include <glob.h>

#include <algorithm>
#include <filesystem>

#include "core/base/error.h"
#include "core/container/package.h"
#include "core/os/files.h"
#include "core/os/name_pattern.h"
#include "tests/host/database.h"
#include "tests/support/builder.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

TEST_SUITE_BEGIN("core");

TEST_CASE("a pattern matches names by their characters") {
  struct Case {
    const char* pattern;
    const char* name;
    bool matches;
  };
  for (const Case& c : std::initializer_list<Case>{{"?bersicht", "Übersicht", true},
                                                   {"??bersicht", "Übersicht", false},
                                                   {"*?月", "1月", true},
                                                   {"*??", "月", false},
                                                   {"[äöü]", "ö", true},
                                                   {"[!ä]", "ö", true},
                                                   {"[а-я]", "ж", true},
                                                   {"[[:upper:]]*", "Übersicht", true},
                                                   {"[[:nothing:]]", "a", false},
                                                   {"[[.-.][=a=]]", "a", true},
                                                   {"caf?", "caf\xE9", true},
                                                   {"caf\xE8*", "caf\xE9", false},
                                                   {"[]]", "]", true},
                                                   {"[a", "[a", true},
                                                   {"a\\*", "a\\b", true},
                                                   {"A*", "a", false},
                                                   {"*.xls?", "A.XLSM", true},
                                                   {"a.[X]*", "a.xlsx", true},
                                                   {"*.b.c", "a.B.c", false},
                                                   {"a.j*", "a.June.xlsx", false},
                                                   {"*.[!x]", "a.X", false},
                                                   {"*", ".a", false},
                                                   {"[.]a", ".a", false},
                                                   {".*", ".a", true}}) {
    CAPTURE(std::string(c.pattern));
    CHECK(NamePattern(c.pattern).matches(c.name) == c.matches);
  }
}

TEST_CASE("a pattern of many stars or brackets comes to an end") {
  std::string stars;
  for (int i = 0; i < 100; ++i) stars += "*a";
  CHECK(NamePattern(stars).matches(std::string(255, 'a')));
  CHECK_FALSE(NamePattern(stars + "*b").matches(std::string(255, 'a')));
  CHECK_FALSE(NamePattern(std::string(2000, '[')).matches(std::string(255, '[')));
}

std::vector<std::string> paths_by_glob(const std::string& pattern) {
  glob_t matches{};
  glob(pattern.c_str(), GLOB_NOESCAPE | GLOB_NOSORT, nullptr, &matches);
  std::vector<std::string> paths(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  globfree(&matches);
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::string any_pattern_step() {
  std::string step;
  for (int pieces = any_from(1, 3); pieces > 0; --pieces) {
    step += any_of(
        {"*",    "*",    "*",     "*",     "?",    "?",    "a", "a", "b",  ".",           "[ab]",
         "[!a]", "[^b]", "[a-c]", "[c-a]", "[]a]", "[a-]", "[", "]", "\\", "[[:digit:]]", "[![:alpha:].]"});
  }
  // The first would lead out of the scratch folder, and glob() does not know the second.
  return NamePattern(step).matches("..") || step == "**" ? "a" : step;
}

// The names are ASCII, because some versions of glibc let `??` match one character of two bytes.
TEST_CASE("patterns find what glob() finds" * doctest::test_suite("properties")) {
  const ScratchFolder scratch;
  for (const std::string folder : {"./", "a/", "a/a/", "a/.b/", "ab/", ".a/", "[/"}) {
    std::filesystem::create_directories(folder);
    for (const char* name : {"b", "c", "1", "ba", "a.b", "aab", "b1", ".c", "]", "-", "[a", "\\"})
      write_file(folder + name, "");
    std::filesystem::create_symlink("nowhere", folder + "bb");
  }
  std::filesystem::create_directory_symlink("a", "aa");
  const std::string root = std::filesystem::current_path().string() + "/";
  int with_matches = 0;
  check_property(3000, [&] {
    std::string pattern = any_of({"", "", "./", "a//", root.c_str()}) + any_pattern_step();
    for (int steps = any_from(0, 2); steps > 0; --steps) pattern += "/" + any_pattern_step();
    const std::vector<std::string> expected = paths_by_glob(pattern);
    with_matches += expected.empty() ? 0 : 1;
    RC_LOG() << pattern;
    RC_ASSERT(matching_paths(pattern) == expected);
  });
  CHECK(with_matches > 300);
}

TEST_CASE("a pattern passes over lock files and broken folders, and reports a broken file") {
  const ScratchFolder scratch;
  std::filesystem::create_directories("d/folder.xlsx");
  for (const char* path : {"d/a.xlsx", "d/~$a.xlsx", "d/.a.xlsx"}) write_file(path, "abc");
  std::filesystem::create_symlink("loop", "loop");
  const std::vector<FileInfo> files = find_files("*/*.xlsx", {});
  REQUIRE(files.size() == 1);
  CHECK(files[0].path == "d/a.xlsx");
  CHECK(files[0].name() == "a.xlsx");
  CHECK(files[0].size == 3);
  CHECK(find_files("d/*.xlsx/", {}).empty());
  CHECK(find_files("absent/*", {}).empty());
  CHECK_THROWS_WITH_AS(find_files("loop/*", {}), "loop/*: a folder of this pattern cannot be read", Error);
  std::filesystem::create_symlink("nowhere", "d/b.xlsx");
  CHECK_THROWS_WITH_AS(find_files("d/*", {}),
                       "d/b.xlsx: this symbolic link leads to no file; mend it or remove it", Error);
}

TEST_CASE("paths on disk and names of parts lose their dots") {
  CHECK(absolute_path("/a//b/./../c/") == "/a/c");
  CHECK(absolute_path("/../..") == "/");
  CHECK(absolute_path("a/../b") == (std::filesystem::current_path() / "b").string());
  CHECK(resolve_part_name("xl/worksheets/", "../tables/./t.xml") == "xl/tables/t.xml");
  CHECK(resolve_part_name("xl", "/docProps//app.xml") == "docProps/app.xml");
  CHECK(resolve_part_name("xl", "..\\..\\a\\b.xml") == "a/b.xml");
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
