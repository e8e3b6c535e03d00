#include "core/layout/regions.h"

#include <algorithm>
#include <bit>

#include "core/base/error.h"
#include "core/layout/rows/thresholds.h"
#include "core/layout/sheet_table.h"

namespace xlsx {
namespace {

/// Gives again some rows of a sheet that is held in memory.
class HeldRows final : public RowSource {
 public:
  HeldRows(const RowQueue& rows, std::uint32_t first_row, Resources& resources)
      : RowSource(resources, {}), rows_(rows) {
    for (std::size_t step = std::bit_floor(rows.size()); step > 0; step /= 2) {
      if (next_ + step <= rows.size() && rows.at(next_ + step - 1).number < first_row) next_ += step;
    }
  }

  const Row* next() override { return next_ < rows_.size() ? &rows_.at(next_++) : nullptr; }

 private:
  const RowQueue& rows_;
  std::size_t next_ = 0;
};

class RegionFinder {
 public:
  RegionFinder(Workbook& workbook, const Sheet& sheet, bool trims)
      : request_{options_, matcher_, trims},
        whole_(workbook, sheet, {}, false, trims),
        excel_tables_(workbook.excel_tables(sheet)),
        memory_(workbook.resources(), "the regions") {}

  std::vector<Region> find() && {
    find_in(whole_);
    whole_.finish();
    return std::move(regions_);
  }

 private:
  /// The first row of the next Excel table that lies below `row` and within `area`.
  [[nodiscard]] std::uint32_t next_excel_table(std::uint32_t row, const Area& area) const {
    std::uint32_t next = kLastTextRow + 1;
    for (const ExcelTable& own : excel_tables_) {
      if (own.area.top > row + kNearRows || own.area.bottom < row || !area.has_column(own.area.left))
        continue;
      for (const ExcelTable& other : excel_tables_) {
        if (other.area.top > own.area.bottom && other.area.left <= own.area.right &&
            other.area.right >= own.area.left)
          next = std::min(next, other.area.top);
      }
    }
    return next;
  }

  void find_in(Grid& grid) {
    while (const Row* first = grid.peek(0)) {
      const std::uint32_t top = first->number;
      SideBySide sides;
      SheetTable table(grid, request_, next_excel_table(top, grid.area()));
      Region region = read(table, sides);
      const Row* below = grid.peek(0);
      region.whole.bottom = below != nullptr ? below->number - 1 : grid.area().bottom;
      const std::vector<std::uint32_t> starts =
          &grid == &whole_ ? sides.find_starts(table.header()) : std::vector<std::uint32_t>();
      if (!starts.empty()) {
        find_side_by_side({top, 1, region.whole.bottom, kLastColumn}, starts);
      } else if (region.row_count > 0 || region.columns.size() > 1) {
        memory_.add(2 * sizeof region + region.title.size() +
                    region.columns.size() * 2 * sizeof(std::string));
        regions_.push_back(std::move(region));
      }
    }
  }

  Region read(SheetTable& table, SideBySide& sides) {
    Reporter silent;
    table.begin(silent);
    const Header& header = table.header();
    Region region{{header.first_row, 0, header.last_row, 0}, table.area(), table.title()};
    std::vector<bool> is_filled_column(header.names.empty() ? 0 : header.names.back().column + 1);
    for (const HeaderName& name : header.names) is_filled_column[name.column] = true;
    while (const Row* row = table.next()) {
      if (region.area.top == 0) region.area.top = row->number;
      region.area.bottom = row->number;
      ++region.row_count;
      sides.add(*row);
      if (is_filled_column.size() <= row->cells.back().column)
        is_filled_column.resize(row->cells.back().column + 1U);
      for (const Cell& cell : row->cells)
        is_filled_column[cell.column] = is_filled_column[cell.column] || is_filled(cell);
    }
    UniqueNames unique;
    for (const HeaderName& name : header.names) unique.claim(name.name);
    for (std::uint32_t column = 1; column < is_filled_column.size(); ++column) {
      if (!is_filled_column[column]) continue;
      if (region.area.left == 0) region.area.left = column;
      region.area.right = column;
      region.columns.push_back(header.find(column) != nullptr ? header.find(column)->name
                                                              : unique.claim_like(column_letters(column)));
    }
    region.whole.top = region.area.top;
    for (const ExcelTable& excel : excel_tables_) {
      if (excel.area.left == region.area.left &&
          (excel.area.top == region.area.top || excel.area.top == header.last_row))
        region.title = excel.name;
    }
    return region;
  }

  /// Each block has its own header and end, so each is read again. From memory, that costs no more than its
  /// cells.
  void find_side_by_side(const Area& band, std::vector<std::uint32_t> starts) {
    Resources& resources = whole_.workbook().resources();
    if (!held_) {
      held_.emplace(resources);
      const auto rows = whole_.workbook().open_rows(whole_.sheet(), {});
      while (const Row* row = rows->next()) held_->push(*row);
    }
    starts.push_back(kLastColumn + 1);
    std::uint32_t left = 1;
    for (const std::uint32_t end : starts) {
      Grid block(whole_, std::make_unique<HeldRows>(*held_, band.top, resources),
                 {band.top, std::exchange(left, end), band.bottom, end - 1});
      find_in(block);
    }
  }

  const Options options_{};
  const HeaderMatcher matcher_;
  const LayoutRequest request_;
  Grid whole_;
  std::vector<ExcelTable> excel_tables_;
  std::optional<RowQueue> held_;
  std::vector<Region> regions_;
  Reservation memory_;
};

std::string describe_regions(const std::vector<Region>& regions) {
  constexpr std::size_t kMostListed = 8;
  constexpr std::size_t kShownOfTitle = 60;
  std::vector<std::string> listed;
  for (const Region& region : regions) {
    if (listed.size() == kMostListed) return join(listed, ", ") + " and more (see xlsx_regions)";
    listed.push_back(to_text(region.area) +
                     (region.title.empty() ? "" : " " + quote_text(shorten(region.title, kShownOfTitle))));
  }
  return listed.empty() ? "none" : join(listed, ", ");
}

}  // namespace

std::vector<Region> find_regions(Workbook& workbook, const Sheet& sheet, bool trims) {
  return RegionFinder(workbook, sheet, trims).find();
}

std::optional<Region> find_region(Workbook& workbook, const Sheet& sheet, const RegionChoice& choice,
                                  bool trims) {
  std::vector<Region> regions = find_regions(workbook, sheet, trims);
  if (choice.position)
    return *choice.position <= std::ssize(regions)
               ? std::optional(regions[static_cast<std::size_t>(*choice.position - 1)])
               : std::nullopt;
  const Wildcard pattern(collapse_spaces(choice.title));
  std::erase_if(regions,
                [&](const Region& region) { return region.title.empty() || !pattern.matches(region.title); });
  if (regions.size() > 1) {
    fail("{}: region {} matches several tables: {}", place_of(workbook, sheet).to_text(),
         quote_text(choice.title), describe_regions(regions));
  }
  return regions.empty() ? std::nullopt : std::optional(regions[0]);
}

void fail_no_region(Workbook& workbook, const Sheet& sheet, const RegionChoice& choice, bool trims) {
  fail("{}: there is no region {}; the sheet's tables are {}", place_of(workbook, sheet).to_text(),
       choice.position ? choice.title : quote_text(choice.title),
       describe_regions(find_regions(workbook, sheet, trims)));
}

}  // namespace xlsx
