#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/format/held/held_workbook.h"
#include "core/xml/parser.h"

namespace xlsx::xml2003 {

/// Reads what lies within `Styles`, and gives the workbook its styles.
class StyleParser final : public XmlHandler {
 public:
  explicit StyleParser(HeldWorkbook& book) : book_(book), memory_(book.resources(), "the styles") {}

  void open(const Element& element) override;
  void close(const Element& element) override;
  /// Must come before the first sheet.
  void add_default();

  /// Nothing if the element has no `StyleID`. One that is unknown gives the default.
  [[nodiscard]] std::optional<std::uint32_t> style_of(const Element& element) const;

 private:
  struct Style {
    std::string format = "General";
    Look look{};
    bool has_border = false;
    std::uint32_t number = 0;
  };

  void add(Style& style);

  HeldWorkbook& book_;
  std::map<std::string, Style, std::less<>> styles_;
  std::string open_id_;
  Style open_;
  Reservation memory_;
};

}  // namespace xlsx::xml2003
