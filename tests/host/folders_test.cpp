#include <doctest/doctest.h>

#include <filesystem>
#include <string>

#include "core/os/file_gate.h"
#include "core/os/folder_list.h"
#include "core/os/output.h"
#include "tests/host/database.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

Limits confined_to(const std::string& folder) {
  Limits limits;
  limits.folders = limits.writable_folders = std::make_shared<const FolderList>(std::vector{folder});
  return limits;
}

void swap_for_link(const std::filesystem::path& path, const std::filesystem::path& target) {
  std::filesystem::rename(path, path.string() + "-moved");
  std::filesystem::create_symlink(std::filesystem::absolute(target), path);
}

TEST_SUITE_BEGIN("host");

TEST_CASE("links are judged by where they lead, even if nothing is there") {
  const ScratchFolder folder;
  Builder().rows("n\n1").save("in/a.xlsx");
  Builder().rows("n\n2").save("out/b.xlsx");
  std::filesystem::create_symlink("a.xlsx", "in/near.xlsx");
  std::filesystem::create_symlink("../out/b.xlsx", "in/far.xlsx");
  std::filesystem::create_symlink("../out/absent.xlsx", "in/gone.xlsx");
  std::filesystem::create_symlink("loop.xlsx", "in/loop.xlsx");
  std::filesystem::create_symlink("in", "entrance");
  Database db;
  db("SELECT xlsx_config('folders', '[\"entrance\"]')");
  swap_for_link("entrance", "out");
  CHECK(db("SELECT name FROM xlsx_files('*/*.xlsx') WHERE path LIKE 'in/%'") == "'a.xlsx'\n'near.xlsx'");
  for (const std::string path : {"in/far.xlsx", "in/gone.xlsx", "in/loop.xlsx", "entrance/b.xlsx"}) {
    CHECK(
        db("SELECT xlsx_value('" + path + "', 'A2')").ends_with("setting folders does not allow this path"));
    CHECK(db("SELECT xlsx_export('SELECT 1', '" + path + "')")
              .ends_with("writable_folders does not allow this path"));
  }
  CHECK(db("SELECT xlsx_export('SELECT 1', 'in/near.xlsx', 'sheet', 'New') ->> 'written'") == "1");
  CHECK(db("SELECT count(*) FROM xlsx_sheets('in/a.xlsx')") == "2");
  std::filesystem::create_symlink("absent.xlsx", "in/broken.xlsx");
  CHECK(db("SELECT * FROM xlsx_files('in/*.xlsx')").find("leads to no file") != std::string::npos);
}

TEST_CASE("a link that is swapped in after the check leads no read out") {
  const ScratchFolder folder;
  write_file("in/sub/a", "in");
  write_file("out/a", "outside");
  const Limits limits = confined_to("in");
  std::error_code error;
  const AdmittedFile admitted = FileGate(limits).admit("in/sub/a", FileGate::Use::kRead, error);
  REQUIRE(!error);
  SUBCASE("for the file") {
    swap_for_link("in/sub/a", "out/a");
    const os::File file(*admitted.folder, admitted.path, error);
    CHECK(error);
  }
  SUBCASE("for its folder") {
    swap_for_link("in/sub", "out");
    CHECK(os::File(*admitted.folder, admitted.path, error).status(error).version.size == 2);
    const os::Folder late(admitted.path, error);
    CHECK(error);
  }
}

TEST_CASE("a link that is swapped in after the check leads no draft out") {
  const ScratchFolder folder;
  std::filesystem::create_directories("in/sub");
  std::filesystem::create_directories("out");
  const auto untouched = std::filesystem::file_time_type();
  std::filesystem::last_write_time("out", untouched);
  const Resources resources(confined_to("in"));
  AtomicFile draft("in/sub/a", resources);
  swap_for_link("in/sub", "out");
  draft.make_scratch()->write(0, "scratch");
  draft.write(0, "whole");
  draft.commit();
  CHECK(read_file("in/sub-moved/a") == "whole");
  CHECK((std::filesystem::last_write_time("out") == untouched));
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
