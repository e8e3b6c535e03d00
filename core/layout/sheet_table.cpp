#include "core/layout/sheet_table.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/layout/header_search.h"

namespace xlsx {
namespace {

/// Rows above a header that is given by number play no part.
Area area_to_read(const Area& range, const HeaderChoice& header) {
  Area area = range;
  if (header.is != HeaderChoice::Is::kRows) return area;
  if (!range.has_row(header.first_row) || !range.has_row(header.last_row)) {
    fail(
        "header: row {} lies outside the range {}; header takes the row number that Excel shows, and true "
        "for the "
        "range's first row",
        header.first_row, to_text(range));
  }
  area.top = header.first_row;
  return area;
}

}  // namespace

SheetTable::SheetTable(Workbook& workbook, const Sheet& sheet, const Target& range,
                       const LayoutRequest& request)
    : workbook_(workbook),
      sheet_(sheet),
      request_(request),
      table_(range.table),
      grid_(workbook, sheet, area_to_read(range.area, request.options.header), request.options.fills_merged,
            request.trims),
      is_empty_(grid_.peek(0) == nullptr) {
  find_header();
}

bool SheetTable::holds_a_table() { return xlsx::holds_a_table(grid_); }

bool SheetTable::skips_column(std::uint32_t column) const {
  return request_.options.skips_hidden && grid_.reader().outline()->hidden_columns[column];
}

void SheetTable::find_header() {
  using Is = HeaderChoice::Is;
  const HeaderChoice& choice = request_.options.header;
  if (choice.is == Is::kNone || is_empty_) return;
  if (choice.is == Is::kRows) return take_header_rows(choice.first_row, choice.last_row);
  if (choice.is == Is::kFirstFilled) return take_header_rows(grid_.peek(0)->number, grid_.peek(0)->number);
  if (table_) return table_->has_header ? take_header_rows(table_->area.top, table_->area.top) : void();

  auto index = find_declared_header(grid_, request_.matcher);
  if (!index) index = guess_header(grid_);
  if (!index) return;
  header_ = name_row(grid_, *grid_.peek(*index), *index > 0 ? grid_.peek(*index - 1) : nullptr);
  found_index_ = index;
}

void SheetTable::take_header_rows(std::uint32_t first_row, std::uint32_t last_row) {
  std::vector<const Row*> rows;
  while (grid_.peek(rows.size()) != nullptr && grid_.peek(rows.size())->number <= last_row)
    rows.push_back(grid_.peek(rows.size()));
  header_ = name_span(grid_, rows, first_row, last_row);
}

void SheetTable::find_bounding_table() {
  if (request_.options.range || header_.names.empty()) return;
  std::vector<ExcelTable> tables = read_excel_tables(workbook_, sheet_);
  if (tables.size() != 1 || !tables[0].has_header) return;
  const Area& area = tables[0].area;
  if (area.top == header_.last_row && area.has_column(header_.names.front().column) &&
      area.has_column(header_.names.back().column)) {
    table_ = std::move(tables[0]);
  }
}

void SheetTable::pass_header(const Notes& notes) {
  const bool has_units = found_index_ && is_units_row(grid_, *found_index_ + 1);
  while (grid_.peek(0) != nullptr && grid_.peek(0)->number <= header_.last_row) {
    const Row& row = *grid_.next();
    if (!found_index_ || row.number == header_.last_row) continue;
    notes.left_out(
        row,
        row.number < header_.first_row
            ? fmt::format("left out as a title or note above the header in row {0}; header={0} confirms this",
                          header_.last_row)
            : fmt::format(
                  "left out as group names, which only complete the names in row {1}; header='{0}:{1}' "
                  "joins the two rows",
                  row.number, header_.last_row));
  }
  if (has_units) {
    const Row& units = *grid_.next();
    notes.left_out(
        units,
        fmt::format("left out as a row of units; header={0} keeps it as data, and header='{0}:{1}' adds it "
                    "to the names",
                    header_.last_row, units.number));
  }
}

void SheetTable::begin(Reporter& reporter) {
  const Notes notes(reporter, place());
  find_bounding_table();
  pass_header(notes);
  const Row* first = grid_.peek(0);
  last_column_ = std::max<std::uint32_t>(header_.names.empty() ? 0 : header_.names.back().column,
                                         first != nullptr ? first->cells.back().column : 0);
  const std::size_t width = std::max(header_.names.size(), first != nullptr ? count_filled(*first) : 0);
  if (found_index_ && request_.matcher.wanted() == 0 && !table_ && header_.names.size() * 2 < width) {
    Place where = place();
    where.row = header_.last_row;
    reporter.warn(Code::kAmbiguous, Action::kKept, where,
                  "this row is taken as the header, though it names few of the columns; set header to a row "
                  "number or false");
  }
  body_.emplace(grid_, request_.options, Body::Setup{header_.last_row, width, table_}, notes,
                workbook_.resources());
}

void SheetTable::finish(Reporter& reporter) {
  grid_.finish();
  workbook_.strings().verify();
  if (workbook_.has_lost_styles() || grid_.reader().has_met_lost_styles()) {
    reporter.warn(Code::kAmbiguous, Action::kKept, place(),
                  "the workbook's styles are missing, so dates read as numbers; declare those columns as "
                  "DATE or TIMESTAMP");
  }
}

}  // namespace xlsx
