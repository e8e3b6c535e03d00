#include "core/model/styles.h"

namespace xlsx {

void Styles::reserve_for(std::string_view code) {
  memory_.add(2 * sizeof(NumberFormat) + 2 * sizeof(FormatSection) + 2 * sizeof(FormatToken) * code.size());
}

void Styles::define_format(std::uint32_t id, std::string_view code) {
  reserve_for(code);
  formats_.insert_or_assign(id, NumberFormat(code));
}

void Styles::add_style(std::uint32_t format_id, Emphasis emphasis) {
  memory_.add(2 * (sizeof(StyleClass) + sizeof emphasis));
  if (!formats_.contains(format_id))
    reserve_for(formats_.emplace(format_id, NumberFormat::builtin(format_id)).first->second.code());
  const NumberFormat& format = formats_.at(format_id);
  classes_.push_back({format.common_class(), &format});
  emphases_.push_back(emphasis);
}

std::string_view Styles::format_code(std::uint32_t style) const {
  return style < classes_.size() ? std::string_view(classes_[style].format->code()) : "General";
}

}  // namespace xlsx
