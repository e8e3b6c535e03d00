#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/address.h"
#include "core/write/edit/cell_styles.h"

namespace xlsx {

/// Spells the rows of a sheet that has no other cells. An export spends most of its time here.
class RowXml {
 public:
  /// The first of the columns goes to column `left` of the sheet.
  RowXml(StyleBook& styles, const std::vector<ExportRequest::Column>& columns, std::uint32_t left,
         DateSystem system);

  /// The `row` element, valid until the next call. Every cell has its address: the standard makes that
  /// optional, but some readers lose rows without it.
  std::string_view spell(std::uint32_t number, const Value* values);
  /// The area of the cells that were spelled; nothing if there were none.
  [[nodiscard]] std::optional<Area> covered() const;
  /// The first date, time or duration of each look in each column, with that column.
  [[nodiscard]] const std::vector<std::pair<std::size_t, Value>>& first_moments() const {
    return first_moments_;
  }

 private:
  /// A few bytes that are copied with one move, padding and all.
  struct Piece {
    std::array<char, 15> bytes{};
    std::uint8_t size = 0;

    static Piece of(std::string_view text);
    char* put(char* out) const;
  };
  struct ColumnPieces {
    /// What stands before the row's number, and what follows it for each look. The latter are made on first
    /// use.
    Piece start;
    std::array<std::optional<Piece>, kLookCount> styles{};
  };

  Piece style_piece(std::size_t column, const Value& value);

  CellStyles styles_;
  DateSystem system_;
  std::uint32_t left_;
  /// Its top is 0 until there is a cell.
  Area covered_{0, kLastColumn, 0, 0};
  std::vector<std::pair<std::size_t, Value>> first_moments_;
  std::vector<ColumnPieces> columns_;
  std::string buffer_;
};

}  // namespace xlsx
