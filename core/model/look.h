#pragma once

#include <cstdint>
#include <optional>

#include "core/model/styles.h"

namespace xlsx {

/// What a cell style looks like, apart from its number format.
struct Look {
  enum Trait : std::uint8_t { kBold = 1, kItalic = 2, kStruck = 4, kAllTraits = 7 };

  /// As 0xRRGGBB. Nothing for no fill, and for the automatic font colour.
  std::optional<std::uint32_t> fill_color;
  std::optional<std::uint32_t> font_color;
  std::uint8_t traits = 0;
  std::uint8_t indent = 0;
  /// A line above or below.
  bool has_border = false;

  [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
  /// A white fill counts as none, since it only hides the grid.
  [[nodiscard]] Emphasis emphasis() const {
    constexpr std::uint32_t kWhite = 0xFFFFFF;
    return {has(kBold), has_border, indent, kWhite - fill_color.value_or(kWhite)};
  }
};

/// What the runs of a rich text have in common. Without any, the cell's font holds.
class RunTraits {
 public:
  /// Adds a run that has text. `own` is nothing if it has the cell's font.
  void add_run(std::optional<std::uint8_t> own) {
    if (own) {
      common_ &= *own;
      has_own_font_ = true;
    } else {
      has_cell_font_ = true;
    }
  }
  /// The traits that hold for every run, in a cell whose font has `of_cell`.
  [[nodiscard]] std::uint8_t over(std::uint8_t of_cell) const {
    return has_cell_font_ || !has_own_font_ ? common_ & of_cell : common_;
  }
  bool operator==(const RunTraits&) const = default;

 private:
  std::uint8_t common_ = Look::kAllTraits;
  bool has_own_font_ = false;
  bool has_cell_font_ = false;
};

}  // namespace xlsx
