#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/base/resources.h"
#include "core/model/colors.h"
#include "core/model/look.h"

namespace xlsx {

struct StoredColor {
  enum class Is : std::uint8_t { kAutomatic, kIndexed, kRgb, kTheme };

  Is is = Is::kAutomatic;
  std::uint32_t value = 0;
  double tint = 0;
};

/// What the sheets of an Excel workbook share of their looks.
class LookBook {
 public:
  struct Font {
    StoredColor color;
    std::uint8_t traits = 0;
  };
  struct Style {
    std::uint32_t font = 0;
    std::uint32_t fill = 0;
    std::uint8_t indent = 0;
    std::uint32_t border = 0;
  };
  struct Border {
    bool is_above_or_below = false;
  };
  /// The foreground, or nothing for no fill.
  using Fill = std::optional<StoredColor>;

  explicit LookBook(Resources& resources) : memory_(resources, "the looks of the styles") {}

  // Each result is valid until the next call of the same function.
  Font& add_font() { return add(fonts_); }
  Fill& add_fill() { return add(fills_); }
  Border& add_border() { return add(borders_); }
  Style& add_style() { return add(styles_); }
  void add_to_palette(std::uint32_t rgb) { add(palette_) = rgb; }
  void add_string(std::uint32_t index, RunTraits runs);
  /// Must follow the last style. The caller may refine the looks that it returns.
  std::span<Look> resolve(const ThemeColors& theme);

  [[nodiscard]] std::span<const Look> looks() const { return looks_; }
  [[nodiscard]] Font font(std::uint32_t index) const {
    return index < fonts_.size() ? fonts_[index] : Font();
  }
  [[nodiscard]] RunTraits runs_of_string(std::uint32_t index) const;

 private:
  template <typename Item>
  Item& add(std::vector<Item>& items) {
    memory_.add(2 * sizeof(Item));
    return items.emplace_back();
  }
  [[nodiscard]] std::optional<std::uint32_t> rgb_of(const StoredColor& color, const ThemeColors& theme) const;

  std::vector<Font> fonts_;
  std::vector<Fill> fills_;
  std::vector<Border> borders_;
  std::vector<Style> styles_;
  std::vector<std::uint32_t> palette_;
  std::vector<Look> looks_;
  /// Only the shared strings that have fonts of their own.
  std::unordered_map<std::uint32_t, RunTraits> rich_strings_;
  Reservation memory_;
};

}  // namespace xlsx
