#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/resources.h"
#include "core/numfmt/number_format.h"

namespace xlsx {

/// What can set a cell apart from those around it.
struct Emphasis {
  bool is_bold = false;
  /// A line above or below.
  bool has_border = false;
  std::uint8_t indent = 0;
  /// 0 for none, and else equal for equal fills of one workbook.
  std::uint32_t fill = 0;

  bool operator==(const Emphasis&) const = default;
};

/// The number format and the emphasis of each cell style. A style that is out of range is General and plain.
class Styles {
 public:
  explicit Styles(Resources& resources) : memory_(resources, "the styles") {}

  [[nodiscard]] std::span<const StyleClass> classes() const { return classes_; }
  [[nodiscard]] std::string_view format_code(std::uint32_t style) const;
  [[nodiscard]] Emphasis emphasis(std::uint32_t style) const {
    return style < emphases_.size() ? emphases_[style] : Emphasis();
  }

  // A format's reader fills it in with these.
  /// Formats must be defined before the styles that use them are added.
  void define_format(std::uint32_t id, std::string_view code);
  /// An id that was not defined is a built-in format.
  void add_style(std::uint32_t format_id, Emphasis emphasis = {});

 private:
  void reserve_for(std::string_view code);

  std::unordered_map<std::uint32_t, NumberFormat> formats_;
  std::vector<StyleClass> classes_;
  std::vector<Emphasis> emphases_;
  Reservation memory_;
};

}  // namespace xlsx
