#include "core/write/sheet/legacy_drawing.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace xlsx {
namespace {

constexpr std::string_view kVmlNamespaces =
    R"(xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office" )"
    R"(xmlns:x="urn:schemas-microsoft-com:office:excel")";
/// Each part of a workbook numbers its shapes within blocks of this size.
constexpr std::uint32_t kIdsInBlock = 1024;

/// The text that follows the first start tag of that name, within `xml`.
std::optional<std::string_view> text_after_tag(std::string_view xml, std::string_view element) {
  while (const std::optional<Markup> markup = first_markup(xml)) {
    xml.remove_prefix(markup->bytes.size());
    if (markup->is == Markup::Is::kStartTag && markup->name() == element) return xml.substr(0, xml.find('<'));
  }
  return std::nullopt;
}

std::uint32_t shape_number_in(std::string_view tag) {
  std::string_view id = find_attribute(tag, "o:spid").value_or(find_attribute(tag, "id").value_or(""));
  return consume(id, "_x0000_s") ? parse_integer<std::uint32_t>(id).value_or(0) : 0;
}

}  // namespace

std::string LegacyDrawing::Shape::get(std::string_view element) const {
  return unescape_xml(trim(text_after_tag(xml, element).value_or("")));
}

void LegacyDrawing::Shape::set(std::string_view element, std::string_view text) {
  if (const auto old = get(element) != text ? text_after_tag(xml, element) : std::nullopt)
    xml.replace(static_cast<std::size_t>(old->data() - xml.data()), old->size(), escape_xml(text));
}

LegacyDrawing::LegacyDrawing(WorkbookEdit& book, SheetEdit& edit) : book_(book), edit_(edit) {
  PackageEdit& package = book.package();
  const Node* element = edit.root().child("legacyDrawing");
  const std::string part = element != nullptr ? package.target_of(edit.part(), element->get("*:id")) : "";
  has_others_ = package.was_streamed(part);
  if (!package.has(part) || has_others_) return;
  part_ = part;
  old_xml_ = package.read_text(part);
  read(old_xml_);
}

void LegacyDrawing::read(std::string_view vml) {
  using Is = Markup::Is;
  std::size_t open_shapes = 0;
  while (const std::optional<Markup> markup = first_markup(vml)) {
    vml.remove_prefix(markup->bytes.size());
    const bool starts = markup->is == Is::kStartTag || markup->is == Is::kEmptyTag;
    const std::string_view name = starts || markup->is == Is::kEndTag ? markup->name() : "";
    if (markup->is == Is::kStartTag && name == "shape" && open_shapes++ == 0)
      shapes_.push_back({std::exchange(end_, {})});
    (open_shapes > 0 ? shapes_.back().xml : end_) += markup->bytes;
    if (markup->is == Is::kEndTag && name == "shape" && open_shapes > 0) --open_shapes;
    if (!starts) continue;
    last_id_ = std::max(last_id_, shape_number_in(markup->bytes));
    has_note_type_ = has_note_type_ || find_attribute(markup->bytes, "id") == "_x0000_t202";
    if (name != "ClientData") continue;
    if (open_shapes == 0) {
      has_others_ = true;
    } else {
      shapes_.back().is_note = find_attribute(markup->bytes, "ObjectType") == "Note";
    }
  }
  end_ += vml;
}

void LegacyDrawing::add_part() {
  PackageEdit& package = book_.package();
  std::uint32_t number = 0;
  do {
    part_ = fmt::format("xl/drawings/vmlDrawing{}.vml", ++number);
  } while (package.has(part_));
  package.content_types().declare_extension("vml",
                                            "application/vnd.openxmlformats-officedocument.vmlDrawing");
  if (const Node* dangling = edit_.root().child("legacyDrawing"))
    package.unlink(edit_.part(), dangling->get("*:id"));
  edit_.root().remove("legacyDrawing");
  edit_.root().add_in_order(
      fmt::format(R"(<legacyDrawing xmlns:r="{}" r:id="{}"/>)", book_.dialect().relationships,
                  book_.link(edit_.part(), "vmlDrawing", part_)),
      kWorksheetOrder);
  last_id_ = number * kIdsInBlock;
  end_ = fmt::format(
      R"(<xml {}><o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="{}"/></o:shapelayout></xml>)",
      kVmlNamespaces, number);
}

void LegacyDrawing::add_note(Address cell, std::string_view text) {
  constexpr std::size_t kLineLength = 36;
  constexpr std::size_t kMostLines = 30;
  if (part_.empty()) add_part();
  // New shapes go just before the root's end tag.
  const std::size_t last_tag = std::min(end_.rfind("</"), end_.size());
  Shape shape{end_.substr(0, last_tag), "", true};
  end_.erase(0, last_tag);
  // An old part may use other prefixes.
  const std::string_view namespaces = old_xml_.empty() ? "" : kVmlNamespaces;
  if (!std::exchange(has_note_type_, true)) {
    shape.before += fmt::format(
        R"(<v:shapetype {} id="_x0000_t202" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe">)"
        R"(<v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype>)",
        namespaces);
  }
  const auto breaks = static_cast<std::size_t>(std::ranges::count(text, '\n'));
  const auto lines = static_cast<std::uint32_t>(std::min(text.size() / kLineLength + breaks + 2, kMostLines));
  const std::uint32_t left = std::min(cell.column, kLastColumn - 5);
  const std::uint32_t top = std::min(cell.row - 1, kLastRow - lines - 1);
  shape.xml = fmt::format(
      R"(<v:shape {} id="_x0000_s{}" type="#_x0000_t202" fillcolor="#ffffe1" o:insetmode="auto" )"
      R"(style="position:absolute;width:192pt;height:{}pt;z-index:{};visibility:hidden"><v:fill color2="#ffffe1"/>)"
      R"(<v:shadow on="t" color="black" obscured="t"/><v:path o:connecttype="none"/>)"
      R"(<v:textbox style="mso-direction-alt:auto"><div style="text-align:left"/></v:textbox>)"
      R"(<x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/>)"
      R"(<x:Anchor>{}, 15, {}, 2, {}, 15, {}, 2</x:Anchor><x:AutoFill>False</x:AutoFill>)"
      R"(<x:Row>{}</x:Row><x:Column>{}</x:Column></x:ClientData></v:shape>)",
      namespaces, ++last_id_, 15 * lines, shapes_.size() + 1, left, top, left + 4, top + lines, cell.row - 1,
      cell.column - 1);
  shapes_.push_back(std::move(shape));
}

void LegacyDrawing::save() {
  if (part_.empty()) return;
  std::string xml;
  for (const Shape& shape : shapes_) xml.append(shape.before).append(shape.xml);
  xml += end_;
  if (xml == old_xml_) return;
  if (has_others_ || std::ranges::any_of(shapes_, [](const Shape& shape) { return !shape.xml.empty(); })) {
    ZipWriter& zip = book_.package().stream(part_);
    zip.write(xml);
    zip.end_part();
  } else {
    book_.drop_link(edit_.part(), {edit_.root().child("legacyDrawing")->get("*:id"), "vmlDrawing", part_});
    edit_.root().remove("legacyDrawing");
  }
}

}  // namespace xlsx
