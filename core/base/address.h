#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace xlsx {

/// Rows and columns count from 1, as Excel shows them.
inline constexpr std::uint32_t kLastRow = 1'048'576;
inline constexpr std::uint32_t kLastColumn = 16'384;
/// Text has no last row, so its rows go on up to this one.
inline constexpr std::uint32_t kLastTextRow = 2'000'000'000;

struct Address {
  std::uint32_t row = 0;
  std::uint32_t column = 0;

  auto operator<=>(const Address&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// A rectangle of cells, edges included. By default the whole sheet.
struct Area {
  std::uint32_t top = 1;
  std::uint32_t left = 1;
  std::uint32_t bottom = kLastRow;
  std::uint32_t right = kLastColumn;

  /// An area that runs down to the end of a sheet also has any rows beyond it.
  [[nodiscard]] std::uint32_t last_row() const {
    return bottom == kLastRow && top != bottom ? kLastTextRow : bottom;
  }
  [[nodiscard]] bool has_row(std::uint32_t row) const { return row >= top && row <= last_row(); }
  [[nodiscard]] bool has_column(std::uint32_t column) const { return column >= left && column <= right; }
  [[nodiscard]] bool holds(const Area& inner) const {
    return top <= inner.top && inner.bottom <= bottom && left <= inner.left && inner.right <= right;
  }
  [[nodiscard]] bool shares_column(const Area& other) const {
    return left <= other.right && other.left <= right;
  }
  [[nodiscard]] bool shares_row(const Area& other) const {
    return top <= other.bottom && other.top <= bottom;
  }
  [[nodiscard]] Address corner() const { return {top, left}; }
  static Area of_cell(Address cell) { return {cell.row, cell.column, cell.row, cell.column}; }
  [[nodiscard]] bool is_one_cell() const { return top == bottom && left == right; }
  bool operator==(const Area&) const = default;
};

/// The cells that two areas share, and the smallest area that holds both.
std::optional<Area> overlap_of(const Area& a, const Area& b);
Area hull_of(const Area& a, const Area& b);

std::string column_letters(std::uint32_t column);
std::string to_text(Address address);
std::string to_text(const Area& area);

/// The parsers take any letter case and ignore `$`.
std::optional<std::uint32_t> parse_column(std::string_view letters);
std::optional<Address> parse_address(std::string_view text);
/// `B3`, `B3:F90`, `B3:F`, `B:F` or `3:90`.
std::optional<Area> parse_area(std::string_view text);

}  // namespace xlsx
