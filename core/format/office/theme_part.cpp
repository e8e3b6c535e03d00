#include "core/format/office/theme_part.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/opc/parts.h"

namespace xlsx {

ThemeColors read_theme_colors(Package& package, std::string_view part) {
  static constexpr std::array<std::string_view, 12> kNames{"lt1",     "dk1",     "lt2",     "dk2",
                                                           "accent1", "accent2", "accent3", "accent4",
                                                           "accent5", "accent6", "hlink",   "folHlink"};
  ThemeColors colors = kDefaultTheme;
  const auto read = [&](const Element& element) {
    if (element.depth() != 5 || element.name_at(2) != "themeElements" || element.name_at(3) != "clrScheme")
      return;
    const auto* name = std::ranges::find(kNames, element.parent());
    const auto rgb =
        parse_integer<std::uint32_t>(element.get(element.name() == "sysClr" ? "lastClr" : "val"), 16);
    if (name != kNames.end() && rgb)
      colors[static_cast<std::size_t>(name - kNames.begin())] = *rgb & 0xFFFFFFU;
  };
  if (!part.empty() && package.has_part(part)) visit_part(package, part, "the theme", {read});
  return colors;
}

}  // namespace xlsx
