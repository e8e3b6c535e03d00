#include <doctest/doctest.h>

#include "core/base/error.h"
#include "core/format/open.h"
#include "core/model/area_finder.h"
#include "tests/host/database.h"
#include "tests/support/builder.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

TEST_SUITE_BEGIN("core");

/// The first cell of a workbook as text, or the Error's message.
std::string first_cell(std::string bytes) {
  try {
    Resources resources;
    const auto workbook = open_workbook(as_blob(std::move(bytes)), resources);
    return plain_text(workbook->open_rows(workbook->sheet_at(1), {})->next()->cells[0].value);
  } catch (const Error& error) {
    return error.what();
  }
}

bool is_damaged_zip(std::string bytes) {
  return first_cell(std::move(bytes)).find("damaged zip") != std::string::npos;
}

TEST_CASE("a flipped bit in any part's name is damage, unless it only changes the letter case") {
  Builder builder;
  builder.row("2024-03-01 | a")
      .relate("comments", "../comments1.xml")
      .relate("table", "../tables/table1.xml");
  builder.relate_package("core-properties", "docProps/core.xml")
      .part("docProps/core.xml", "<coreProperties/>");
  builder.part("xl/comments1.xml", "<comments/>").part("xl/tables/table1.xml", "<table/>");
  const std::string bytes = builder.bytes();
  for (const auto& part : builder.parts()) {
    const std::string& name = part.first;
    for (const std::size_t start : {bytes.find(name), bytes.rfind(name)}) {
      for (std::size_t bit = 0; bit < 8 * name.size(); ++bit) {
        std::string flipped = bytes;
        char& c = flipped[start + bit / 8];
        c = static_cast<char>(c ^ (1 << bit % 8));
        const bool is_harmless = to_lower(c) == to_lower(name[bit / 8]);
        CHECK_MESSAGE((is_harmless ? first_cell(flipped) == "2024-03-01" : is_damaged_zip(flipped)), name,
                      bit);
      }
    }
  }
}

TEST_CASE("two entries of one name are damage only if they differ") {
  const auto with_second_sheet = [](const char* row) {
    Parts parts = Builder().row("5").parts();
    parts["xl/worksheets/SHEET1.xml"] = Builder().row(row).parts().at("xl/worksheets/sheet1.xml");
    return zip(parts);
  };
  CHECK(first_cell(with_second_sheet("5")) == "5");
  CHECK(is_damaged_zip(with_second_sheet("6")));
}

TEST_CASE("of two archives in a file the last counts, and never one that another holds") {
  const std::string early = Builder().row("5").bytes();
  const std::string late = Builder().rows("80\nlonger").bytes();
  CHECK(first_cell(early + late) == "80");
  CHECK(first_cell(late + early + "\r\n") == "5");
  CHECK(is_damaged_zip(early + late.substr(0, late.size() - 30)));
  const std::string holder = zip(Builder().row("7").part("xl/embeddings/a.xlsx", early).parts(), false);
  CHECK(first_cell(holder) == "7");
  CHECK(is_damaged_zip(holder.substr(0, holder.size() - 30)));
  CHECK(first_cell("\xD0\xCF\x11\xE0" + early).find("this xls or") != std::string::npos);
}

TEST_CASE("a pattern names a dangling symbolic link, unless it is hidden or a lock file") {
  const ScratchFolder folder;
  write_file("a.xlsx", "x");
  std::filesystem::create_symlink("gone", "~$a.xlsx");
  std::filesystem::create_symlink("gone", ".#a.xlsx");
  CHECK(find_files("*.xlsx", {}).size() == 1);
  CHECK(find_files(".*.xlsx", {}).empty());
  std::filesystem::create_symlink("gone", "b.xlsx");
  CHECK_THROWS_WITH_AS(find_files("*.xlsx", {}), doctest::Contains("b.xlsx: this symbolic link"), Error);
}

TEST_CASE("no shared string is lost to max_memory or to an interrupt") {
  constexpr std::size_t kStrings = 5000;
  constexpr std::size_t kLimit = 1 << 20;
  Builder builder;
  for (std::size_t i = 0; i < kStrings; ++i) builder.row(fmt::format("text {}", i));
  bool interrupts = false;
  Resources resources({.max_memory = kLimit}, [&] {
    if (interrupts) throw Interrupted();
  });
  const auto workbook = open_workbook(as_blob(builder.bytes()), resources);
  const auto read_all = [&] {
    for (const auto rows = workbook->open_rows(workbook->sheet_at(1), {}); rows->next() != nullptr;) {
    }
  };
  {
    Reservation other(resources, "other things");
    other.add(kLimit - 30'000);
    CHECK_THROWS_WITH_AS(read_all(), doctest::Contains("max_memory"), Error);
  }
  interrupts = true;
  CHECK_THROWS_AS(read_all(), Interrupted);
  interrupts = false;
  const auto reader = workbook->open_rows(workbook->sheet_at(1), {});
  std::size_t right = 0;
  while (const Row* row = reader->next()) {
    if (row->cells[0].value.text() == fmt::format("text {}", row->number - 1)) ++right;
  }
  CHECK(right == kStrings);
}

TEST_SUITE_END();

/// What AreaFinder::find is to give, by looking at every area; past the end for none.
std::size_t covering_area(const std::vector<Area>& areas, std::uint32_t row, std::uint32_t column) {
  const auto corner = [&](std::size_t i) { return std::pair(areas[i].left, areas[i].top); };
  std::size_t best = areas.size();
  for (std::size_t i = 0; i < areas.size(); ++i) {
    if (areas[i].has_row(row) && areas[i].has_column(column) &&
        (best == areas.size() || corner(i) >= corner(best)))
      best = i;
  }
  return best;
}

TEST_CASE("overlapping areas are found as by looking at each" * doctest::test_suite("properties")) {
  check_property(200, [] {
    std::vector<Area> areas(any_from<std::size_t>(0, 12));
    for (Area& area : areas) {
      area.top = any_from(1U, 10U);
      area.left = any_from(1U, 10U);
      area.bottom = any_from(area.top, 10U);
      area.right = any_from(area.left, 10U);
    }
    AreaFinder finder(areas);
    for (std::uint32_t row = 1; row <= 11; row += any_from(1U, 2U)) {
      finder.move_to(row);
      std::uint32_t next_covered = kLastColumn + 1;
      for (std::uint32_t column = 11; column >= 1; --column) {
        const std::size_t expected = covering_area(areas, row, column);
        if (expected < areas.size()) next_covered = column;
        const AreaFinder::Entry* found = finder.find(column);
        RC_ASSERT((found != nullptr ? found->index : areas.size()) == expected);
        RC_ASSERT(finder.next_covered_column(column) == next_covered);
      }
    }
  });
}

}  // namespace
}  // namespace xlsx::test
