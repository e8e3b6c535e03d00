#include "core/calc/reader_index.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/calc/compiler.h"

namespace xlsx::calc {
namespace {

constexpr std::uint32_t kWidestOnEachShelf = 8;

/// The rows, from the first to before the second, in which a formula with this reference reads rows of
/// `changed`.
std::pair<std::int64_t, std::int64_t> rows_reading(const RelativeRange& read, const Area& changed) {
  std::int64_t top = 1;
  std::int64_t bottom = kLastRow;
  if (!read.top.is_fixed && !read.bottom.is_fixed) {
    top = std::int64_t{changed.top} - std::max(read.top.value, read.bottom.value);
    bottom = std::int64_t{changed.bottom} - std::min(read.top.value, read.bottom.value);
  } else if (read.top.is_fixed != read.bottom.is_fixed) {
    const auto fixed = static_cast<std::uint32_t>((read.top.is_fixed ? read.top : read.bottom).value);
    const std::int32_t distance = (read.top.is_fixed ? read.bottom : read.top).value;
    if (fixed < changed.top) top = std::int64_t{changed.top} - distance;
    if (fixed > changed.bottom) bottom = std::int64_t{changed.bottom} - distance;
  }
  return {top, bottom + 1};
}

/// Whether a name's reference leaves the sheet in some of these rows, and comes back on its other side.
bool wraps_around(const RelativeRange& read, const Area& readers) {
  return std::ranges::any_of(std::array{read.top, read.bottom}, [&](const Edge& edge) {
    return !edge.is_fixed && (std::int64_t{readers.top} + edge.value < 1 ||
                              std::int64_t{readers.bottom} + edge.value > kLastRow);
  });
}

}  // namespace

void ReaderIndex::Shelf::set_bottom(std::size_t entry, std::uint32_t bottom) {
  std::size_t node = bottoms.size() / 2 + entry;
  for (bottoms[node] = bottom; (node /= 2) > 0;)
    bottoms[node] = std::max(bottoms[2 * node], bottoms[2 * node + 1]);
}

ReaderIndex::ReaderIndex(Book& book) : book_(book) {
  for (std::uint32_t sheet = 0; sheet < book.sheet_count(); ++sheet) {
    if (!book.may_have_formulas(sheet)) continue;
    for (std::uint32_t column = 1; CellColumn & cells : book.sheet(sheet).columns) {
      book.resources().check_interrupt();
      Range run;
      Program* program = nullptr;
      for (const Slot& slot : cells.between(1, kLastRow)) {
        if (slot.formula == 0 || book.formula(slot.formula).address != Address{slot.row, column}) continue;
        Program* own = book.formula(slot.formula).program;
        if (own == program && slot.row == run.area.bottom + 1) {
          run.area.bottom = slot.row;
          continue;
        }
        if (program != nullptr) add(run, compile(book, *program));
        run = Range::of_cell(sheet, {slot.row, column});
        program = own;
      }
      if (program != nullptr) add(run, compile(book, *program));
      ++column;
    }
  }
  for (auto& [place, shelf] : shelves_) {
    std::ranges::sort(shelf.entries, {}, [](const Entry& entry) { return entry.area.top; });
    shelf.bottoms.resize(2 * std::bit_ceil(shelf.entries.size()));
    for (std::size_t i = 0; i < shelf.entries.size(); ++i) shelf.set_bottom(i, shelf.entries[i].area.bottom);
  }
}

void ReaderIndex::add(const Range& readers, const Compiled& formula) {
  const auto wraps = [&](const RelativeRange& read) { return wraps_around(read, readers.area); };
  if (formula.may_read_anything || std::ranges::any_of(formula.reads, wraps))
    return readers_of_anything_.push_back(readers);
  for (const RelativeRange& read : formula.reads) {
    const Area area =
        hull_of(read.from(readers.corner()), read.from({readers.area.bottom, readers.area.left}));
    const bool is_wide = area.right - area.left >= kWidestOnEachShelf;
    for (std::uint32_t sheet = read.first_sheet; sheet <= read.last_sheet; ++sheet) {
      for (std::uint32_t column = is_wide ? 0 : area.left; column <= (is_wide ? 0 : area.right); ++column) {
        book_.memory().add(sizeof(Entry) + 4 * sizeof(std::uint32_t));
        shelves_[{sheet, column}].entries.push_back({readers, &read, area});
      }
    }
  }
}

void ReaderIndex::visit_readers(const Range& changed, const Visit& visit) {
  if (const auto wide = shelves_.find({changed.sheet, 0}); wide != shelves_.end())
    search(wide->second, 1, changed.area, visit);
  const auto end = shelves_.upper_bound({changed.sheet, changed.area.right});
  for (auto shelf = shelves_.lower_bound({changed.sheet, changed.area.left}); shelf != end; ++shelf)
    search(shelf->second, 1, changed.area, visit);
}

void ReaderIndex::visit_readers_of_anything(const Visit& visit) const {
  for (const Range& readers : readers_of_anything_) visit(readers);
}

void ReaderIndex::search(Shelf& shelf, std::size_t node, const Area& changed, const Visit& visit) {
  if (shelf.bottoms[node] < changed.top) return;
  const std::size_t leaves = shelf.bottoms.size() / 2;
  const std::size_t first = (node << (std::bit_width(leaves) - std::bit_width(node))) - leaves;
  if (shelf.entries[first].area.top > changed.bottom) return;
  if (node >= leaves) return visit_entry(shelf, first, changed, visit);
  search(shelf, 2 * node, changed, visit);
  search(shelf, 2 * node + 1, changed, visit);
}

void ReaderIndex::visit_entry(Shelf& shelf, std::size_t position, const Area& changed, const Visit& visit) {
  Entry& entry = shelf.entries[position];
  if (!overlap_of(entry.area, changed)) return;
  const Area& all = entry.readers.area;
  const auto [first, beyond] = rows_reading(*entry.read, changed);
  const auto top = static_cast<std::uint32_t>(std::clamp<std::int64_t>(first, all.top, all.bottom + 1));
  const auto end = static_cast<std::uint32_t>(std::clamp<std::int64_t>(beyond, top, all.bottom + 1));
  if (top == end) return;
  const auto visit_rows = [&](std::uint32_t from, std::uint32_t to) {
    if (from < to) visit({entry.readers.sheet, {from, all.left, to - 1, all.left}});
  };
  if (entry.visited_end == 0) visited_.emplace_back(&shelf, position);
  visit_rows(top, std::min(end, entry.visited_top));
  visit_rows(std::max(top, entry.visited_end), end);
  const bool adjoins = top <= entry.visited_end && end >= entry.visited_top;
  if (adjoins || end - top > entry.visited_end - entry.visited_top) {
    entry.visited_top = adjoins ? std::min(top, entry.visited_top) : top;
    entry.visited_end = adjoins ? std::max(end, entry.visited_end) : end;
  }
  if (entry.visited_top == all.top && entry.visited_end > all.bottom) shelf.set_bottom(position, 0);
}

void ReaderIndex::restart() {
  for (const auto& [shelf, position] : visited_) {
    Entry& entry = shelf->entries[position];
    entry.visited_top = entry.visited_end = 0;
    shelf->set_bottom(position, entry.area.bottom);
  }
  visited_.clear();
}

}  // namespace xlsx::calc
