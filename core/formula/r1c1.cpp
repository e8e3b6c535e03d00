#include "core/formula/r1c1.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "core/base/text.h"
#include "core/formula/lexer.h"

namespace xlsx::syntax {
namespace {

/// The place of a row or a column that no sheet has.
constexpr std::uint32_t kNoSuchPlace = kLastRow + 1;

/// Takes `R`, `R5` or `R[-2]`, if `letter` is `r`.
Coordinate take_r1c1_coordinate(std::string_view& text, char letter, std::uint32_t own, std::uint32_t limit) {
  if (text.empty() || to_lower(text[0]) != letter) return {};
  std::string_view rest = text.substr(1);
  const bool is_distance = consume(rest, "[");
  const bool is_backwards = is_distance && !consume(rest, "+") && consume(rest, "-");
  const bool has_digits = !rest.empty() && is_digit(rest[0]);
  std::uint32_t number = 0;
  for (; !rest.empty() && is_digit(rest[0]); rest.remove_prefix(1))
    number = std::min(number * 10 + static_cast<std::uint32_t>(rest[0] - '0'), kNoSuchPlace);
  if (is_distance && (!has_digits || !consume(rest, "]"))) return {};
  text = rest;
  if (has_digits && !is_distance) return {number >= 1 && number <= limit ? number : kNoSuchPlace, true};
  if (number >= limit) return {kNoSuchPlace};
  return {(own - 1 + (is_backwards ? limit - number : number)) % limit + 1};
}

std::optional<Corner> take_r1c1_corner(std::string_view& text, Address cell) {
  std::string_view rest = text;
  Corner corner;
  corner.row = take_r1c1_coordinate(rest, 'r', cell.row, kLastRow);
  corner.column = take_r1c1_coordinate(rest, 'c', cell.column, kLastColumn);
  const bool goes_on =
      !rest.empty() && (is_name_character(rest[0]) || rest[0] == '(' || rest[0] == '!' || rest[0] == '[');
  if (rest.size() == text.size() || goes_on) return std::nullopt;
  text = rest;
  return corner;
}

/// Takes a reference, and gives it in A1 style.
std::optional<std::string> take_r1c1_cells(std::string_view& text, Address cell) {
  const std::optional<Corner> first = take_r1c1_corner(text, cell);
  if (!first) return std::nullopt;
  Cells cells{*first, *first};
  cells.has_colon = !cells.has_corners();
  std::string_view rest = text;
  const std::optional<Corner> last = consume(rest, ":") ? take_r1c1_corner(rest, cell) : std::nullopt;
  if (last && (last->row.place == 0) == (first->row.place == 0) &&
      (last->column.place == 0) == (first->column.place == 0)) {
    cells = {*first, *last, true};
    text = rest;
  }
  const Area area = cells.area();
  return area.bottom == kNoSuchPlace || area.right == kNoSuchPlace ? "#REF!" : to_text(cells);
}

}  // namespace

std::string from_r1c1(std::string_view formula, Address cell) {
  std::string translated;
  while (!formula.empty()) {
    // The lexer would take `R1C1:Jan!` for a span of sheets.
    if (const auto cells = take_r1c1_cells(formula, cell)) {
      translated += *cells;
      continue;
    }
    const Token token = Lexer(formula).next();
    const std::size_t size = !token.space.empty()       ? token.space.size()
                             : !token.qualifier.empty() ? token.qualifier.size()
                                                        : token.text.size();
    translated += formula.substr(0, size);
    formula.remove_prefix(size);
  }
  return translated;
}

}  // namespace xlsx::syntax
