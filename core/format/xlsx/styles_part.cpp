#include "core/format/xlsx/styles_part.h"

#include "core/base/text.h"
#include "core/opc/escapes.h"
#include "core/opc/parts.h"

namespace xlsx {

std::unique_ptr<Styles> read_styles_part(Package& package, std::string_view part) {
  auto styles = std::make_unique<Styles>(package.resources());
  if (part.empty()) return styles;
  // Some writers put the formats after the styles that use them.
  std::vector<std::uint32_t> format_ids;
  Reservation memory(package.resources(), "the styles");
  const auto read = [&](const Element& element) {
    const auto format_id = [&] { return parse_integer<std::uint32_t>(element.get("numFmtId")).value_or(0); };
    if (element.is("numFmts", "numFmt")) {
      styles->define_format(format_id(), unescaped(element.get("formatCode")));
    } else if (element.is("cellXfs", "xf")) {
      memory.add(2 * sizeof(std::uint32_t));
      format_ids.push_back(format_id());
    }
  };
  visit_part(package, part, "the styles", {read});
  for (const std::uint32_t id : format_ids) styles->add_style(id);
  return styles;
}

}  // namespace xlsx
