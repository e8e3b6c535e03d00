#include "core/read/create/inference.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/read/table/details.h"

namespace xlsx {

Inference::Inference(const Definition& declared, Settings inherited, Reporter& reporter)
    : declared_(declared),
      inherited_(std::move(inherited)),
      reporter_(reporter),
      adds_columns_(declared.other_columns() == OtherColumns::kInfer),
      shared_rules_(std::make_shared<InferenceRules>(Rules(inherited_))),
      matcher_(declared) {
  for (const Column& column : declared.columns) {
    Candidate& candidate = candidates_.emplace_back(Candidate{column, nullptr, true});
    if (column.type) continue;
    if (const auto natural = column.source.natural_type()) {
      candidate.column.type = Type{*natural};
      candidate.column.is_inferred = true;
    } else if (!column.source.is_unpivoted()) {
      candidate.tally =
          std::make_unique<ColumnTally>(std::make_shared<InferenceRules>(column.rules(inherited_)));
    }
  }
  if (declared.options.unpivot) unpivoted_.emplace(declared, inherited_);
}

std::size_t Inference::add_candidate(const std::string& header, std::uint32_t sheet_column,
                                     const SheetTable& table) {
  if (candidates_.size() == kMostColumns) {
    fail("{}: the table would have more than {} columns, which is the limit; choose some with `range`",
         table.place().to_text(), kMostColumns);
  }
  Column column{header.empty() ? column_letters(sheet_column) : header};
  column.source = header.empty() ? ColumnSource{Origin::kValue, {}, sheet_column}
                                 : ColumnSource{Origin::kValue, {header}};
  column.is_inferred = true;
  matcher_.add(column, true);
  candidates_.push_back({std::move(column), std::make_unique<ColumnTally>(shared_rules_)});
  return candidates_.size() - 1;
}

void Inference::attach(std::size_t candidate, std::uint32_t sheet_column) {
  Candidate& found = candidates_[candidate];
  ++found.sheets_with_it;
  found.first_seen = std::min(found.first_seen, {sheet_count_, sheet_column});
  if (sheet_columns_.size() <= sheet_column) sheet_columns_.resize(sheet_column + 1);
  sheet_columns_[sheet_column].is_settled = true;
  if (found.tally) sheet_columns_[sheet_column].tallies.push_back(found.tally.get());
}

void Inference::attach_declared(SheetTable& table, const BoundSheet& sheet) {
  const std::vector<std::uint32_t>& bound = sheet.columns;
  for (std::size_t i = 0; i < bound.size(); ++i) {
    Column& column = candidates_[i].column;
    if (column.reads_value() && bound[i] > 0) {
      attach(i, bound[i]);
      // A column that goes by position is pinned to its letter, because inferred columns would shift the
      // positions.
      if (adds_columns_ && column.source.is_absent() &&
          declared_.options.header.is == HeaderChoice::Is::kNone)
        column.source.column = bound[i];
    } else if (candidates_[i].tally && column.source.is_constant()) {
      const OwnedValue constant = sheet.details->read(column);
      if (constant.get().is_blank()) continue;
      Cell cell{constant.get()};
      cell.value.flags =
          cell.value.kind == Kind::kText ? Value::kUntrimmed : cell.value.flags & Value::kFromDouble;
      candidates_[i].tally->add(cell, table.workbook().styles(), [&] { return table.place(); });
    }
  }
}

void Inference::attach_named_columns(const SheetTable& table) {
  const auto is_open = [&](std::uint32_t column) {
    return !table.skips_column(column) && (unpivot_ == nullptr || !unpivot_->accounts_for(column)) &&
           (column >= sheet_columns_.size() || !sheet_columns_[column].is_settled);
  };
  for (const HeaderMatcher::Match& match : matcher_.match(table.header())) {
    if (match.index < declared_.columns.size()) continue;
    attach(match.index, match.name->column);
    if (unpivot_ != nullptr) unpivot_->release(match.name->column);
  }
  for (const HeaderName& name : table.header().names) {
    if (is_open(name.column)) attach(add_candidate(name.name, name.column, table), name.column);
  }
}

void Inference::attach_unnamed_column(std::uint32_t sheet_column, const SheetTable& table) {
  if (sheet_columns_.size() <= sheet_column) sheet_columns_.resize(sheet_column + 1);
  sheet_columns_[sheet_column].is_settled = true;
  if (!adds_columns_ || table.skips_column(sheet_column)) return;
  if (unpivot_ != nullptr && unpivot_->accounts_for(sheet_column)) return;
  const auto known = std::find_if(candidates_.begin(), candidates_.end(), [&](const Candidate& candidate) {
    return !candidate.is_declared && candidate.column.source.column == sheet_column;
  });
  const auto index = static_cast<std::size_t>(known - candidates_.begin());
  attach(known != candidates_.end() ? index : add_candidate("", sheet_column, table), sheet_column);
}

namespace {

[[gnu::cold]] Place place_in(const SheetTable& table, const Row& row, const Cell& cell) {
  Place place = table.place();
  place.row = row.number;
  place.column = cell.column;
  return place;
}

}  // namespace

void Inference::count_rows(SheetTable& table) {
  const Styles& styles = table.workbook().styles();
  // By column, its one tally. Null where it has none or several, or is not yet settled.
  std::vector<ColumnTally*> sole_tallies;
  while (const Row* row = table.next()) {
    if (unpivot_ != nullptr) {
      for (const Cell& cell : row->cells) {
        if (unpivot_->takes(cell.column)) unpivoted_->add(cell, row->number);
      }
    }
    if (!row->cells.empty() && sole_tallies.size() <= row->cells.back().column)
      sole_tallies.resize(row->cells.back().column + 1U);
    ColumnTally** const sole = sole_tallies.data();
    for (const Cell& cell : row->cells) {
      if (ColumnTally* tally = sole[cell.column]) [[likely]] {
        tally->add(cell, styles, [&] { return place_in(table, *row, cell); });
      } else {
        sole[cell.column] = count_slowly(table, *row, cell);
      }
    }
  }
}

ColumnTally* Inference::count_slowly(SheetTable& table, const Row& row, const Cell& cell) {
  if (cell.column >= sheet_columns_.size() || !sheet_columns_[cell.column].is_settled) {
    if (cell.value.has(Value::kUntrimmed) && trim(cell.value.text()).empty()) return nullptr;
    attach_unnamed_column(cell.column, table);
  }
  const auto& tallies = sheet_columns_[cell.column].tallies;
  for (ColumnTally* tally : tallies)
    tally->add(cell, table.workbook().styles(), [&] { return place_in(table, row, cell); });
  return tallies.size() == 1 && sheet_columns_[cell.column].is_settled ? tallies[0] : nullptr;
}

void Inference::read(SheetTable& table, BoundSheet& bound) {
  unpivot_ = bound.unpivot ? &*bound.unpivot : nullptr;
  if (unpivot_ != nullptr) unpivoted_->begin_sheet(*unpivot_, table);
  sheet_columns_.clear();
  ++sheet_count_;
  date_system_ = table.workbook().date_system();
  attach_declared(table, bound);
  if (adds_columns_) attach_named_columns(table);
  if (!declared_.options.is_form) count_rows(table);
  table.finish(reporter_);
}

void Inference::name_columns() {
  UniqueNames names;
  for (const Column& column : declared_.columns) names.claim(column.name);
  // A header keeps its name before a column without one gets its letter.
  for (const bool has_header : {true, false}) {
    for (Candidate& candidate : candidates_) {
      Column& column = candidate.column;
      if (candidate.is_declared || (column.source.column == 0) != has_header) continue;
      const std::string snake =
          declared_.options.names == Names::kSnake ? snake_case(column.name) : column.name;
      column.name =
          names.claim_like(snake.empty() ? lower_ascii(column_letters(candidate.first_seen.second)) : snake);
      if (has_header && column.name == column.source.headers[0]) column.source = {};
    }
  }
  if (adds_columns_ && declared_.options.sections == true && !declared_.has_source(Origin::kSection)) {
    Column section{names.claim_like("section"), Type{TypeId::kText}, {Origin::kSection}};
    section.is_inferred = true;
    candidates_.push_back({std::move(section), nullptr, true, 0, {0, 0}});
  }
}

std::vector<Column> Inference::columns() && {
  const bool has_values = std::any_of(candidates_.begin(), candidates_.end(),
                                      [](const Candidate& c) { return c.column.reads_value(); });
  if (!has_values && adds_columns_ && !unpivoted_) {
    candidates_.push_back({{"A", std::nullopt, {Origin::kValue, {}, 1}},
                           std::make_unique<ColumnTally>(shared_rules_),
                           false,
                           0,
                           {0, 1}});
  }
  name_columns();
  if (adds_columns_) {
    std::stable_sort(candidates_.begin(), candidates_.end(),
                     [](const Candidate& a, const Candidate& b) { return a.first_seen < b.first_seen; });
  }
  std::vector<Column> columns;
  for (Candidate& candidate : candidates_) {
    Column& column = columns.emplace_back(std::move(candidate.column));

    const bool is_lacking =
        !candidate.is_declared && column.source.column == 0 && candidate.sheets_with_it < sheet_count_;
    if (is_lacking) column.added.set(Setting::kMissingColumns, "fill");
    if (candidate.tally) candidate.tally->decide(column, {adds_columns_, date_system_}, reporter_);
  }
  if (unpivoted_) unpivoted_->complete(columns, {false, date_system_}, reporter_);
  return columns;
}

}  // namespace xlsx
