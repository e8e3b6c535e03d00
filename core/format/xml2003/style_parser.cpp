#include "core/format/xml2003/style_parser.h"

#include <array>
#include <utility>

namespace xlsx::xml2003 {
namespace {

/// Some formats go by a name, which stands for these codes in US English.
std::string format_code(std::string_view format) {
  constexpr auto kNamed = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"", "General"},
      {"General Number", "General"},
      {"General Date", "m/d/yyyy h:mm"},
      {"Long Date", "dddd, mmmm dd, yyyy"},
      {"Medium Date", "d-mmm-yy"},
      {"Short Date", "m/d/yyyy"},
      {"Long Time", "h:mm:ss AM/PM"},
      {"Medium Time", "h:mm AM/PM"},
      {"Short Time", "h:mm"},
      {"Currency", R"("$"#,##0.00_);[Red]\("$"#,##0.00\))"},
      {"Euro Currency", R"([$€-2]\ #,##0.00_);[Red]\([$€-2]\ #,##0.00\))"},
      {"Fixed", "0.00"},
      {"Standard", "#,##0.00"},
      {"Percent", "0.00%"},
      {"Scientific", "0.00E+00"},
      {"Yes/No", R"("Yes";"Yes";"No")"},
      {"True/False", R"("True";"True";"False")"},
      {"On/Off", R"("On";"On";"Off")"},
  });
  for (const auto& [name, code] : kNamed) {
    if (equals_ignoring_case(format, name)) return std::string(code);
  }
  return std::string(format);
}

std::uint8_t font_traits(const Element& font) {
  const auto trait = [&](std::string_view name, Look::Trait own) {
    return is_xml_true(font.get_local(name)) ? own : 0;
  };
  return static_cast<std::uint8_t>(trait("Bold", Look::kBold) | trait("Italic", Look::kItalic) |
                                   trait("StrikeThrough", Look::kStruck));
}

}  // namespace

void StyleParser::open(const Element& element) {
  const std::string_view name = element.name();
  Look& look = open_.look;
  if (name == "Style") {
    open_id_ = element.get_local("ID");
    const auto parent = styles_.find(element.find_local("Parent").value_or("Default"));
    open_ = parent != styles_.end() ? parent->second : Style();
  } else if (name == "NumberFormat") {
    open_.format = format_code(element.get_local("Format"));
  } else if (name == "Font") {
    look.traits = font_traits(element);
    look.font_color = parse_web_color(element.get_local("Color"));
  } else if (name == "Interior") {
    const bool is_filled = element.find_local("Pattern").value_or("None") != "None";
    look.fill_color = is_filled ? parse_web_color(element.get_local("Color")) : std::nullopt;
  } else if (name == "Alignment") {
    look.indent = parse_integer<std::uint8_t>(element.get_local("Indent")).value_or(0);
  } else if (name == "Borders") {
    open_.has_border = false;
  } else if (name == "Border" && element.find_local("LineStyle").value_or("None") != "None") {
    open_.has_border |= element.get_local("Position") == "Top" || element.get_local("Position") == "Bottom";
  }
}

void StyleParser::close(const Element& element) {
  if (element.name() != "Style") return;
  if (open_id_ != "Default") add_default();
  add(open_);
  memory_.add(2 * sizeof open_ + open_id_.size() + open_.format.size());
  styles_.insert_or_assign(open_id_, open_);
}

void StyleParser::add(Style& style) {
  style.number = book_.add_style(style.format, style.look, style.has_border);
}

void StyleParser::add_default() {
  if (Style plain; book_.styles().classes().empty()) add(plain);
}

std::optional<std::uint32_t> StyleParser::style_of(const Element& element) const {
  const auto id = element.find_local("StyleID");
  if (!id) return std::nullopt;
  const auto found = styles_.find(*id);
  return found != styles_.end() ? found->second.number : 0;
}

}  // namespace xlsx::xml2003
