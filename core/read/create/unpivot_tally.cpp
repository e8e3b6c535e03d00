#include "core/read/create/unpivot_tally.h"

#include <algorithm>

#include "core/base/error.h"

namespace xlsx {

namespace {

bool reads_labels(const Definition& definition) {
  return definition.has_source(Origin::kUnpivotName) || definition.has_source(Origin::kUnpivotLevel);
}

}  // namespace

bool UnpivotTally::adds_to(const Definition& declared) {
  return declared.options.unpivot && !(reads_labels(declared) && declared.has_source(Origin::kUnpivotValue));
}

UnpivotTally::UnpivotTally(const Definition& declared, const Settings& inherited)
    : adds_names_(!reads_labels(declared)),
      puts_values_last_(declared.other_columns() == OtherColumns::kInfer),
      shared_rules_(std::make_shared<InferenceRules>(Rules(inherited))) {
  for (const Column& column : declared.columns) {
    if (column.source.is_unpivoted() && !column.type && !column.source.natural_type()) {
      counted_.push_back(
          {column, true,
           std::make_unique<ColumnTally>(std::make_shared<InferenceRules>(column.rules(inherited)))});
    }
  }
  if (!declared.has_source(Origin::kUnpivotValue)) add_column("value", Origin::kUnpivotValue);
  if (adds_names_) add_column("name", Origin::kUnpivotName);
}

void UnpivotTally::add_column(std::string name, Origin origin, std::uint32_t level) {
  counted_.push_back({{std::move(name), std::nullopt, {.origin = origin, .level = level}},
                      false,
                      std::make_unique<ColumnTally>(shared_rules_)});
}

void UnpivotTally::begin_sheet(const Unpivot& unpivot, const SheetTable& table) {
  unpivot_ = &unpivot;
  table_ = &table;
  is_labelled_.assign(kLastColumn + 1, false);
  fewest_levels_ = std::min(fewest_levels_, unpivot.level_count());
  while (adds_names_ && most_levels_ < std::min(unpivot.level_count(), kMostColumns)) {
    ++most_levels_;
    add_column(fmt::format("name_{}", most_levels_), Origin::kUnpivotLevel,
               static_cast<std::uint32_t>(most_levels_));
  }
}

void UnpivotTally::add(const Cell& cell, std::uint32_t row) {
  const Styles& styles = table_->workbook().styles();
  const auto place_in = [&](std::uint32_t number) {
    Place place = table_->place();
    place.row = number;
    place.column = cell.column;
    return place;
  };
  for (const Counted& counted : counted_) {
    const ColumnSource& source = counted.column.source;
    if (source.origin == Origin::kUnpivotValue) {
      counted.tally->add(cell, styles, [&] { return place_in(row); });
    } else if (!is_labelled_[cell.column]) {
      const OwnedValue label = unpivot_->label(source, cell.column);
      if (!label.get().is_blank())
        counted.tally->add(Cell{label.get()}, styles, [&] { return place_in(unpivot_->label_row(source)); });
    }
  }
  is_labelled_[cell.column] = true;
}

/// A header of one row gives `name`, and one of several gives a column for each.
bool UnpivotTally::is_wanted(const Counted& counted) const {
  const Origin origin = counted.column.source.origin;
  return origin == Origin::kUnpivotValue || (origin == Origin::kUnpivotLevel) == (most_levels_ > 1);
}

void UnpivotTally::complete(std::vector<Column>& columns, const ColumnTally::Surroundings& table,
                            Reporter& reporter) const {
  const auto decide = [&](const Counted& counted, Column& column) {
    if (unpivot_ != nullptr) return counted.tally->decide(column, table, reporter);
    column.type = Type();
  };
  UniqueNames names;
  for (Column& column : columns) {
    names.claim(column.name);
    for (const Counted& counted : counted_) {
      if (counted.is_declared && counted.column.name == column.name) decide(counted, column);
    }
  }
  const auto first_added = std::ssize(columns);
  for (const Counted& counted : counted_) {
    if (counted.is_declared || !is_wanted(counted)) continue;
    Column& column = columns.emplace_back(counted.column);
    column.name = names.claim_like(column.name);
    decide(counted, column);
    if (column.source.level > fewest_levels_) column.added.set(Setting::kMissingColumns, "fill");
  }
  const bool adds_any = std::ssize(columns) > first_added;
  std::stable_partition(columns.begin() + (puts_values_last_ && adds_any ? 0 : first_added), columns.end(),
                        [](const Column& column) { return column.source.origin != Origin::kUnpivotValue; });
}

}  // namespace xlsx
