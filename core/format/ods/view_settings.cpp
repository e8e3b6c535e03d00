#include "core/format/ods/view_settings.h"

#include "core/base/address.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/opc/parts.h"

namespace xlsx::ods {

FrozenRows read_frozen_rows(Package& package, Reservation& memory) {
  constexpr std::string_view kFrozenMode = "2";
  FrozenRows frozen;
  std::string sheet;
  std::string item;
  bool is_frozen = false;
  std::uint32_t count = 0;
  const auto open = [&](const Element& element) {
    item = element.get_local("name");
    if (!element.is("config-item-map-named", "config-item-map-entry")) return;
    sheet = item;
    is_frozen = false;
    count = 0;
  };
  const auto close = [&](const Element& element, std::string_view text) {
    if (element.name() == "config-item") {
      if (item == "VerticalSplitMode") is_frozen = trim(text) == kFrozenMode;
      if (item == "VerticalSplitPosition") count = parse_integer<std::uint32_t>(trim(text)).value_or(0);
    } else if (element.is("config-item-map-named", "config-item-map-entry") && is_frozen &&
               count < kLastRow) {
      memory.add(2 * sizeof(FrozenRows::value_type) + sheet.size());
      frozen.emplace(sheet, count);
    }
  };
  try {
    if (package.has_part("settings.xml")) visit_part(package, "settings.xml", "the settings", {open, close});
  } catch (const Error&) {
    return {};
  }
  return frozen;
}

}  // namespace xlsx::ods
