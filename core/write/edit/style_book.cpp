#include "core/write/edit/style_book.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/numfmt/number_format.h"
#include "core/opc/escapes.h"
#include "core/write/edit/cell_xml.h"

namespace xlsx {

namespace {

constexpr auto kFontOrder =
    std::to_array<std::string_view>({"b", "i", "strike", "condense", "extend", "outline", "shadow", "u",
                                     "vertAlign", "sz", "color", "name", "family", "charset", "scheme"});
constexpr auto kBorderOrder = std::to_array<std::string_view>(
    {"start", "end", "left", "right", "top", "bottom", "diagonal", "vertical", "horizontal"});
constexpr auto kStyleOrder = std::to_array<std::string_view>({"alignment", "protection", "extLst"});

Node& open_styles(PackageEdit& package, const std::string& workbook_part, const PackageDialect& dialect) {
  std::string part = package.linked_part(workbook_part, "styles");
  if (!part.empty()) return package.root(part);
  for (const Relationship& dangling : package.links(workbook_part, "styles"))
    package.unlink(workbook_part, dangling.id);
  // Some writers leave the part at its usual place and never mention it.
  part = "xl/styles.xml";
  package.link(workbook_part, fmt::format("{}/styles", dialect.relationships), part);
  package.content_types().set(part, content_type_of("spreadsheetml.styles"));
  if (package.has(part)) return package.root(part);
  return package.add(
      part, "",
      fmt::format(
          R"(<styleSheet xmlns="{}"><cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>)"
          R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>)",
          dialect.main));
}

void set_color(Node& parent, const std::string& color, std::span<const std::string_view> order) {
  parent.remove("color");
  parent.add_in_order(fmt::format(R"(<color rgb="FF{}"/>)", color), order);
}

}  // namespace

Node StyleBook::List::copy(const std::string& index) const {
  const std::size_t position = parse_integer<std::size_t>(index).value_or(0);
  return *items[position < items.size() ? position : 0];
}

std::uint32_t StyleBook::List::add(Node item) {
  const auto [found, is_new] = by_xml.emplace(item.to_xml(), items.size());
  if (is_new) {
    items.push_back(&parent->adopt(std::move(item)));
    parent->set("count", std::to_string(items.size()));
  }
  return found->second;
}

StyleBook::List StyleBook::open_list(std::string_view name,
                                     std::initializer_list<std::string_view> defaults) {
  List list{&root_.ensure(name, kStylesOrder)};
  for (std::size_t i = list.parent->children().size(); i < defaults.size(); ++i) {
    list.parent->append(defaults.begin()[i]);
    list.parent->set("count", std::to_string(i + 1));
  }
  for (Node* item : list.parent->children()) {
    // Of alternative content, the last branch is the one that needs no extension.
    if (item->name() == "AlternateContent" && item->child() != nullptr)
      item = item->children().back()->child();
    if (item == nullptr) continue;
    list.by_xml.emplace(item->to_xml(), list.items.size());
    list.items.push_back(item);
  }
  if (list.items.empty()) list.items.push_back(&list.parent->append(*defaults.begin()));
  return list;
}

StyleBook::StyleBook(PackageEdit& package, const std::string& workbook_part, const PackageDialect& dialect)
    : root_(open_styles(package, workbook_part, dialect)),
      fonts_(open_list("fonts", {R"(<font><sz val="11"/><name val="Calibri"/><family val="2"/></font>)"})),
      // Excel takes the first two fills to be these, whatever they say.
      fills_(open_list("fills", {R"(<fill><patternFill patternType="none"/></fill>)",
                                 R"(<fill><patternFill patternType="gray125"/></fill>)"})),
      borders_(open_list("borders", {"<border><left/><right/><top/><bottom/><diagonal/></border>"})),
      styles_(open_list("cellXfs", {R"(<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>)"})) {
  Node* formats = root_.child("numFmts");
  for (const Node* format : formats != nullptr ? formats->children("numFmt") : std::vector<Node*>())
    codes_[parse_integer<std::uint32_t>(format->get("numFmtId")).value_or(0)] =
        unescaped(format->get("formatCode"));
}

std::string StyleBook::format_of(std::uint32_t style) const {
  const std::uint32_t id =
      style < styles_.items.size()
          ? parse_integer<std::uint32_t>(styles_.items[style]->get("numFmtId")).value_or(0)
          : 0;
  return codes_.contains(id) ? codes_.at(id) : NumberFormat::builtin(id).code();
}

std::uint32_t StyleBook::format_id(const std::string& code) {
  constexpr std::uint32_t kFirstOwnId = 164;
  for (const auto& [id, known] : codes_) {
    if (known == code) return id;
  }
  // The other built-in formats follow the reader's locale.
  for (const std::uint32_t id : {0U, 1U, 2U, 3U, 4U, 9U, 10U, 11U, 49U}) {
    if (!codes_.contains(id) && NumberFormat::builtin(id).code() == code) return id;
  }
  std::uint32_t id = std::max(kFirstOwnId, codes_.empty() ? 0 : codes_.rbegin()->first + 1);
  // The formats of conditional styles draw on the same ids.
  for (const Node* other : root_.descendants("numFmt"))
    id = std::max(id, parse_integer<std::uint32_t>(other->get("numFmtId")).value_or(0) + 1);
  codes_[id] = code;
  Node& formats = root_.ensure("numFmts", kStylesOrder);
  formats.append(fmt::format(R"(<numFmt numFmtId="{}" formatCode="{}"/>)", id, escape_string(code)));
  formats.set("count", std::to_string(formats.children().size()));
  return id;
}

std::uint32_t StyleBook::derive_font(const Node& style, const StyleChange& change) {
  Node font = fonts_.copy(style.get("fontId"));
  if (change.is_bold) font.ensure("b", kFontOrder).unset("val");
  if (change.is_underlined) font.ensure("u", kFontOrder).unset("val");
  if (change.font_size) font.ensure("sz", kFontOrder).set("val", std::to_string(*change.font_size));
  if (change.font_color) set_color(font, *change.font_color, kFontOrder);
  return fonts_.add(std::move(font));
}

std::uint32_t StyleBook::derive_border(const Node& style, const StyleChange& change) {
  Node border = borders_.copy(style.get("borderId"));
  if (change.line_above) border.ensure("top", kBorderOrder).set("style", *change.line_above);
  if (change.line_below) border.ensure("bottom", kBorderOrder).set("style", *change.line_below);
  return borders_.add(std::move(border));
}

std::uint32_t StyleBook::add_differential(const StyleChange& change) {
  std::string xml = change.is_bold ? "<b/>" : "";
  if (change.font_color) xml += fmt::format(R"(<color rgb="FF{}"/>)", *change.font_color);
  if (!xml.empty()) xml = "<font>" + xml + "</font>";
  if (change.fill_color)
    xml += fmt::format(
        R"(<fill><patternFill patternType="solid"><fgColor rgb="FF{0}"/><bgColor rgb="FF{0}"/></patternFill></fill>)",
        *change.fill_color);
  Node& list = root_.ensure("dxfs", kStylesOrder);
  Node& added = list.append("<dxf>" + xml + "</dxf>");
  const std::vector<Node*> all = list.children();
  const auto first = std::ranges::find(all, added.to_xml(), &Node::to_xml);
  if (*first != &added) added.erase();
  list.set("count", std::to_string(list.children().size()));
  return static_cast<std::uint32_t>(first - all.begin());
}

std::uint32_t StyleBook::derive(std::uint32_t base, const StyleChange& change) {
  Node style = styles_.copy(std::to_string(base));
  const auto apply = [&](std::string_view switch_name, std::string_view attribute, std::uint32_t id) {
    style.set(attribute, std::to_string(id));
    style.set(switch_name, "1");
  };
  if (change.format && (base >= styles_.items.size() || *change.format != format_of(base)))
    apply("applyNumberFormat", "numFmtId", format_id(*change.format));
  if (change.is_bold || change.is_underlined || change.font_size || change.font_color)
    apply("applyFont", "fontId", derive_font(style, change));
  if (change.line_above || change.line_below) apply("applyBorder", "borderId", derive_border(style, change));
  if (change.fill_color) {
    Node fill = fills_.copy("0");
    fill.remove_if([](const Node&) { return true; });
    fill.append(fmt::format(
        R"(<patternFill patternType="solid"><fgColor rgb="FF{}"/><bgColor indexed="64"/></patternFill>)",
        *change.fill_color));
    apply("applyFill", "fillId", fills_.add(std::move(fill)));
  }
  if (change.horizontal) style.ensure("alignment", kStyleOrder).set("horizontal", *change.horizontal);
  if (change.indent) style.ensure("alignment", kStyleOrder).set("indent", std::to_string(*change.indent));
  if (change.wraps) style.ensure("alignment", kStyleOrder).set("wrapText", "1");
  if (change.is_at_top) style.ensure("alignment", kStyleOrder).set("vertical", "top");
  if (change.horizontal || change.wraps || change.is_at_top) style.set("applyAlignment", "1");
  return styles_.add(std::move(style));
}

}  // namespace xlsx
