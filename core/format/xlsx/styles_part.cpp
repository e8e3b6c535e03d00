#include "core/format/xlsx/styles_part.h"

#include "core/base/text.h"
#include "core/format/xlsx/look_parts.h"
#include "core/opc/escapes.h"
#include "core/opc/parts.h"

namespace xlsx {

std::unique_ptr<Styles> read_styles_part(Package& package, std::string_view part) {
  auto styles = std::make_unique<Styles>(package.resources());
  if (part.empty()) return styles;
  // Some writers put the formats after the styles that use them.
  std::vector<std::uint32_t> format_ids;
  Reservation memory(package.resources(), "the styles");
  LookBook book(package.resources());
  StyleLooksReader looks_reader(book);
  const auto read = [&](const Element& element) {
    looks_reader.open(element);
    const auto format_id = [&] { return parse_integer<std::uint32_t>(element.get("numFmtId")).value_or(0); };
    if (element.is("numFmts", "numFmt")) {
      styles->define_format(format_id(), unescaped(element.get("formatCode")));
    } else if (element.is("cellXfs", "xf")) {
      memory.add(2 * sizeof(std::uint32_t));
      format_ids.push_back(format_id());
    }
  };
  visit_part(package, part, "the styles", {read});
  // The default theme tells fills apart as well as the workbook's own, which is another part to read.
  const std::span<const Look> looks = book.resolve(kDefaultTheme);
  for (std::size_t i = 0; i < format_ids.size(); ++i) styles->add_style(format_ids[i], looks[i].emphasis());
  return styles;
}

}  // namespace xlsx
