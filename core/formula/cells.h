#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/address.h"

namespace xlsx::syntax {

/// A row or a column as a formula writes it. `place` is 0 if it is left out, as the row is in `A:A`.
struct Coordinate {
  std::uint32_t place = 0;
  /// It has a `$`, so it stays when the formula is copied.
  bool is_fixed = false;

  bool operator==(const Coordinate&) const = default;
};

struct Corner {
  Coordinate row;
  Coordinate column;

  bool operator==(const Corner&) const = default;
};

/// `B3`, `$B$3:C7`, `B:C` or `3:7`. Its corners are in the order in which they are written.
struct Cells {
  Corner first;
  /// Without a colon, it is the same as `first`.
  Corner last;
  bool has_colon = false;

  /// Whole rows and whole columns have none.
  [[nodiscard]] bool has_corners() const { return first.row.place != 0 && first.column.place != 0; }
  [[nodiscard]] Area area() const;
  /// Another area with the same `$` signs. A range of one cell keeps its colon, so that it can grow again.
  [[nodiscard]] Cells moved_to(const Area& target) const;
  /// As it reads when copied that many rows down and columns right. Nothing if it leaves the sheet.
  [[nodiscard]] std::optional<Cells> shifted(int rows, int columns) const;

  bool operator==(const Cells&) const = default;
};

void append_corner(std::string& text, const Corner& corner);
std::string to_text(const Cells& cells);

/// Takes the cells that `text` starts with. What only looks like them stays: `LOG10(`, `Q1!`, `A1_total`.
std::optional<Cells> take_cells(std::string_view& text);

/// Whether a name or the name of a sheet without quotes may have this byte.
bool is_name_character(char c);

}  // namespace xlsx::syntax
