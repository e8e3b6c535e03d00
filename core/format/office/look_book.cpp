#include "core/format/office/look_book.h"

namespace xlsx {

void LookBook::add_string(std::uint32_t index, RunTraits runs) {
  constexpr std::size_t kBytesOfAnEntry = 48;
  if (runs.over(0) == 0 && runs.over(Look::kAllTraits) == Look::kAllTraits) return;
  memory_.add(kBytesOfAnEntry);
  rich_strings_[index] = runs;
}

RunTraits LookBook::runs_of_string(std::uint32_t index) const {
  const auto found = rich_strings_.find(index);
  return found != rich_strings_.end() ? found->second : RunTraits();
}

std::optional<std::uint32_t> LookBook::rgb_of(const StoredColor& color, const ThemeColors& theme) const {
  std::optional<std::uint32_t> rgb;
  if (color.is == StoredColor::Is::kIndexed) rgb = indexed_color(color.value, palette_);
  if (color.is == StoredColor::Is::kRgb) rgb = color.value;
  if (color.is == StoredColor::Is::kTheme && color.value < theme.size()) rgb = theme[color.value];
  return rgb ? std::optional(tinted(*rgb, color.tint)) : std::nullopt;
}

std::span<Look> LookBook::resolve(const ThemeColors& theme) {
  for (const Style& style : styles_) {
    const Font own_font = font(style.font);
    Look& look = add(looks_) = {std::nullopt, rgb_of(own_font.color, theme), own_font.traits, style.indent};
    look.has_border = style.border < borders_.size() && borders_[style.border].is_above_or_below;
    // The automatic foreground of a pattern is black.
    if (const Fill fill = style.fill < fills_.size() ? fills_[style.fill] : Fill())
      look.fill_color = rgb_of(*fill, theme).value_or(0);
  }
  return looks_;
}

}  // namespace xlsx
