#include "core/layout/side_by_side.h"

#include <algorithm>
#include <set>

#include "core/intl/unicode.h"

namespace xlsx {
namespace {

/// The names from one column to another, without the numbers that tell repeated ones apart.
std::vector<std::string> bare_names(const Header& header, std::uint32_t left, std::uint32_t right) {
  std::vector<std::string> names;
  for (std::uint32_t column = left; column <= right; ++column) {
    const HeaderName* name = header.find(column);
    if (name == nullptr) continue;
    const std::size_t end = name->name.find_last_not_of("0123456789");
    names.push_back(fold_case(end != std::string::npos && name->name[end] == '_' ? name->name.substr(0, end)
                                                                                 : name->name));
  }
  return names;
}

}  // namespace

bool SideBySide::is_possible(const Header& header, const TableShape& shape) {
  std::set<std::uint32_t> filled;
  for (const HeaderName& name : header.names) filled.insert(name.column);
  for (const TableShape::Column& column : shape.columns()) filled.insert(column.column);
  return !filled.empty() && *filled.rbegin() - *filled.begin() >= filled.size();
}

void SideBySide::add(const Row& row) {
  // A lone label or note says nothing of where a table ends.
  if (row.cells.empty() || (row.cells.size() == 1 && row.cells[0].value.kind == Kind::kText)) return;
  ++row_count_;
  if (columns_.size() <= row.cells.back().column) columns_.resize(row.cells.back().column + 1U);
  for (const Cell& cell : row.cells) {
    if (!is_filled(cell)) continue;
    Extent& column = columns_[cell.column];
    if (column.cells++ == 0) column.first_row = row_count_;
    column.last_row = row_count_;
    column.numbers += kNumberKinds.has(cell.value.kind) ? 1U : 0U;
  }
}

void SideBySide::Extent::take_in(const Extent& next) {
  if (next.cells > 0) first_row = cells > 0 ? std::min(first_row, next.first_row) : next.first_row;
  last_row = std::max(last_row, next.last_row);
  right = next.right;
  cells += next.cells;
  numbers += next.numbers;
}

std::vector<SideBySide::Extent> SideBySide::find_blocks(const Header& header) const {
  std::vector<Extent> blocks;
  const std::size_t end =
      std::max<std::size_t>(columns_.size(), header.names.empty() ? 0 : header.names.back().column + 1);
  for (std::uint32_t number = 1; number < end; ++number) {
    Extent column = number < columns_.size() ? columns_[number] : Extent();
    column.left = column.right = number;
    if (column.cells == 0 && header.find(number) == nullptr) continue;
    if (!blocks.empty() && blocks.back().right + 1 == number) {
      blocks.back().take_in(column);
    } else {
      blocks.push_back(column);
    }
  }
  return blocks;
}

bool SideBySide::is_own_table(const Extent& block, const Extent& before, const Header& header) {
  // Reports set columns of figures apart, and remarks stand in the margin. Neither is a table.
  const std::uint32_t rows = block.last_row + 1 - block.first_row;
  const bool is_wide = block.right > block.left;
  constexpr std::size_t kMostCellsPerLabel = 4;
  const bool has_labels = kMostCellsPerLabel * (block.cells - block.numbers) >= block.cells;
  if (block.cells == 0 || before.cells == 0 || before.right == before.left ||
      block.cells < (is_wide ? rows + 1 : std::max(rows, 2U)))
    return false;
  const std::vector<std::string> names = bare_names(header, block.left, block.right);
  if (is_wide && !names.empty() && names == bare_names(header, before.left, before.right)) return true;
  if (!is_wide && (!has_labels || names.empty())) return false;
  const bool starts_elsewhere = names.empty() && !header.names.empty() && rows >= 2;
  const std::uint32_t difference =
      std::max(block.last_row, before.last_row) - std::min(block.last_row, before.last_row);
  return starts_elsewhere || difference >= (has_labels ? 1U : 2U);
}

std::vector<std::uint32_t> SideBySide::find_starts(const Header& header) const {
  std::vector<std::uint32_t> starts;
  std::optional<Extent> table;
  for (const Extent& block : find_blocks(header)) {
    if (table && !is_own_table(block, *table, header)) {
      table->take_in(block);
      continue;
    }
    if (table) starts.push_back(block.left);
    table = block;
  }
  return starts;
}

}  // namespace xlsx
