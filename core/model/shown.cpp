#include "core/model/shown.h"

#include <algorithm>

#include "core/numfmt/renderer.h"

namespace xlsx {

struct CellShower::Renderers {
  FormatLocale locale;
  /// Many styles share a format. The keys live in the styles.
  std::map<std::string_view, FormatRenderer> by_code;
  /// Null until a cell has the style. The last is for styles that are out of range.
  std::vector<const FormatRenderer*> by_style;
};

CellShower::CellShower(const Styles& styles, DateSystem date_system)
    : styles_(styles), date_system_(date_system), renderers_(std::make_unique<Renderers>()) {
  renderers_->by_style.resize(styles.classes().size() + 1);
}

CellShower::~CellShower() = default;

Value CellShower::show(const Cell& cell) {
  const std::size_t last = renderers_->by_style.size() - 1;
  const FormatRenderer*& renderer = renderers_->by_style[std::min<std::size_t>(cell.style, last)];
  if (renderer == nullptr) {
    const std::string_view code =
        cell.style < last ? styles_.classes()[cell.style].format->shown_code() : "General";
    renderer = &renderers_->by_code.try_emplace(code, code, renderers_->locale, date_system_).first->second;
  }
  const Value text = renderer->show(cell.value, text_);
  lacked_calendar_ = text.is_blank() && !cell.value.is_blank() && renderer->lacks_calendar();
  return text;
}

}  // namespace xlsx
