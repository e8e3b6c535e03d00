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

  /// These say how the next rows look. The usual height is 0. In a taller row text wraps, and all values
  /// stand at the top. Excel would fit such a row itself, but other programs do not.
  void set_height(unsigned height);
  void set_linked(std::size_t column, bool is_linked);
  void set_outline_level(std::size_t level);

  /// The `row` element, valid until the next call. `values` are those of the columns that have no formula,
  /// and `more_cells` follow them. Every cell has its address: the standard makes that optional, but some
  /// readers lose rows without it.
  std::string_view spell(std::uint32_t number, const Value* values, std::string_view more_cells = {});
  /// For a cell that is spelled elsewhere.
  std::uint32_t style_of(std::size_t column, const Value& value);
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
  static constexpr std::size_t kTall = kLookCount;
  static constexpr std::size_t kLinked = 2 * kLookCount;

  struct ColumnPieces {
    /// What stands before the row's number, and what follows it for each look and variant. The latter are
    /// made on first use.
    Piece start;
    /// Any of kTall and kLinked, added up.
    std::size_t variant = 0;
    std::array<std::optional<Piece>, 2 * kLinked> styles{};
  };

  void spell_end_of_tag();
  Piece style_piece(std::size_t column, const Value& value);

  StyleBook& book_;
  CellStyles styles_;
  DateSystem system_;
  std::vector<std::pair<std::size_t, Value>> first_moments_;
  std::vector<ColumnPieces> columns_;
  /// The bases of the variants, for values that are text and that are not.
  std::array<std::optional<std::uint32_t>, 8> bases_{};
  std::size_t plain_count_ = 0;
  /// What follows a row's number.
  std::string end_of_tag_ = R"(">)";
  std::size_t level_ = 0;
  unsigned height_ = 0;
  bool is_tall_ = false;
  std::string buffer_;
};

}  // namespace xlsx
