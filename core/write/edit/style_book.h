#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "core/write/edit/package_edit.h"
#include "core/write/edit/schema.h"

namespace xlsx {

/// How a style differs from the one that it is made from. Colours are `RRGGBB`.
struct StyleChange {
  std::optional<std::string> format{};
  bool is_bold = false;
  std::optional<int> font_size{};
  std::optional<std::string> font_color{};
  std::optional<std::string> fill_color{};
  /// The kinds of line, such as `thin` or `double`.
  std::optional<std::string> line_above{};
  std::optional<std::string> line_below{};
  std::optional<std::string> horizontal{};
  std::optional<int> indent{};
  bool wraps = false;
  bool is_at_top = false;
  bool is_underlined = false;
};

/// The cell styles of a workbook. They are only added to, and one that is there already is used again.
class StyleBook {
 public:
  /// It adds a styles part to a workbook that has none.
  StyleBook(PackageEdit& package, const std::string& workbook_part, const PackageDialect& dialect);

  /// This is too slow to call for each cell. A style that is out of range counts as the first.
  std::uint32_t derive(std::uint32_t base, const StyleChange& change);
  /// Adds what a conditional format changes, of which only bold and the colours count. Returns its number.
  std::uint32_t add_differential(const StyleChange& change);
  /// `General` for a style that is out of range.
  [[nodiscard]] std::string format_of(std::uint32_t style) const;

 private:
  /// The children of `fonts`, `fills`, `borders` or `cellXfs`.
  struct List {
    Node* parent = nullptr;
    std::vector<Node*> items{};
    std::map<std::string, std::uint32_t> by_xml{};

    [[nodiscard]] Node copy(const std::string& index) const;
    /// Returns its position.
    std::uint32_t add(Node item);
  };

  List open_list(std::string_view name, std::initializer_list<std::string_view> defaults);
  std::uint32_t format_id(const std::string& code);
  std::uint32_t derive_font(const Node& style, const StyleChange& change);
  std::uint32_t derive_border(const Node& style, const StyleChange& change);

  Node& root_;
  List fonts_;
  List fills_;
  List borders_;
  List styles_;
  std::map<std::uint32_t, std::string> codes_;
};

}  // namespace xlsx
