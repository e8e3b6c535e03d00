#include "core/layout/sheet_table.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/layout/header/header_search.h"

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
    : request_(request),
      table_(range.table),
      own_grid_(std::make_unique<Grid>(workbook, sheet, area_to_read(range.area, request.options.header),
                                       request.options.fills_merged, request.trims)),
      grid_(*own_grid_),
      is_empty_(grid_.peek(0) == nullptr),
      header_(grid_, request.options, request.matcher, table_,
              request.options.region ? TableHeader::Wanted::kFirst : TableHeader::Wanted::kMain) {}

SheetTable::SheetTable(Grid& grid, const LayoutRequest& request, std::uint32_t end_row)
    : request_(request),
      grid_(grid),
      end_row_(end_row),
      is_empty_(grid.peek(0) == nullptr),
      header_(grid, request.options, request.matcher, table_, TableHeader::Wanted::kFirst) {}

bool SheetTable::holds_a_table() { return xlsx::holds_a_table(grid_); }

bool SheetTable::skips_column(std::uint32_t column) const {
  return request_.options.skips_hidden && grid_.reader().outline()->is_column_hidden(column);
}

/// Returns the totals row of the Excel table that holds the header, whether that table bounds the range or
/// not.
std::uint32_t SheetTable::find_bounding_table() {
  std::vector<ExcelTable> tables;
  if (table_) {
    tables = {*table_};
  } else if (!header().names.empty() && !request_.options.range) {
    tables = workbook().excel_tables(sheet());
  }
  const auto table = std::find_if(tables.begin(), tables.end(), [&](const ExcelTable& any) {
    return table_ ||
           (any.has_header && any.area.top == header_.main_row() && header().find(any.area.left) != nullptr);
  });
  if (table == tables.end()) return 0;
  const Area area = table->area;
  Header inside = header().within(area);
  // A column that was typed right beside the table, or that is asked for, belongs to the data.
  const bool holds_header = !inside.names.empty() && header().find(area.left - 1) == nullptr &&
                            header().find(area.right + 1) == nullptr &&
                            request_.matcher.count_found(inside) == request_.matcher.count_found(header());
  if (holds_header && tables.size() == 1 && own_grid_ && !request_.options.region) {
    header_.narrow(std::move(inside));
    table_ = *table;
  }
  return table->has_totals ? area.bottom : 0;
}

void SheetTable::skip_to_start_row() {
  const std::uint32_t start = *request_.options.start_row;
  if (start <= header().last_row)
    fail("{}: start_row is {}, but the header ends in row {}; set `header`", place().to_text(), start,
         header().last_row);
  while (grid_.peek(0) != nullptr && grid_.peek(0)->number < start) grid_.next();
}

void SheetTable::begin(Reporter& reporter) {
  const Options& options = request_.options;
  Notes& notes = notes_.emplace(reporter, place(), options, request_.is_one_of_many);
  const std::uint32_t totals_row = find_bounding_table();
  const std::optional<ExcelTable> bounding = options.range ? std::nullopt : table_;
  const bool is_all_in_table =
      bounding && header().last_row == bounding->area.top && header_.is_named_by_last_row();
  notes.vote_for_range(is_all_in_table ? quote_text(bounding->name) : "");
  header_.pass(notes, bounding);
  if (request_.has_sections == true) header_.forget_place_of_title();
  if (options.start_row) skip_to_start_row();

  const Row* first = grid_.peek(0);
  has_rows_ = first != nullptr;
  last_column_ = std::max<std::uint32_t>(header().names.empty() ? 0 : header().names.back().column,
                                         has_rows_ ? first->cells.back().column : 0);
  const Body::Setup setup{{has_rows_ ? first->number - 1 : 0, bounding, end_row_},
                          totals_row,
                          request_.has_sections,
                          !own_grid_,
                          request_.values_to_fill};
  body_.emplace(grid_, options, setup, header(), header_.rows(), notes);
  if (own_grid_ && !options.range && !options.region && !table_ && SideBySide::is_possible(header(), shape()))
    side_by_side_.emplace();
  watches_rows_ = side_by_side_ || options.fills_merged || body_->heeds_skipped_rows();
  if (own_grid_ && !options.fills_merged && workbook().file().cached && grid_.reader().is_as_cached())
    begin_learning(setup);
}

void SheetTable::begin_learning(const Body::Setup& setup) {
  // CREATE adds these to a definition, and they do not bear on its rows.
  Options options = request_.options;
  options.sheet.reset();
  options.other_columns.reset();
  options.spellings.clear();
  std::vector<std::uint32_t> header_rows;
  for (const HeldRow& row : header_.rows()) header_rows.push_back(row.row().number);
  learned_.emplace(BodyPremises{std::move(options), workbook().file().options.calculate, request_.trims,
                                request_.has_sections, request_.is_one_of_many, request_.values_to_fill,
                                grid_.area(), table_, setup.bounds.table.has_value(), setup.totals_row,
                                header(), std::move(header_rows), header_.main_row(),
                                notes_->has_advised_other_header(), setup.bounds.row_above});
  notes_->set_listener([this](const Note& note) {
    if (learned_ && !learned_->add(note)) learned_.reset();
  });
}

std::unique_ptr<KnownBody::Replay> SheetTable::replay(Reporter& reporter) {
  if (!learned_) return nullptr;
  const RowQueue& read = first_rows();
  return learned_->find_replay(workbook(), sheet(), read.is_empty() ? 0 : read.at(read.size() - 1).number,
                               reporter);
}

std::vector<HeaderLevel> SheetTable::header_levels() {
  return header_.levels(
      std::max(last_column_, shape().columns().empty() ? 0 : shape().columns().back().column));
}

std::uint32_t SheetTable::displaced_column(std::uint32_t named_column) {
  if (shape().find(named_column) != nullptr) return 0;
  const auto next =
      std::find_if(shape().columns().begin(), shape().columns().end(),
                   [&](const TableShape::Column& column) { return column.column > named_column; });
  if (next == shape().columns().end() || !HeaderMatcher::goes_by_letters(header(), next->column)) return 0;
  const auto covers_both = [&](const Area& merge) {
    return merge.has_row(header_.main_row()) && merge.left == named_column && merge.has_column(next->column);
  };
  return std::any_of(grid_.merges().begin(), grid_.merges().end(), covers_both) ? next->column : 0;
}

const Row* SheetTable::next_watched() {
  const Row* row = body_->heeds_skipped_rows() ? body_->next_after_skipped() : body_->next();
  if (MergeFiller* filler = grid_.filler()) {
    for (const MergeFiller::Covered& covered : filler->take_covered())
      notes_->covered_by_merge(covered.address, covered.value.get());
  }
  if (side_by_side_ && row != nullptr) side_by_side_->add(*row);
  if (side_by_side_ && row == nullptr) {
    const std::vector<std::uint32_t> starts = side_by_side_->find_starts(header());
    if (!starts.empty()) notes_->doubt_side_by_side({std::max(header_.main_row(), 1U), starts[0]});
  }
  return row;
}

void SheetTable::finish(Reporter& reporter) {
  grid_.finish();
  workbook().verify_shared_parts();
  is_finished_ = true;
  if (learned_ && has_ended_ && grid_.reader().is_as_cached())
    std::exchange(learned_, std::nullopt).value().keep(workbook(), sheet());
  if (grid_.reader().lacks_styles()) {
    reporter.warn(Code::kAmbiguous, Action::kKept, place(),
                  advised("the workbook's styles are missing, so dates read as numbers",
                          "; declare those columns as DATE or TIMESTAMP"));
  }
}

}  // namespace xlsx
