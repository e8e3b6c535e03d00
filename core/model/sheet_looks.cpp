#include "core/model/sheet_looks.h"

#include <algorithm>
#include <utility>

namespace xlsx {

void SheetLooks::style_columns(std::uint32_t first, std::uint32_t last, std::uint32_t style) {
  const auto area = overlap_of({1, first, 1, last}, Area());
  if (!area) return;
  if (column_styles_.size() < area->right) column_styles_.resize(area->right);
  std::fill(column_styles_.begin() + area->left - 1, column_styles_.begin() + area->right, style);
}

void SheetLooks::style_rows(std::uint32_t first, std::uint32_t last, std::uint32_t style) {
  const auto area = overlap_of({first, 1, last, 1}, Area());
  if (!area) return;
  if (!row_styles_.empty() && row_styles_.back().bottom + 1 == area->top &&
      row_styles_.back().style == style) {
    row_styles_.back().bottom = area->bottom;
    return;
  }
  memory_.add(2 * sizeof(StyledRows));
  row_styles_.push_back({area->top, area->bottom, style});
}

void SheetLooks::add_cells(const Area& area, std::uint32_t style, RunTraits runs) {
  const auto cells = overlap_of(area, Area());
  if (!cells) return;
  if (bands_.empty() || bands_.back().top != cells->top) {
    are_rows_in_order_ &= bands_.empty() || bands_.back().bottom < cells->top;
    close_band();
    memory_.add(2 * sizeof(Band));
    bands_.push_back({cells->top, cells->bottom, stretches_.size(), stretches_.size()});
  }
  Band& band = bands_.back();
  const Stretch stretch{style, static_cast<std::uint16_t>(cells->left),
                        static_cast<std::uint16_t>(cells->right), runs};
  if (Stretch* last = band.end > band.first ? &stretches_.back() : nullptr;
      last != nullptr && last->right + 1 == stretch.left && last->style == style && last->runs == runs) {
    last->right = stretch.right;
    return;
  }
  memory_.add(2 * sizeof stretch);
  stretches_.push_back(stretch);
  ++band.end;
}

/// Sorts the last band, and joins it to the one above if they are alike.
void SheetLooks::close_band() {
  if (bands_.empty()) return;
  const Band band = bands_.back();
  const std::span<Stretch> own = std::span(stretches_).subspan(band.first);
  const auto is_before = [](const Stretch& a, const Stretch& b) { return a.left < b.left; };
  if (!std::is_sorted(own.begin(), own.end(), is_before)) std::stable_sort(own.begin(), own.end(), is_before);
  if (bands_.size() < 2) return;
  Band& above = bands_[bands_.size() - 2];
  const std::span<const Stretch> theirs = stretches_of(above);
  if (above.bottom + 1 != band.top || !std::equal(own.begin(), own.end(), theirs.begin(), theirs.end()))
    return;
  above.bottom = band.bottom;
  memory_.remove(2 * sizeof(Band) + 2 * sizeof(Stretch) * own.size());
  stretches_.resize(band.first);
  bands_.pop_back();
}

void SheetLooks::put_rows_in_order() {
  std::vector<std::pair<std::uint32_t, std::span<const Stretch>>> rows;
  for (const Band& band : bands_) {
    memory_.add(2 * sizeof rows[0] * (band.bottom - band.top + 1));
    for (std::uint32_t row = band.top; row <= band.bottom; ++row) rows.emplace_back(row, stretches_of(band));
  }
  std::stable_sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  const std::vector<Stretch> unordered = std::exchange(stretches_, {});
  bands_.clear();
  for (const auto& [row, stretches] : rows) {
    for (const Stretch& stretch : stretches)
      add_cells({row, stretch.left, row, stretch.right}, stretch.style, stretch.runs);
  }
  close_band();
}

void SheetLooks::add_conditional_area(const Area& area) {
  const auto cells = overlap_of(area, Area());
  if (!cells) return;
  memory_.add(4 * sizeof area);
  conditional_areas_.push_back(*cells);
}

void SheetLooks::finish() {
  close_band();
  if (!are_rows_in_order_) put_rows_in_order();
  std::stable_sort(row_styles_.begin(), row_styles_.end(),
                   [](const StyledRows& a, const StyledRows& b) { return a.top < b.top; });
}

std::vector<SheetLooks::Band>::const_iterator SheetLooks::band_from(std::uint32_t row) const {
  return std::partition_point(bands_.begin(), bands_.end(),
                              [&](const Band& band) { return band.bottom < row; });
}

std::span<const SheetLooks::Stretch> SheetLooks::stretches_from(const Band& band,
                                                                std::uint32_t column) const {
  const std::span<const Stretch> all = stretches_of(band);
  auto first = std::partition_point(all.begin(), all.end(),
                                    [&](const Stretch& stretch) { return stretch.left <= column; });
  if (first != all.begin() && first[-1].right >= column) --first;
  return {first, all.end()};
}

std::uint32_t SheetLooks::inherited_style(Address address) const {
  const auto after = std::partition_point(row_styles_.begin(), row_styles_.end(),
                                          [&](const StyledRows& rows) { return rows.top <= address.row; });
  if (after != row_styles_.begin() && after[-1].bottom >= address.row) return after[-1].style;
  return address.column - 1 < column_styles_.size() ? column_styles_[address.column - 1] : 0;
}

Look SheetLooks::at(Address address) const {
  const auto band = band_from(address.row);
  const bool has_row = band != bands_.end() && band->top <= address.row;
  const auto stretches = has_row ? stretches_from(*band, address.column) : std::span<const Stretch>();
  if (stretches.empty() || stretches[0].left > address.column) return look_of(inherited_style(address));
  Look look = look_of(stretches[0].style);
  look.traits = stretches[0].runs.over(look.traits);
  return look;
}

std::optional<Address> SheetLooks::next_filled(Address from, const Area& area) const {
  const auto first_filled = [&](const Band& band, std::uint32_t column) -> std::optional<std::uint32_t> {
    for (const Stretch& stretch : stretches_from(band, column)) {
      const std::uint32_t left = std::max<std::uint32_t>(stretch.left, column);
      if (left > area.right) break;
      if (look_of(stretch.style).fill_color) return left;
    }
    return std::nullopt;
  };
  from = std::max(from, Address{area.top, area.left});
  for (auto band = band_from(from.row); band != bands_.end(); ++band) {
    // The band's later rows are all alike, so the first of them stands for the rest.
    const std::uint32_t top = std::max(band->top, from.row);
    for (std::uint32_t row = top; row <= std::min(top + 1, band->bottom); ++row) {
      if (row > area.bottom) return std::nullopt;
      if (const auto column =
              first_filled(*band, row == from.row ? std::max(from.column, area.left) : area.left))
        return Address{row, *column};
    }
  }
  return std::nullopt;
}

}  // namespace xlsx
