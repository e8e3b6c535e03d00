#include "core/read/table/binding.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/suggestion.h"

namespace xlsx {
namespace {

std::uint32_t first_unnamed(const std::vector<std::uint32_t>& columns, const SheetTable& table) {
  for (const std::uint32_t column : columns) {
    if (column >= table.area().left && column <= table.last_column() &&
        HeaderMatcher::goes_by_letters(table.header(), column))
      return column;
  }
  return 0;
}

std::string describe_header(const SheetTable& table, const std::string& wanted) {
  constexpr std::size_t kMostListed = 12;
  const Header& header = table.header();
  if (header.names.empty()) return table.is_empty() ? "the sheet is empty" : "no header was found";
  std::vector<std::string_view> names;
  std::vector<std::string> listed;
  for (const HeaderName& name : header.names) {
    names.emplace_back(name.name);
    if (listed.size() < kMostListed) listed.push_back(quote_text(shorten(name.name, 60)));
  }
  std::string rest = names.size() > kMostListed ? " and more" : "";
  if (const auto meant = rest.empty() ? std::nullopt : near_spelling(wanted, names))
    rest += fmt::format(", of which {} is nearest", quote_text(shorten(*meant, 60)));
  return fmt::format("row {} has {}{}", header.last_row, join(listed, ", "), rest);
}

std::string describe_wanted(const Column& column) {
  const ColumnSource& source = column.source;
  if (source.is_by_label()) return "label " + quote_text(source.name);
  if (source.origin == Origin::kNamedCell) return "defined name " + quote_text(source.name);
  if (source.is_unpivoted()) return fmt::format("header of {} rows", source.level);
  return "header " + to_text(ColumnSource{Origin::kValue, column.headers()});
}

constexpr const char* kFillAdvice = "; to go on, set `missing_columns=fill`";

std::string header_advice(const SheetTable& table, const std::string& wanted, std::string_view pronoun) {
  return fmt::format(" ({}); name {} with `FROM`, or set `header` or `missing_columns=fill`",
                     describe_header(table, wanted), pronoun);
}

/// The one error for several columns that a sheet lacks.
std::string describe_lacking(const std::vector<const Column*>& columns, const SheetTable& table,
                             bool are_warnings) {
  std::vector<std::string> names;
  std::vector<std::string> wanted;
  for (const Column* column : columns) {
    names.push_back(quote_name(column->name));
    wanted.push_back("no " + describe_wanted(*column));
  }
  const auto headed =
      std::ranges::find_if(columns, [](const Column* column) { return !column->headers().empty(); });
  const std::string advice = are_warnings ? " (`on_warning=fail`); `missing_columns=fill` confirms this"
                             : headed != columns.end() ? header_advice(table, (*headed)->headers()[0], "them")
                                                       : kFillAdvice;
  return fmt::format("{}, columns {}: the sheet has {}{}", table.place().to_text(), join(names, ", "),
                     join(wanted, ", "), advice);
}

/// A header that is merged over two columns names the first, but people may type under the second.
void warn_of_displaced_values(const Definition& definition, const BoundSheet& bound, SheetTable& table,
                              Reporter& reporter) {
  for (std::size_t i = 0; i < bound.columns.size(); ++i) {
    const Column& column = definition.columns[i];
    if (!column.reads_value() || column.source.column > 0 || bound.columns[i] == 0) continue;
    const std::uint32_t displaced = table.displaced_column(bound.columns[i]);
    if (displaced == 0 || (bound.unpivot && bound.unpivot->takes(displaced)) ||
        std::ranges::find(bound.columns, displaced) != bound.columns.end())
      continue;
    Place place = table.place();
    place.row = table.main_header_row();
    place.column = bound.columns[i];
    place.column_name = column.name;
    const std::string read = column_letters(bound.columns[i]);
    const std::string filled = column_letters(displaced);
    reporter.warn(
        Code::kAmbiguous, Action::kKept, std::move(place),
        advised(
            fmt::format("this header is merged over several columns, and the values stand in {}, not in {}, "
                        "which is read",
                        filled, read),
            fmt::format("; `FROM column({})` reads them, and `FROM column({})` confirms this", filled,
                        read)));
  }
}

}  // namespace

ColumnBinder::ColumnBinder(const Definition& definition, const HeaderMatcher& matcher, Settings inherited)
    : definition_(definition), matcher_(matcher), inherited_(std::move(inherited)) {
  for (const Column& column : definition.columns) {
    Lookup& lookup = lookups_.emplace_back();
    for (const std::string& header : column.headers()) {
      lookup.has_headers = true;
      if (const auto lettered = parse_column(header)) lookup.lettered.push_back(*lettered);
    }
  }
}

BoundSheet ColumnBinder::bind(SheetTable& table, Reporter& reporter, bool may_skip) {
  BoundSheet bound{find_columns(table), std::vector<bool>(lookups_.size()),
                   std::make_unique<Details>(table, reporter)};
  if (definition_.options.unpivot) bound.unpivot.emplace(definition_, bound.columns, table, reporter);
  for (std::size_t i = 0; i < lookups_.size(); ++i) {
    const Column& column = definition_.columns[i];
    if (column.source.is_fixed_cell()) {
      bound.is_missing[i] = !bound.details->locate(column);
    } else if (bound.unpivot && column.source.origin == Origin::kUnpivotLevel) {
      bound.is_missing[i] = column.source.level > bound.unpivot->level_count();
    } else {
      bound.is_missing[i] = bound.columns[i] == 0 && lookups_[i].has_headers;
    }
  }
  if (may_skip) require_columns(bound.is_missing, table);
  report_lacking(bound.is_missing, table, reporter);
  return bound;
}

std::vector<std::uint32_t> ColumnBinder::find_columns(const SheetTable& table) const {
  const auto fail_at = [&](const Column& column, const std::string& message) {
    Place place = table.place();
    place.column_name = column.name;
    fail("{}: {}", place.to_text(), message);
  };
  std::vector<std::uint32_t> bound = definition_.fixed_columns(table.area().left);
  std::vector<bool> is_matched(bound.size());
  std::vector<bool> is_found_by_header(kLastColumn + 1);
  for (const HeaderMatcher::Match& match : matcher_.match(table.header())) {
    const Column& column = definition_.columns[match.index];
    if (match.rival != nullptr) {
      fail_at(column, fmt::format("the headers {} and {} match equally well; choose one with FROM",
                                  quote_text(match.name->name), quote_text(match.rival->name)));
    }
    bound[match.index] = match.name->column;
    is_matched[match.index] = true;
    if (column.reads_value()) is_found_by_header[match.name->column] = true;
  }
  for (std::size_t i = 0; i < bound.size(); ++i) {
    const Column& column = definition_.columns[i];
    if (is_matched[i]) continue;
    if (bound[i] == 0) {
      bound[i] = first_unnamed(lookups_[i].lettered, table);
    } else if (column.source.column > 0 && column.is_added()) {
      // This column was added by letter for a sheet that had no header there. It gives way where another
      // column finds that sheet column by its header.
      if (is_found_by_header[bound[i]]) bound[i] = 0;
    } else if (!table.area().has_column(bound[i])) {
      fail_at(column, fmt::format("column {} lies outside the range {}", column_letters(bound[i]),
                                  to_text(table.area())));
    }
  }
  return bound;
}

const Problem& ColumnBinder::missing_problem(std::size_t index) {
  std::optional<Problem>& if_missing = lookups_[index].if_missing;
  if (if_missing) return *if_missing;
  const Column& column = definition_.columns[index];
  const Rules rules = column.rules(inherited_);
  Problem problem{Code::kMissingColumn, column.default_literal ? Action::kDefaulted : Action::kNulled,
                  "the sheet has no " + describe_wanted(column)};
  if (rules.choice(Setting::kMissingColumns, kMissingColumnsWords) == MissingColumns::kFail) {
    problem.action = Action::kFailed;
  } else {
    problem.message.advise(
        fmt::format(", so `missing_columns=fill` gives {}", column.default_literal ? "its DEFAULT" : "NULL"));
    problem.is_warning = rules.is_guessed(Setting::kMissingColumns);
    if (problem.is_warning) problem.advice = Advice{"missing_columns=fill", "confirms this"};
    problem.on_warning = rules.on_warning();
  }
  return if_missing.emplace(std::move(problem));
}

void ColumnBinder::require_columns(const std::vector<bool>& is_missing, const SheetTable& table) {
  std::vector<std::string> wanted;
  for (std::size_t i = 0; i < is_missing.size(); ++i) {
    if (is_missing[i] && missing_problem(i).action == Action::kFailed)
      wanted.push_back("no " + describe_wanted(definition_.columns[i]));
  }
  if (!wanted.empty()) fail("{}: the sheet has {}", table.place().to_text(), join(wanted, ", "));
}

void ColumnBinder::report_lacking(const std::vector<bool>& is_missing, const SheetTable& table,
                                  Reporter& reporter) {
  const Place place = table.place();
  const bool is_only_counted = reporter.is_only_counting(place);
  std::uint64_t unlisted = 0;
  std::vector<Problem> failures;
  std::vector<const Column*> failed_columns;
  for (std::size_t i = 0; i < is_missing.size(); ++i) {
    if (!is_missing[i]) continue;
    if (is_only_counted && !reporter.would_fail(missing_problem(i))) {
      ++unlisted;
      continue;
    }
    const Column& column = definition_.columns[i];
    Problem problem = missing_problem(i);
    problem.place = place;
    problem.place.column_name = column.name;
    if (problem.action == Action::kFailed && !lookups_[i].has_headers) {
      problem.message.advise(kFillAdvice);
    } else if (problem.action == Action::kFailed) {
      problem.message.advise(header_advice(table, column.headers()[0], "it"));
    }
    if (!reporter.would_fail(problem)) {
      reporter.report(std::move(problem));
      continue;
    }
    failures.push_back(std::move(problem));
    failed_columns.push_back(&column);
  }
  if (unlisted > 0) reporter.count_unlisted(place, unlisted);
  if (failures.empty()) return;
  if (failures.size() == 1) return reporter.report(std::move(failures[0]));
  const bool are_warnings = std::ranges::all_of(failures, &Problem::is_warning);
  for (Problem& failure : failures) {
    reporter.apply_on_warning(failure);
    reporter.record(std::move(failure));
  }
  throw ReportedError(describe_lacking(failed_columns, table, are_warnings));
}

LongRecords::LongRecords(const Definition& definition, const BoundSheet& bound, const SheetTable& table,
                         Reporter& reporter)
    : table_(table), reporter_(reporter) {
  if (table.workbook().delimiter() == nullptr || table.header().names.empty()) return;
  last_column_ = table.header().names.back().column;
  // Whoever declares a column there expects its values.
  for (std::size_t i = 0; i < bound.columns.size(); ++i) {
    if (!definition.columns[i].is_added()) last_column_ = std::max(last_column_, bound.columns[i]);
  }
}

void LongRecords::warn(const Row& row) {
  const Cell* cell = first_filled(row.clipped(last_column_ + 1, kLastColumn));
  if (cell == nullptr) return;
  Place place = table_.place();
  place.row = row.number;
  place.column = cell->column;
  reporter_.warn(Code::kExtraColumn, Action::kKept, std::move(place),
                 advised("the record has values beyond the header, so its fields may have shifted",
                         "; put a field that holds the delimiter in quotes, or give the column a header"),
                 cell->value);
}

ExtraColumns::ExtraColumns(const Definition& definition, const BoundSheet& bound, SheetTable& table,
                           Reporter& reporter)
    : policy_(definition.other_columns()), table_(table), reporter_(reporter) {
  warn_of_displaced_values(definition, bound, table, reporter);
  if (!is_watching()) return;
  is_settled_.resize(kLastColumn + 1);
  for (std::uint32_t column = 1; bound.unpivot && column <= kLastColumn; ++column)
    is_settled_[column] = bound.unpivot->accounts_for(column);
  for (std::size_t i = 0; i < bound.columns.size(); ++i) {
    if (definition.columns[i].reads_value()) is_settled_[bound.columns[i]] = true;
  }
  for (const HeaderName& name : table.header().names) {
    report(table.header().last_row, name.column, "the sheet's column " + quote_text(shorten(name.name, 80)),
           Value::of_text(name.name));
  }
}

void ExtraColumns::check(const Row& row) {
  for (const Cell& cell : row.cells) {
    if (!is_settled_[cell.column] && is_filled(cell)) {
      report(row.number, cell.column,
             fmt::format("the sheet's column {}, which has no header", column_letters(cell.column)),
             cell.value);
    }
  }
}

void ExtraColumns::report(std::uint32_t row, std::uint32_t column, const std::string& what,
                          const Value& value) {
  if (is_settled_[column]) return;
  is_settled_[column] = true;
  if (table_.skips_column(column)) return;
  Place place = table_.place();
  place.row = row;
  place.column = column;
  Message message = advised("the table does not read " + what, "; declare it, or set `other_columns=ignore`");
  if (policy_ == OtherColumns::kInfer)
    return reporter_.warn(Code::kExtraColumn, Action::kSkipped, place, message, value);
  reporter_.report({Code::kExtraColumn, policy_ == OtherColumns::kFail ? Action::kFailed : Action::kSkipped,
                    std::move(message), place, value});
}

}  // namespace xlsx
