#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/calc/sheet_cells.h"

namespace xlsx::calc {

/// A view of a rectangle of values, in a sheet or in an array. Rows and columns count from 0. The values of a
/// sheet may be read only once Context::settle() has passed them.
class Grid {
 public:
  Grid() = default;
  explicit Grid(const Array& array) : array_(&array), range_{0, {0, 0, array.rows - 1, array.columns - 1}} {}
  Grid(SheetCells& cells, const Range& range) : cells_(&cells), range_(range) {}

  [[nodiscard]] std::size_t rows() const { return range_.rows(); }
  [[nodiscard]] std::size_t columns() const { return range_.columns(); }
  [[nodiscard]] std::size_t size() const { return rows() * columns(); }
  /// Every row after so many repeats the last of them. A loop over whole columns can stop there.
  [[nodiscard]] std::size_t distinct_rows() const;

  [[nodiscard]] bool is_reference() const { return cells_ != nullptr; }
  /// These two are for a reference.
  [[nodiscard]] const Range& range() const { return range_; }
  [[nodiscard]] SheetCells& cells() const { return *cells_; }

  [[nodiscard]] Scalar at(std::size_t row, std::size_t column) const {
    const Address place{range_.area.top + static_cast<std::uint32_t>(row),
                        range_.area.left + static_cast<std::uint32_t>(column)};
    if (array_ != nullptr) return array_->at(place.row, place.column);
    const Slot* slot = cells_->find(place);
    return slot != nullptr ? slot->value : Scalar();
  }
  /// Counts along the rows, so it serves a single row and a single column alike.
  [[nodiscard]] Scalar at(std::size_t position) const {
    return columns() == 1 ? at(position, 0) : at(position / columns(), position % columns());
  }
  /// As an operator sees it beside a larger grid: one row or column repeats, and what lies beyond is #N/A.
  [[nodiscard]] Scalar stretched_at(std::size_t row, std::size_t column) const {
    if (rows() == 1) row = 0;
    if (columns() == 1) column = 0;
    return row < rows() && column < columns() ? at(row, column) : Scalar(ErrorCode::kNotAvailable);
  }

  /// It must lie within this grid or, for a reference, within the sheet.
  [[nodiscard]] Grid part(std::size_t row, std::size_t column, std::size_t height, std::size_t width) const;
  [[nodiscard]] Grid row(std::size_t row) const { return part(row, 0, 1, columns()); }
  [[nodiscard]] Grid column(std::size_t column) const { return part(0, column, rows(), 1); }

  /// Calls `visit(value, row, column)` for each value that is not blank, along the rows.
  template <typename Visit>
  void for_each_filled(Visit visit) const {
    constexpr std::size_t kFewCells = 32;
    if (array_ != nullptr || size() <= kFewCells) return visit_all(visit);
    const Area& area = range_.area;
    std::vector<std::span<Slot>> rests;
    for (CellColumn& column : cells_->columns_of(area))
      rests.push_back(column.between(area.top, area.bottom));
    for (std::uint32_t row = area.top, next = 0; row <= area.bottom; row = next) {
      next = area.bottom + 1;
      for (std::size_t column = 0; column < rests.size(); ++column) {
        std::span<Slot>& rest = rests[column];
        if (!rest.empty() && rest[0].row == row) {
          if (!rest[0].value.is_blank()) visit(rest[0].value, std::size_t{row - area.top}, column);
          rest = rest.subspan(1);
        }
        if (!rest.empty()) next = std::min(next, rest[0].row);
      }
    }
  }

 private:
  template <typename Visit>
  void visit_all(Visit& visit) const {
    for (std::size_t row = 0; row < rows(); ++row) {
      for (std::size_t column = 0; column < columns(); ++column) {
        if (const Scalar value = at(row, column); !value.is_blank()) visit(value, row, column);
      }
    }
  }

  const Array* array_ = nullptr;
  SheetCells* cells_ = nullptr;
  /// Within an array, its area counts from 0.
  Range range_;
};

}  // namespace xlsx::calc
