#include "core/read/cells/look_reader.h"

#include <fmt/format.h>

#include "core/layout/rows/notes.h"

namespace xlsx {

LookReader::LookReader(Workbook& workbook, const Sheet& sheet, Reporter& reporter)
    : place_(place_of(workbook, sheet)), reporter_(reporter), looks_(workbook.resources()) {
  workbook.read_looks(sheet, looks_);
  looks_.finish();
  if (!looks_.conditional_areas().empty()) conditional_areas_.emplace(looks_.conditional_areas());
}

OwnedValue LookReader::read(Origin part, Address address) {
  const Look look = looks_.at(address);
  switch (part) {
    case Origin::kFillColor: return color(look.fill_color, address);
    case Origin::kFontColor: return color(look.font_color, address);
    case Origin::kIsBold: return Value::of_boolean(look.has(Look::kBold));
    case Origin::kIsItalic: return Value::of_boolean(look.has(Look::kItalic));
    case Origin::kIsStruck: return Value::of_boolean(look.has(Look::kStruck));
    default: return Value::of_integer(look.indent);
  }
}

OwnedValue LookReader::color(std::optional<std::uint32_t> rgb, Address address) {
  if (conditional_areas_) {
    conditional_areas_->move_to(address.row);
    if (const AreaFinder::Entry* found = conditional_areas_->find(address.column)) {
      const std::string area = to_text(found->area);
      conditional_areas_.reset();
      reporter_.warn(
          Code::kAmbiguous, Action::kKept, place_,
          fmt::format(
              "{} has conditional formatting, which is not evaluated, so Excel may show other colours",
              area));
    }
  }
  return rgb ? OwnedValue(Value::of_text(fmt::format("#{:06X}", *rgb))) : OwnedValue();
}

}  // namespace xlsx
