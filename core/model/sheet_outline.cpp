#include "core/model/sheet_outline.h"

#include <algorithm>

namespace xlsx {

void SheetOutline::hide_columns(std::uint32_t first, std::uint32_t last) {
  for (std::uint32_t column = first; column <= std::min(last, kLastColumn); ++column)
    basics_.hidden_columns[column] = true;
}

void SheetOutline::add_merge(const Area& area) {
  if (!wanted_.merges) return;
  memory_.add(2 * sizeof area);
  merges_.push_back(area);
}

void SheetOutline::add_active_filter(const Area& area) {
  if (!wanted_.serials || std::ranges::count(active_filters_, area) > 0) return;
  memory_.add(2 * sizeof area);
  active_filters_.push_back(area);
}

void SheetOutline::add_link(const Area& area, std::string_view target, std::string_view location,
                            std::string_view label) {
  basics_.has_links = true;
  if (!wanted_.links) return;
  memory_.add(2 * sizeof(StoredLink) + target.size() + location.size() + label.size());
  std::string address(target);
  if (!location.starts_with('#') && (target.empty() || !location.empty())) address += '#';
  links_.push_back({area, address.append(location), std::string(label)});
}

void SheetOutline::set_page_text(std::string& field, std::string_view text) {
  if (!wanted_.page_texts) return;
  memory_.add(text.size());
  field = text;
}

}  // namespace xlsx
