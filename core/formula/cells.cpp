#include "core/formula/cells.h"

#include <algorithm>

#include "core/base/text.h"

namespace xlsx::syntax {
namespace {

Coordinate take_coordinate(std::string_view& text, bool is_column) {
  const bool is_fixed = text.starts_with('$');
  std::uint32_t place = 0;
  std::size_t size = is_fixed ? 1 : 0;
  for (; size < text.size() && (is_column ? is_letter(text[size]) : is_digit(text[size])); ++size) {
    const auto digit =
        static_cast<std::uint32_t>(is_column ? to_lower(text[size]) - 'a' + 1 : text[size] - '0');
    place = place * (is_column ? 26 : 10) + digit;
    if (place > (is_column ? kLastColumn : kLastRow)) return {};
  }
  if (place == 0) return {};
  text.remove_prefix(size);
  return {place, is_fixed};
}

std::optional<Corner> take_corner(std::string_view& text) {
  std::string_view rest = text;
  Corner corner;
  corner.column = take_coordinate(rest, true);
  corner.row = take_coordinate(rest, false);
  const bool goes_on =
      !rest.empty() && (is_name_character(rest[0]) || rest[0] == '(' || rest[0] == '!' || rest[0] == '[');
  if (rest.size() == text.size() || goes_on) return std::nullopt;
  text = rest;
  return corner;
}

bool have_one_shape(const Corner& a, const Corner& b) {
  return (a.row.place == 0) == (b.row.place == 0) && (a.column.place == 0) == (b.column.place == 0);
}

bool shift_within(Coordinate& coordinate, int distance, std::uint32_t limit) {
  if (coordinate.is_fixed || coordinate.place == 0) return true;
  const std::int64_t place = std::int64_t{coordinate.place} + distance;
  coordinate.place = static_cast<std::uint32_t>(place);
  return place >= 1 && place <= limit;
}

void move_edges(Coordinate& first, Coordinate& last, std::uint32_t low, std::uint32_t high) {
  if (first.place == 0) return;
  const bool is_reversed = first.place > last.place;
  first.place = is_reversed ? high : low;
  last.place = is_reversed ? low : high;
}

}  // namespace

bool is_name_character(char c) {
  return is_letter(c) || is_digit(c) || !is_ascii(c) || c == '_' || c == '.' || c == '$' || c == '\\' ||
         c == '?';
}

Area Cells::area() const {
  Area area;
  if (first.row.place != 0) {
    area.top = std::min(first.row.place, last.row.place);
    area.bottom = std::max(first.row.place, last.row.place);
  }
  if (first.column.place != 0) {
    area.left = std::min(first.column.place, last.column.place);
    area.right = std::max(first.column.place, last.column.place);
  }
  return area;
}

Cells Cells::moved_to(const Area& target) const {
  Cells moved = *this;
  move_edges(moved.first.row, moved.last.row, target.top, target.bottom);
  move_edges(moved.first.column, moved.last.column, target.left, target.right);
  moved.has_colon = has_colon || !target.is_one_cell();
  return moved;
}

std::optional<Cells> Cells::shifted(int rows, int columns) const {
  Cells moved = *this;
  for (Corner* corner : {&moved.first, &moved.last}) {
    if (!shift_within(corner->row, rows, kLastRow) || !shift_within(corner->column, columns, kLastColumn))
      return std::nullopt;
  }
  return moved;
}

void append_corner(std::string& text, const Corner& corner) {
  if (corner.column.place != 0)
    text.append(corner.column.is_fixed ? "$" : "").append(column_letters(corner.column.place));
  if (corner.row.place != 0)
    text.append(corner.row.is_fixed ? "$" : "").append(std::to_string(corner.row.place));
}

std::string to_text(const Cells& cells) {
  std::string text;
  append_corner(text, cells.first);
  if (cells.has_colon) append_corner(text += ':', cells.last);
  return text;
}

std::optional<Cells> take_cells(std::string_view& text) {
  std::string_view rest = text;
  const std::optional<Corner> first = take_corner(rest);
  if (!first) return std::nullopt;
  if (std::string_view after = rest; consume(after, ":")) {
    if (const auto last = take_corner(after); last && have_one_shape(*first, *last)) {
      text = after;
      return Cells{*first, *last, true};
    }
  }
  const Cells cell{*first, *first, false};
  if (!cell.has_corners()) return std::nullopt;
  text = rest;
  return cell;
}

}  // namespace xlsx::syntax
