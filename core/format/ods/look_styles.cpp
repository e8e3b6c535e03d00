#include "core/format/ods/look_styles.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/base/text.h"
#include "core/format/ods/style_sheet.h"
#include "core/model/cell_values.h"

namespace xlsx::ods {

namespace {

/// Nothing for `transparent`.
std::optional<std::uint32_t> parse_color(std::string_view text) {
  text = trim(text);
  return consume(text, "#") && text.size() == 6 ? parse_integer<std::uint32_t>(text, 16) : std::nullopt;
}

std::optional<double> parse_points(std::string_view length) {
  static constexpr std::array<std::pair<std::string_view, double>, 6> kUnits{
      {{"pt", 1}, {"in", 72}, {"cm", 72 / 2.54}, {"mm", 72 / 25.4}, {"pc", 12}, {"px", 0.75}}};
  for (const auto& [unit, points] : kUnits) {
    if (!length.ends_with(unit)) continue;
    const auto number = parse_number_cell(length.substr(0, length.size() - unit.size()));
    if (number && number->kind == Kind::kInteger) return static_cast<double>(number->integer) * points;
    if (number && number->kind == Kind::kReal) return number->real * points;
  }
  return std::nullopt;
}

/// A level of indent is 10 points, except that LibreOffice makes it three spaces of the font when it converts
/// an xlsx. So the least margin that is near 10 points is taken for one level.
double points_per_level(std::span<const double> margins) {
  constexpr double kNarrowest = 6;
  constexpr double kWidest = 14.5;
  double least = kWidest;
  for (const double margin : margins) {
    if (margin >= kNarrowest) least = std::min(least, margin);
  }
  return least < kWidest ? least : 10;
}

}  // namespace

void LookStyles::Style::inherit(const Style& from) {
  if (!fill.is_stated) fill = from.fill;
  if (!font.is_stated) font = from.font;
  traits.on = traits.over(from.traits.on);
  traits.stated |= from.traits.stated;
  if (!left_margin) left_margin = from.left_margin;
  if (!right_margin) right_margin = from.right_margin;
  if (!has_top_border) has_top_border = from.has_top_border;
  if (!has_bottom_border) has_bottom_border = from.has_bottom_border;
}

void LookStyles::Style::read_cell_properties(const Element& element) {
  if (const auto color = element.find_local("background-color")) fill = {true, parse_color(*color)};
  if (const auto line = element.find_local("border")) has_top_border = has_bottom_border = *line != "none";
  if (const auto line = element.find_local("border-top")) has_top_border = *line != "none";
  if (const auto line = element.find_local("border-bottom")) has_bottom_border = *line != "none";
}

void LookStyles::Style::read_text_properties(const Element& element) {
  constexpr unsigned kLeastBoldWeight = 600;
  if (const auto color = element.find_local("color")) font = {true, parse_color(*color)};
  if (element.get_local("use-window-font-color") == "true") font = {true};
  if (const auto weight = element.find_local("font-weight"))
    traits.state(Look::kBold, *weight == "bold" || parse_integer<unsigned>(*weight) >= kLeastBoldWeight);
  if (const auto slant = element.find_local("font-style")) traits.state(Look::kItalic, *slant != "normal");
  const auto line = element.find_local("text-line-through-style");
  const auto lines = element.find_local("text-line-through-type");
  if (line || lines) traits.state(Look::kStruck, line != "none" && lines != "none");
}

void LookStyles::begin_style(const Element& element) {
  const std::string_view family = element.get_local("family");
  if (element.name() == "default-style" && family == "table-cell") style_ = &default_;
  if (element.name() != "style" || (family != "table-cell" && family != "text")) return;
  // The automatic styles of styles.xml serve only the pages.
  if (element.name_at(1) == "document-styles" && element.parent() != "styles") return;
  const std::string name(element.get_local("name"));
  style_ = &((family == "text" ? text_styles_ : cell_styles_)[name] = {});
  style_->parent = element.get_local("parent-style-name");
  memory_.add(2 * (sizeof(Style) + sizeof(Look)) + name.size() + style_->parent.size());
}

void LookStyles::open(const Element& element) {
  if (element.depth() <= kStyleDepth) style_ = nullptr;
  if (element.depth() == kStyleDepth) begin_style(element);
  if (style_ == nullptr || element.depth() != kStyleDepth + 1) return;
  if (element.name() == "text-properties") {
    style_->read_text_properties(element);
  } else if (element.name() == "table-cell-properties") {
    style_->read_cell_properties(element);
  } else if (element.name() == "paragraph-properties") {
    style_->left_margin = parse_points(element.get_local("margin-left"));
    style_->right_margin = parse_points(element.get_local("margin-right"));
  } else if (element.name() == "map") {
    style_->is_conditional = true;
  }
}

LookStyles::Style LookStyles::with_ancestors(Style style, const Family& family) {
  // The bound ends a loop of parents.
  constexpr int kMostAncestors = 64;
  auto parent = family.find(style.parent);
  for (int step = 0; parent != family.end() && step < kMostAncestors; ++step) {
    style.inherit(parent->second);
    parent = family.find(parent->second.parent);
  }
  return style;
}

void LookStyles::finish() {
  std::vector<double> margins;
  const auto add = [&](Style& own) {
    own.index = static_cast<std::uint32_t>(looks_.size());
    Style style = with_ancestors(own, cell_styles_);
    style.inherit(default_);
    looks_.push_back({style.fill.rgb, style.font.rgb, style.traits.on, 0,
                      style.has_top_border.value_or(false) || style.has_bottom_border.value_or(false)});
    are_conditional_.push_back(style.is_conditional);
    margins.push_back(std::max(style.left_margin.value_or(0), style.right_margin.value_or(0)));
  };
  add(cell_styles_["Default"]);
  for (auto& [name, style] : cell_styles_) {
    if (name != "Default") add(style);
  }
  const double level = points_per_level(margins);
  for (std::size_t i = 0; i < looks_.size(); ++i) {
    if (margins[i] > 0)
      looks_[i].indent =
          static_cast<std::uint8_t>(std::clamp<double>(std::round(margins[i] / level), 1, UINT8_MAX));
  }
  for (auto& [name, style] : text_styles_) style = with_ancestors(style, text_styles_);
}

std::uint32_t LookStyles::cell_style(std::string_view name) const {
  const auto found = cell_styles_.find(name);
  return found == cell_styles_.end() ? 0 : found->second.index;
}

StatedTraits LookStyles::text_traits(std::string_view text_style) const {
  const auto found = text_styles_.find(text_style);
  return found == text_styles_.end() ? StatedTraits() : found->second.traits;
}

}  // namespace xlsx::ods
