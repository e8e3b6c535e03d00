#include "core/format/held/held_workbook.h"

#include <utility>

namespace xlsx {

std::uint32_t HeldWorkbook::add_style(const std::string& format_code, const Look& look, bool has_border) {
  memory_.add(2 * sizeof look + format_code.size());
  const auto [format, is_new] =
      format_ids_.try_emplace(format_code, static_cast<std::uint32_t>(format_ids_.size()));
  if (is_new) styles_.define_format(format->second, format_code);
  styles_.add_style(format->second, {look.has(Look::kBold), has_border, look.indent,
                                     look.fill_color ? *look.fill_color + 1 : 0});
  looks_.push_back(look);
  return static_cast<std::uint32_t>(looks_.size() - 1);
}

void HeldWorkbook::add_property(PropertySet set, Property property) {
  memory_.add(2 * sizeof property + property.name.size() + plain_text(property.value.get()).size());
  properties_.at(static_cast<std::size_t>(set)).push_back(std::move(property));
}

HeldSheet& HeldWorkbook::begin_sheet(const std::string& name) {
  // An empty deque has a block of memory.
  memory_.add(sizeof(HeldSheet) + (8 << 10));
  return held_.emplace_back(resources(), label() + ", " + name);
}

}  // namespace xlsx
