#include "core/workbook/styles.h"

#include "core/base/text.h"
#include "core/workbook/parts.h"

namespace xlsx {

Styles::Styles(Package& package, std::string_view part) : memory_(package.resources(), "the styles") {
  if (part.empty()) return;
  const auto read = [&](const Element& element) {
    const auto format_id = [&] { return parse_integer<std::uint32_t>(element.get("numFmtId")).value_or(0); };
    if (element.is("numFmts", "numFmt")) {
      const std::string_view code = element.get("formatCode");
      memory_.add(2 * sizeof(NumberFormat) + code.size());
      formats_[format_id()] = {std::string(code), classify_format(code)};
    } else if (element.is("cellXfs", "xf")) {
      memory_.add(2 * sizeof(std::uint32_t));
      format_ids_.push_back(format_id());
    }
  };
  visit_part(package, part, "the styles", {read});
  for (const std::uint32_t id : format_ids_) {
    if (!formats_.contains(id)) {
      memory_.add(2 * sizeof(NumberFormat));
      formats_[id] = builtin_format(id);
    }
    classes_.push_back(formats_[id].format_class);
  }
}

std::string_view Styles::format_code(std::uint32_t style) const {
  return style < format_ids_.size() ? std::string_view(formats_.at(format_ids_[style]).code) : "General";
}

}  // namespace xlsx
