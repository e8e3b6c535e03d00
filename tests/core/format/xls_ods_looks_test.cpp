#include <doctest/doctest.h>
#include <fmt/format.h>

#include "core/format/open.h"
#include "core/format/xls/record_ids.h"
#include "core/model/sheet_looks.h"
#include "tests/support/fuzz_ods.h"
#include "tests/support/xls_builder.h"

namespace xlsx::test::biff {
namespace {

namespace id = xlsx::record;

/// The looks of a file's first sheet.
class Looks {
 public:
  explicit Looks(const std::string& file) : book_(open_workbook(as_blob(file), resources_)) {
    book_->read_looks(book_->sheet_at(1), looks_);
    looks_.finish();
  }

  /// Such as `fill:FF0000 bold`.
  [[nodiscard]] std::string at(std::string_view address) const {
    const Look look = looks_.at(parse_address(address).value_or(Address()));
    std::string text;
    if (look.fill_color) text += fmt::format(" fill:{:06X}", *look.fill_color);
    if (look.font_color) text += fmt::format(" font:{:06X}", *look.font_color);
    if (look.has(Look::kBold)) text += " bold";
    if (look.has(Look::kItalic)) text += " italic";
    if (look.has(Look::kStruck)) text += " struck";
    if (look.indent != 0) text += fmt::format(" indent:{}", look.indent);
    return text.erase(0, 1);
  }
  /// The first ten stored cells with a fill.
  [[nodiscard]] std::string filled() const {
    std::string text;
    Address from{1, 1};
    for (int count = 0; count < 10; ++count) {
      const auto cell = looks_.next_filled(from, {1, 1, kLastRow, kLastColumn});
      if (!cell) break;
      text += to_text(*cell) + ' ';
      from = {cell->row, cell->column + 1};
    }
    return text;
  }
  [[nodiscard]] std::string conditional() const {
    std::string text;
    for (const Area& area : looks_.conditional_areas()) text += to_text(area) + ' ';
    return text;
  }

 private:
  Resources resources_;
  std::unique_ptr<Workbook> book_;
  SheetLooks looks_{resources_};
};

std::string font(unsigned flags = 0, unsigned weight = 400, unsigned color = 0x7FFF) {
  return record(id::kFont, words({200, flags, color, weight, 0, 0, 0, 0}));
}
std::string xf(unsigned font, unsigned pattern = 0, unsigned color = 64, unsigned indent = 0) {
  return record(id::kXf5, words({font, 0, 0, 0, indent, 0, 0, 0, pattern << 10U, color}));
}
std::string blank(unsigned column, unsigned style) { return cell(id::kBlank3, 0, column, "", style); }
std::string later_record(unsigned kind, const std::string& body) {
  return record(kind, words({kind, 0, 0, 0, 0, 0}) + body);
}

std::string ods_style(std::string_view name, std::string_view properties, std::string_view parent = "",
                      std::string_view family = "table-cell") {
  return fmt::format(
      R"(<style:style style:name="{}" style:family="{}" style:parent-style-name="{}">{}</style:style>)", name,
      family, parent, properties);
}
std::string ods_fills() {
  return ods_style("red", R"(<style:table-cell-properties fo:background-color="#ff0000"/>)") +
         ods_style("blue", R"(<style:table-cell-properties fo:background-color="#0000FF"/>)");
}
std::string ods_cells(std::string_view style, unsigned count = 1, std::string_view content = "") {
  return fmt::format(R"(<table:table-cell {} table:number-columns-repeated="{}">{}</table:table-cell>)",
                     style.empty() ? "" : fmt::format(R"(table:style-name="{}")", style), count, content);
}
std::string ods_rows(std::string_view cells, unsigned count = 1) {
  return fmt::format(R"(<table:table-row table:number-rows-repeated="{}">{}</table:table-row>)", count,
                     cells);
}

}  // namespace

TEST_SUITE_BEGIN("core");

TEST_CASE("xls: looks come from fonts, XF records and the palette") {
  const std::string globals = font() + font(2) + font(8) + font() + font(0, 700, 12) + xf(5, 1, 8, 3) +
                              xf(1, 9, 10) + xf(2, 0, 10) +
                              record(id::kPalette, words({1}) + bytes({1, 2, 3, 0}));
  const Looks looks(workbook(record(id::kColumnInfo, words({5, 6, 100, 3, 0, 0})) +
                                 record(id::kRow3, words({2, 0, 0, 255, 0, 0, 0x80, 4})) + blank(0, 2) +
                                 record(id::kMulBlank, words({0, 1, 3, 4, 2})) +
                                 record(id::kConditionalFormat, words({1, 0, 0, 0, 0, 0, 1, 1, 4, 0, 2})),
                             globals));
  CHECK(looks.at("A1") == "fill:010203 font:0000FF bold indent:3");
  CHECK(looks.at("B1") == "fill:FF0000 italic");
  CHECK(looks.at("C1") == "struck");
  CHECK(looks.at("D1").empty());
  CHECK(looks.at("G9") == "fill:FF0000 italic");
  CHECK(looks.at("G3") == "struck");
  CHECK(looks.filled() == "A1 B1 ");
  CHECK(looks.conditional() == "A2:C5 ");
}

TEST_CASE("xls: a trait of rich text must hold for every run") {
  const auto rich = [](unsigned start) {
    return words({2}) + '\x08' + words({1}) + "ab" + words({start, 1});
  };
  const std::string strings = record(id::kSharedStrings, dword(3) + dword(3) + rich(0) + rich(1) + rich(2));
  std::string cells;
  for (unsigned i = 0; i < 3; ++i) cells += cell(id::kSharedLabel, 0, i, dword(i));
  const Looks looks(workbook(cells, font(2) + font(8) + strings));
  CHECK(looks.at("A1") == "struck");
  CHECK(looks.at("B1").empty());
  CHECK(looks.at("C1") == "italic");
  const std::string label = cell(id::kRichLabel, 0, 0, words({2}) + "ab" + bytes({1, 0, 1}));
  CHECK(Looks(workbook(label, font() + font(8), Version::k5)).at("A1") == "struck");
}

TEST_CASE("xls: true colours count while the XF records are as Excel left them") {
  const auto color = [](unsigned property, unsigned kind, std::uint32_t value) {
    return words({property, 20, kind, 0}) + dword(value) + std::string(8, '\0');
  };
  const auto look = [&](std::uint32_t checksum, const std::string& theme) {
    const std::string globals =
        font(0, 400, 12) + xf(0, 1, 10) + later_record(id::kXfChecksum, words({0, 3}) + dword(checksum)) +
        later_record(id::kXfExtension, words({0, 2, 0, 2}) + color(4, 2, 0x563412) + color(13, 3, 4)) + theme;
    return Looks(workbook(blank(0, 2), globals)).at("A1");
  };
  constexpr std::uint32_t kChecksum = 0x36DBF92F;
  const std::string own_theme = zip(
      {{"theme/theme/theme1.xml",
        R"(<theme><themeElements><clrScheme><accent1><srgbClr val="ABCDEF"/></accent1></clrScheme></themeElements></theme>)"}});
  CHECK(look(kChecksum, later_record(id::kTheme, dword(0) + own_theme)) == "fill:123456 font:ABCDEF");
  CHECK(look(kChecksum, later_record(id::kTheme, dword(124226))) == "fill:123456 font:4F81BD");
  CHECK(look(kChecksum, "") == "fill:123456 font:0000FF");
  CHECK(look(kChecksum + 1, "") == "fill:FF0000 font:0000FF");
}

TEST_CASE("xls: looks before BIFF 8") {
  const std::string xf5 = record(id::kXf5, words({0, 0, 0, 0, 13, 1, 0, 0}));
  CHECK(Looks(workbook(blank(0, 2), font(0, 700) + xf5, Version::k5)).at("A1") == "fill:FFFF00 bold");
  CHECK(Looks(record(id::kBof3, words({0, 0x10, 0})) + record(id::kFont3, words({200, 3, 10, 0})) +
              record(id::kXf3, words({0, 0, 0, 1U | 12U << 6U, 0, 0})) + blank(0, 0) + record(id::kEof))
            .at("A1") == "fill:0000FF font:FF0000 bold italic");
  CHECK(Looks(record(id::kBof2, words({0, 0x10})) + record(id::kFont, words({200, 0, 0})) +
              record(id::kFont, words({200, 8, 0})) + record(id::kFontColor2, words({2})) +
              record(id::kBlank2, words({0, 0}) + bytes({0, 0x40, 0})) + record(id::kEof))
            .at("A1") == "font:FF0000 struck");
}

TEST_CASE("ods: a style inherits what it does not state, and so does a span") {
  const std::string styles =
      ods_fills() +
      ods_style("loud", R"(<style:text-properties fo:color="#123456" fo:font-weight="bold"/>)", "red") +
      ods_style("clear",
                R"(<style:table-cell-properties fo:background-color="transparent"/>)"
                R"(<style:text-properties style:use-window-font-color="true"/>)",
                "loud") +
      ods_style("one", R"(<style:paragraph-properties fo:margin-left="0.265cm"/>)") +
      ods_style("three", R"(<style:paragraph-properties fo:margin-left="0.794cm"/>)") +
      ods_style("cut", R"(<style:text-properties style:text-line-through-style="solid"/>)", "", "text");
  const std::string span = R"(<text:span text:style-name="cut">a</text:span>)";
  const Looks looks(
      zip(ods_with_rows(ods_rows(ods_cells("loud") + ods_cells("clear", 1, "<text:p>" + span + "</text:p>") +
                                 ods_cells("clear", 1, "<text:p>" + span + "b</text:p>") + ods_cells("one") +
                                 ods_cells("three")),
                        styles)));
  CHECK(looks.at("A1") == "fill:FF0000 font:123456 bold");
  CHECK(looks.at("B1") == "bold struck");
  CHECK(looks.at("C1") == "bold");
  CHECK(looks.at("D1") == "indent:1");
  CHECK(looks.at("E1") == "indent:3");
}

TEST_CASE("ods: empty cells up to the sheet's edge are the style of a row or a column") {
  const Looks looks(zip(
      ods_with_rows(ods_rows(ods_cells("blue", 2) + ods_cells("", 1022)) + ods_rows(ods_cells("blue", 1024)) +
                        ods_rows(ods_cells("", 2) + ods_cells("red") + ods_cells("", 1021), kLastRow - 2),
                    ods_fills())));
  CHECK(looks.filled() == "A1 B1 ");
  CHECK(looks.at("C1").empty());
  CHECK(looks.at("C2") == "fill:0000FF");
  CHECK(looks.at("C900000") == "fill:FF0000");
  CHECK(looks.at("D3").empty());
}

TEST_CASE("ods: conditional formatting is in a list of ranges, or else in the styles") {
  const std::string style = ods_style("if", R"(<style:map style:condition="cell-content()=1"/>)");
  const std::string rows = ods_rows(ods_cells("") + ods_cells("if", 2), 3);
  CHECK(Looks(zip(ods_with_rows(rows, style))).conditional() == "B1:C3 ");
  const std::string list =
      R"(<calcext:conditional-formats><calcext:conditional-format calcext:target-range-address=")"
      R"('a b'.A1:'a b'.A3 S.C9:S.D9"/></calcext:conditional-formats>)";
  CHECK(Looks(zip(ods_with_rows(rows + list, style))).conditional() == "A1:A3 C9:D9 ");
}

TEST_SUITE_END();

}  // namespace xlsx::test::biff
