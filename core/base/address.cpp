#include "core/base/address.h"

#include <algorithm>

#include "core/base/text.h"

namespace xlsx {
namespace {

/// One corner of an area. A row or column that is not written is 0.
std::optional<Address> parse_corner(std::string_view text) {
  Address corner;
  consume(text, "$");
  for (; !text.empty() && is_letter(text[0]); text.remove_prefix(1)) {
    corner.column = corner.column * 26 + static_cast<std::uint32_t>(to_lower(text[0]) - 'a' + 1);
    if (corner.column > kLastColumn) return std::nullopt;
  }
  if (text.empty()) return corner.column > 0 ? std::optional(corner) : std::nullopt;
  if (corner.column > 0) consume(text, "$");
  corner.row = parse_integer<std::uint32_t>(text).value_or(0);
  return corner.row >= 1 && corner.row <= kLastRow ? std::optional(corner) : std::nullopt;
}

}  // namespace

std::string column_letters(std::uint32_t column) {
  std::string letters;
  for (; column > 0; column = (column - 1) / 26) {
    letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % 26));
  }
  return letters;
}

std::string to_text(Address address) { return column_letters(address.column) + std::to_string(address.row); }

std::string to_text(const Area& area) {
  const std::string first = to_text(Address{area.top, area.left});
  return area.is_one_cell() ? first : first + ":" + to_text(Address{area.bottom, area.right});
}

std::optional<std::uint32_t> parse_column(std::string_view letters) {
  const auto corner = parse_corner(letters);
  return corner && corner->row == 0 ? std::optional(corner->column) : std::nullopt;
}

std::optional<Address> parse_address(std::string_view text) {
  const auto corner = parse_corner(text);
  return corner && corner->row > 0 && corner->column > 0 ? corner : std::nullopt;
}

std::optional<Area> parse_area(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) {
    const auto cell = parse_address(text);
    if (!cell) return std::nullopt;
    return Area{cell->row, cell->column, cell->row, cell->column};
  }
  const auto first = parse_corner(trim(text.substr(0, colon)));
  const auto last = parse_corner(trim(text.substr(colon + 1)));
  if (!first || !last || (first->column == 0) != (last->column == 0)) return std::nullopt;
  Area area{std::max(first->row, 1U), std::max(first->column, 1U), last->row > 0 ? last->row : kLastRow,
            last->column > 0 ? last->column : kLastColumn};
  if (area.top > area.bottom) std::swap(area.top, area.bottom);
  if (area.left > area.right) std::swap(area.left, area.right);
  return area;
}

std::optional<Area> overlap_of(const Area& a, const Area& b) {
  const Area shared{std::max(a.top, b.top), std::max(a.left, b.left), std::min(a.bottom, b.bottom),
                    std::min(a.right, b.right)};
  return shared.top <= shared.bottom && shared.left <= shared.right ? std::optional(shared) : std::nullopt;
}

Area hull_of(const Area& a, const Area& b) {
  return {std::min(a.top, b.top), std::min(a.left, b.left), std::max(a.bottom, b.bottom),
          std::max(a.right, b.right)};
}

}  // namespace xlsx
