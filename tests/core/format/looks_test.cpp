#include <map>

#include "core/format/open.h"
#include "core/model/colors.h"
#include "core/model/sheet_looks.h"
#include "tests/support/property.h"
#include "tests/support/xlsb_builder.h"

namespace xlsx::test {

TEST_SUITE_BEGIN("core");

TEST_CASE("a tint moves the luminance and keeps the hue") {
  CHECK(tinted(0xFFFFFF, -0.15) == 0xD9D9D9);
  CHECK(tinted(0x000000, 0.5) == 0x808080);
  CHECK(tinted(0x4F81BD, 0.8) == 0xDCE6F2);
  CHECK(tinted(0x4F81BD, -1) == 0x000000);
}

TEST_CASE("xlsb: the looks of cells, rows, columns and runs") {
  using namespace brt;  // NOLINT(google-build-using-namespace)
  const std::string red = words({0x05, 0xFF0000FF});
  const std::string accent = words({0x0407, 0});
  const auto font = [](std::uint32_t flags, std::uint32_t weight, const std::string& color) {
    return record(43, words({flags << 16U, weight, 0}) + color);
  };
  const auto style = [](std::uint32_t own_font, std::uint32_t fill, std::uint32_t indent) {
    return record(47, words({0, own_font | fill << 16U, indent << 24U, 0}));
  };
  const std::string styled_row = record(0, words({1, 1, 0x4000012C, 0}));
  Parts parts = workbook(record(60, words({2, 2, 900, 1, 0})) + row(0) + cell(1, 0, "", 1) +
                             cell(7, 1, words({0})) + styled_row + record(461, words({1, 0, 1, 0, 3, 1, 1})),
                         record(19, '\1' + wide(u"ab") + words({1, 1 << 16})));
  parts["xl/styles.bin"] = font(0, 400, words({0, 0})) + font(8, 700, accent) + record(45, words({0}) + red) +
                           record(45, words({1}) + red) + record(617) + style(0, 0, 0) + style(1, 1, 3) +
                           record(618) + record(279);
  Resources resources;
  const auto book = open_workbook(as_blob(zip(parts, false)), resources);
  SheetLooks looks(resources);
  book->read_looks(book->sheet_at(1), looks);
  looks.finish();
  for (const Address styled : {Address{1, 1}, Address{1, 3}, Address{2, 9}}) {
    const Look look = looks.at(styled);
    CHECK(look.fill_color == 0xFF0000);
    CHECK(look.font_color == 0x4F81BD);
    CHECK(look.traits == (Look::kBold | Look::kStruck));
    CHECK(look.indent == 3);
  }
  CHECK(looks.at({1, 2}).traits == (Look::kBold | Look::kStruck));
  CHECK_FALSE(looks.at({1, 2}).fill_color);
  CHECK(looks.conditional_areas() == std::vector<Area>{{1, 2, 4, 2}});
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("properties");

TEST_CASE("a sheet's looks are those of its cells, in whatever order they came") {
  check_property(150, [] {
    const std::vector<Look> styles{{}, {0xFF0000, std::nullopt, 0, 1}, {std::nullopt, std::nullopt, 0, 2}};
    Resources resources;
    SheetLooks looks(resources);
    looks.set_styles(styles);
    std::map<Address, std::uint32_t> cells;
    for (int count = any_from(0, 14); count > 0; --count) {
      const Address cell{any_from(1U, 5U), any_from(1U, 3U)};
      const std::uint32_t style = any_from(1U, 2U);
      if (cells.emplace(cell, style).second)
        looks.add_cells({cell.row, cell.column, cell.row, cell.column}, style);
    }
    looks.finish();
    const Area area{any_from(1U, 2U), any_from(1U, 2U), any_from(3U, 5U), any_from(2U, 3U)};
    std::optional<Address> filled = looks.next_filled({1, 1}, area);
    for (const auto& [cell, style] : cells) {
      RC_ASSERT(looks.at(cell).indent == style);
      if (style != 1 || !area.has_row(cell.row) || !area.has_column(cell.column)) continue;
      RC_ASSERT(filled == cell);
      filled = looks.next_filled({cell.row, cell.column + 1}, area);
    }
    RC_ASSERT(!filled);
  });
}

TEST_SUITE_END();

}  // namespace xlsx::test
