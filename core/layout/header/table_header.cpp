#include "core/layout/header/table_header.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/layout/header/header_search.h"
#include "core/layout/rows/thresholds.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

bool is_text_label(const Cell& cell) {
  return cell.value.kind == Kind::kText && content_of(cell.value) == Content::kLabel;
}

}  // namespace

TableHeader::TableHeader(Grid& grid, const Options& options, const HeaderMatcher& matcher,
                         const std::optional<ExcelTable>& table, Wanted wanted)
    : grid_(grid),
      options_(options),
      matcher_(matcher),
      marks_(options.names == Names::kMarked ? LabelMarks::kRaisedKept : LabelMarks::kDropped) {
  using Is = HeaderChoice::Is;
  const HeaderChoice& choice = options.header;
  if (choice.is == Is::kNone || grid.peek(0) == nullptr) return;
  if (choice.is == Is::kRows) {
    take_rows(choice.first_row, choice.last_row);
    return;
  }
  while (options.skips_hidden && grid.peek(0)->is_hidden && grid.peek(1) != nullptr) grid.next();
  if (choice.is == Is::kFirstFilled) {
    take_rows(grid.peek(0)->number, grid.peek(0)->number);
  } else if (!table) {
    search(wanted);
  } else if (table->has_header) {
    take_rows(table->area.top, table->area.top);
  }
}

std::vector<const Row*> TableHeader::rows_between(std::uint32_t first_row, std::uint32_t last_row) const {
  std::vector<const Row*> rows;
  for (std::size_t i = 0; grid_.peek(i) != nullptr && grid_.peek(i)->number <= last_row; ++i) {
    if (grid_.peek(i)->number >= first_row) rows.push_back(grid_.peek(i));
  }
  return rows;
}

void TableHeader::take_rows(std::uint32_t first_row, std::uint32_t last_row) {
  const std::vector<const Row*> rows = rows_between(first_row, last_row);
  const HeaderNames spellings =
      to_spellings(labels_of_span(grid_, rows, first_row, last_row, LabelMarks::kRaisedKept),
                   rows.empty() ? nullptr : rows.back());
  header_ = {first_row, last_row,
             to_unique_names(labels_of_span(grid_, rows, first_row, last_row, marks_), spellings), spellings};
  main_row_ = last_row;
}

std::optional<ExcelTable> TableHeader::table_at_top() const {
  if (options_.range) return std::nullopt;
  std::vector<ExcelTable> tables = grid_.workbook().excel_tables(grid_.sheet());
  return tables.size() == 1 && tables[0].area.top == grid_.peek(0)->number
             ? std::optional(std::move(tables[0]))
             : std::nullopt;
}

void TableHeader::take_band(std::optional<std::size_t> anchor, const AuthorMarks& marks) {
  band_.reset();
  if (anchor) band_ = find_band(grid_, marks, *anchor, options_.start_row.value_or(kLastTextRow + 1));
  header_ = band_ ? name_band(grid_, *band_, marks_) : Header();
  main_row_ = anchor ? grid_.peek(*anchor)->number : 0;
}

std::vector<std::size_t> TableHeader::guess(TopRows& rows, const AuthorMarks& marks, Wanted wanted) {
  const bool is_declared = matcher_.wanted() > 0 && options_.other_columns != OtherColumns::kInfer;
  const std::size_t end = is_declared ? kDeclaredDepth : kMostHeldRows;
  const TableStack stack = wanted == Wanted::kMain ? guess_stack(rows, marks, end)
                                                   : TableStack{{guess_table(rows, marks, 0, end)}};
  const StackedTable& main = stack.tables[stack.main];
  const std::optional<ExcelTable> table = main.header.value_or(0) == 0 ? table_at_top() : std::nullopt;
  take_band(!table ? main.header : table->has_header ? std::optional<std::size_t>(0) : std::nullopt, marks);

  const auto row_of = [&](std::optional<std::size_t> index) { return index ? rows.at(*index)->number : 0; };
  for (std::size_t i = 0; i < main.close_count && !table && !rival_row_; ++i) {
    const std::uint32_t row = row_of(main.other_headers[i]);
    if (row < header_.first_row || row > header_.last_row) rival_row_ = row;
  }
  if (stack.rival && !rival_row_) rival_row_ = row_of(stack.tables[*stack.rival].header);

  std::vector<std::size_t> others;
  for (const StackedTable& any : stack.tables) {
    if (any.header && &any != &main) others.push_back(*any.header);
    for (std::size_t i = 0; i < std::min(any.other_headers.size(), kSeveral); ++i) {
      if (any.other_headers[i]) others.push_back(*any.other_headers[i]);
    }
  }
  return others;
}

void TableHeader::search(Wanted wanted) {
  TopRows rows(grid_);
  const AuthorMarks marks(grid_);
  std::optional<std::size_t> best = find_declared_header(grid_, matcher_);
  take_band(best, marks);
  std::size_t most = matcher_.count_found(header_);
  if (!best || most < matcher_.wanted()) {
    // Names that take several rows are in no one row, so the shape of the sheet must tell where they are.
    const std::vector<std::size_t> others = guess(rows, marks, wanted);
    if (!best || (band_ && matcher_.count_found(header_) >= most)) {
      best = band_ ? std::optional(band_->anchor) : std::nullopt;
      most = matcher_.count_found(header_);
    }
    for (std::size_t i = 0; i < others.size() && most < matcher_.wanted(); ++i) {
      take_band(others[i], marks);
      if (matcher_.count_found(header_) < matcher_.wanted()) continue;
      best = others[i];
      most = matcher_.wanted();
    }
    if (matcher_.wanted() > 0) take_band(best, marks);
  }
  if (!band_ || band_->first < 2) return;
  for (const StackedTable& table : guess_stack(rows, marks, band_->anchor + 1).tables) {
    if (table.first <= band_->first) rows_of_other_tables_ = table.first;
  }
}

bool TableHeader::is_named_by_last_row() const {
  const std::uint32_t last = header_.last_row;
  if (header_.first_row == last) return true;
  const HeaderNames own =
      to_unique_names(labels_of_span(grid_, rows_between(last, last), last, last, marks_));
  return std::ranges::all_of(header_.names, [&](const HeaderName& name) {
    const HeaderName* same = find_name(own, name.column);
    return same != nullptr && *same == name;
  });
}

/// A number gives the same table only if it gives the same names, and the data follows at once.
std::string TableHeader::confirming_value() const {
  const std::uint32_t last = header_.last_row;
  if (!band_) return last == 0 ? "false" : "";
  const auto labelled = static_cast<std::size_t>(
      std::count(band_->roles.begin(), band_->roles.end(), HeaderBand::Role::kLabels));
  for (const std::uint32_t first : {last, header_.first_row}) {
    // A number would also change which rows give unpivot its labels.
    if (options_.unpivot && (labelled < band_->roles.size() || first != header_.first_row)) continue;
    const std::vector<const Row*> rows = rows_between(first, last);
    if (to_unique_names(labels_of_span(grid_, rows, first, last, marks_)) == header_.names)
      return first == last ? std::to_string(last) : fmt::format("'{}:{}'", first, last);
  }
  return "";
}

std::string TableHeader::describe_left_out(std::size_t index) const {
  if (index < rows_of_other_tables_) return "another table (see xlsx_regions)";
  if (index < band_->first) return fmt::format("a title or note above the header in row {}", main_row_);
  switch (band_->role(index)) {
    case HeaderBand::Role::kLabels:
      return fmt::format("a row of the header, which only completes the names in row {}", main_row_);
    case HeaderBand::Role::kUnits: return "a row of units or other labels below the names";
    case HeaderBand::Role::kDescription: return "a row that describes the columns";
  }
  return {};
}

void TableHeader::report_doubts(Notes& notes) const {
  if (rival_row_)
    notes.doubt_choice_of_header(grid_.peek(band_ ? band_->anchor : 0)->number, main_row_, *rival_row_);
  const Row* first = band_ ? grid_.peek(band_->end()) : nullptr;
  if (first == nullptr) return;
  const std::size_t width = count_filled(*first);
  const bool has_only_labels = std::all_of(first->cells.begin(), first->cells.end(), is_text_label);
  const std::string next_row = has_only_labels ? std::to_string(first->number) : "false";
  if (!rival_row_ && header_.names.size() * 2 < width) {
    notes.doubt_header(main_row_, "it names few of the columns", next_row);
  } else if (!rival_row_ && header_.names.size() < width && has_only_labels) {
    notes.doubt_header(main_row_, "the next row has a text for more of the columns", next_row);
  }
  if (options_.has("names")) return;
  for (std::size_t i = band_->first; i < band_->end(); ++i) {
    for (const Cell& cell : grid_.peek(i)->cells) {
      if (cell.value.kind != Kind::kText || cell.value.extra == 0 || header_.find(cell.column) == nullptr)
        continue;
      const std::string name = label_of(cell.value, LabelMarks::kDropped);
      const std::string marked = label_of(cell.value, LabelMarks::kRaisedKept);
      if (header_.find(cell.column)->name.find(name) != std::string::npos &&
          marked.find_first_of("0123456789", name.size()) != std::string::npos)
        notes.doubt_raised_mark({grid_.peek(i)->number, cell.column}, cell.value);
    }
  }
}

void TableHeader::doubt_default_names(Notes& notes) const {
  const Row* next = grid_.peek(band_->end());
  const auto is_default = [](const HeaderName& name) { return is_default_column_name(name.name); };
  if (next != nullptr && std::ranges::all_of(header_.names, is_default) &&
      std::ranges::all_of(next->cells, is_text_label))
    notes.doubt_header(main_row_, "its names only count the columns", std::to_string(next->number));
}

void TableHeader::pass(Notes& notes, const std::optional<ExcelTable>& bounding) {
  if (options_.header.is_searched() && grid_.peek(0) != nullptr)
    notes.vote_for_header(bounding ? std::to_string(header_.last_row) : confirming_value());
  if ((band_ || rival_row_) && matcher_.wanted() == 0 && !bounding) report_doubts(notes);
  if (band_ && !rival_row_ && matcher_.wanted() == 0) doubt_default_names(notes);
  for (std::size_t index = 0; grid_.peek(0) != nullptr && grid_.peek(0)->number <= header_.last_row;
       ++index) {
    const Row& row = *grid_.next();
    if (row.number >= header_.first_row) rows_.emplace_back(row);
    if (row.number < header_.first_row && count_filled(row) == 1) {
      header_.title = label_of(first_filled(row)->value, LabelMarks::kDropped);
      header_.title_column = row.number + 1 == header_.first_row ? first_filled(row)->column : 0;
    }
    if (row.number == main_row_ && bounding) notes.beside_table(row, *bounding);
    if (band_ && row.number != main_row_) notes.left_out_of_header(row, describe_left_out(index));
  }
  // Under merged=fill, a header that is merged downwards has filled the rows below it.
  const auto is_copy = [](const Cell& cell) { return cell.value.has(Value::kCopied); };
  while (options_.fills_merged && header_.last_row > 0 && grid_.peek(0) != nullptr &&
         std::all_of(grid_.peek(0)->cells.begin(), grid_.peek(0)->cells.end(), is_copy)) {
    grid_.next();
  }
}

std::vector<HeaderLevel> TableHeader::levels(std::uint32_t last_column) {
  std::vector<const Row*> label_rows;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (!band_ || band_->roles[i] == HeaderBand::Role::kLabels) label_rows.push_back(&rows_[i].row());
  }
  if (label_rows.size() > 1) return spread_labels(grid_, label_rows, last_column);
  std::vector<HeaderLevel> levels(label_rows.size());
  for (const Cell& cell : label_rows.empty() ? std::span<const Cell>() : label_rows[0]->cells) {
    if (is_filled(cell)) levels[0].emplace(cell.column, cell.value);
  }
  return levels;
}

}  // namespace xlsx
