#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/resources.h"
#include "core/model/look.h"
#include "core/xml/parser.h"

namespace xlsx::ods {

/// The traits that a style turns on or off. It inherits the others.
struct StatedTraits {
  std::uint8_t stated = 0;
  std::uint8_t on = 0;

  void state(Look::Trait trait, bool is_on) {
    stated |= trait;
    on = static_cast<std::uint8_t>(is_on ? on | trait : on & ~unsigned{trait});
  }
  [[nodiscard]] std::uint8_t over(std::uint8_t inherited) const {
    return static_cast<std::uint8_t>((inherited & ~unsigned{stated}) | on);
  }
};

/// The looks of a document's styles. It is given styles.xml and then content.xml up to the first sheet.
class LookStyles final : public XmlHandler {
 public:
  explicit LookStyles(Resources& resources) : memory_(resources, "the styles") {}

  void open(const Element& element) override;
  void finish();

  [[nodiscard]] std::span<const Look> looks() const { return looks_; }
  /// A position in looks(). `Default` gives 0, as does a name that is unknown.
  [[nodiscard]] std::uint32_t cell_style(std::string_view name) const;
  /// Whether the style gives way to another under a condition.
  [[nodiscard]] bool is_conditional(std::uint32_t style) const { return are_conditional_[style]; }
  [[nodiscard]] StatedTraits text_traits(std::string_view text_style) const;

 private:
  struct Color {
    bool is_stated = false;
    std::optional<std::uint32_t> rgb{};
  };
  struct Style {
    std::string parent;
    Color fill;
    Color font;
    StatedTraits traits;
    /// In points.
    std::optional<double> left_margin;
    std::optional<double> right_margin;
    std::optional<bool> has_top_border;
    std::optional<bool> has_bottom_border;
    bool is_conditional = false;
    std::uint32_t index = 0;

    void inherit(const Style& from);
    void read_text_properties(const Element& element);
    void read_cell_properties(const Element& element);
  };
  using Family = std::map<std::string, Style, std::less<>>;

  void begin_style(const Element& element);
  static Style with_ancestors(Style style, const Family& family);

  Family cell_styles_;
  Family text_styles_;
  Style default_;
  Style* style_ = nullptr;
  std::vector<Look> looks_;
  std::vector<bool> are_conditional_;
  Reservation memory_;
};

}  // namespace xlsx::ods
