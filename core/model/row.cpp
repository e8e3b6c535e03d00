#include "core/model/row.h"

#include <algorithm>

namespace xlsx {

std::optional<std::string_view> Formula::spelled(std::string& buffer) const {
  if (speller == nullptr) return is_undecodable ? std::nullopt : std::optional(text);
  std::optional<std::string> made = speller->spell(encoded);
  if (!made) return std::nullopt;
  return buffer = std::move(*made);
}

const Cell* Row::find(std::uint32_t column) const {
  const auto cell =
      std::partition_point(cells.begin(), cells.end(), [&](const Cell& c) { return c.column < column; });
  return cell != cells.end() && cell->column == column ? &*cell : nullptr;
}

Row Row::clipped(std::uint32_t left, std::uint32_t right) const {
  const auto first =
      std::partition_point(cells.begin(), cells.end(), [&](const Cell& c) { return c.column < left; });
  const auto end = std::partition_point(first, cells.end(), [&](const Cell& c) { return c.column <= right; });
  return {number, is_hidden, {first, end}, formulas, outline_level};
}

std::size_t Row::bytes() const {
  std::size_t total = sizeof(HeldRow);
  for (const Cell& cell : cells) {
    total += sizeof cell + (kKindsWithBytes.has(cell.value.kind) ? cell.value.size : 0);
    if (const Formula* formula = formula_of(cell)) total += formula->bytes();
  }
  return total;
}

void HeldRow::assign(const Row& row) {
  cells_.clear();
  formulas_.clear();
  text_.clear();
  row_ = {row.number, false, {}, {}};
  append(row);
}

const Cell* HeldRow::append(const Row& more) {
  for (const Cell& given : more.cells) {
    while (!cells_.empty() && cells_.back().column >= given.column && cells_.back().is_hollow())
      cells_.pop_back();
    if (!cells_.empty() && cells_.back().column >= given.column) {
      if (given.is_hollow()) continue;
      return &given;
    }
    Cell cell = given;
    if (const Formula* formula = more.formula_of(cell)) {
      formulas_.push_back(formula->kept_in(text_));
      cell.formula = static_cast<std::uint16_t>(formulas_.size());
    }
    cell.value = text_.keep(cell.value);
    cells_.push_back(cell);
  }
  row_ = {row_.number, row_.is_hidden || more.is_hidden, cells_, formulas_,
          std::max(row_.outline_level, more.outline_level)};
  return nullptr;
}

}  // namespace xlsx
