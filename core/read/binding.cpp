#include "core/read/binding.h"

#include <algorithm>

#include "core/base/error.h"

namespace xlsx {
namespace {

/// A blank header is named by its column's letters.
std::uint32_t lettered_column(const std::vector<std::string>& headers, const SheetTable& table) {
  for (const std::string& header : headers) {
    const std::uint32_t column = parse_column(header).value_or(0);
    if (column >= table.area().left && column <= table.last_column() &&
        table.header().find(column) == nullptr)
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
  const std::string rest =
      names.size() > kMostListed
          ? fmt::format(" and more, of which {} is nearest", quote_text(shorten(nearest(wanted, names), 60)))
          : "";
  return fmt::format("row {} has {}{}", header.last_row, join(listed, ", "), rest);
}

}  // namespace

std::vector<std::uint32_t> bind_columns(const Definition& definition, const HeaderMatcher& matcher,
                                        const SheetTable& table) {
  std::vector<std::uint32_t> bound = definition.fixed_columns(table.area().left);
  const std::vector<HeaderMatcher::Match> matches = matcher.match(table.header());
  std::vector<bool> is_found_by_header(kLastColumn + 1);
  for (std::size_t i = 0; i < bound.size(); ++i) {
    const Column& column = definition.columns[i];
    const auto fail_here = [&](const std::string& message) {
      Place place = table.place();
      place.column_name = column.name;
      fail("{}: {}", place.to_text(), message);
    };
    if (matches[i].rival != nullptr) {
      fail_here(fmt::format("the headers {} and {} match equally well; choose one with FROM",
                            quote_text(matches[i].name->name), quote_text(matches[i].rival->name)));
    }
    if (matches[i].name != nullptr) {
      bound[i] = matches[i].name->column;
      is_found_by_header[bound[i]] = is_found_by_header[bound[i]] || column.reads_value();
    } else if (bound[i] == 0) {
      bound[i] = lettered_column(column.headers(), table);
    } else if (!table.area().has_column(bound[i]) && !column.is_inferred) {
      fail_here(fmt::format("column {} lies outside the range {}", column_letters(bound[i]),
                            to_text(table.area())));
    }
  }
  // Where one sheet had no header, another may have one that a column of its own reads.
  for (std::size_t i = 0; i < bound.size(); ++i) {
    const Column& column = definition.columns[i];
    if (column.is_inferred && column.reads_value() && column.source.column > 0 &&
        is_found_by_header[bound[i]])
      bound[i] = 0;
  }
  return bound;
}

void report_missing_columns(const Definition& definition, const std::vector<std::uint32_t>& bound,
                            const SheetTable& table, const Settings& lower, Reporter& reporter) {
  for (std::size_t i = 0; i < bound.size(); ++i) {
    const Column& column = definition.columns[i];
    const std::vector<std::string> headers = bound[i] == 0 ? column.headers() : std::vector<std::string>();
    if (headers.empty()) continue;
    const Rules rules = column.rules(lower);
    Problem problem{Code::kMissingColumn, column.default_literal ? Action::kDefaulted : Action::kNulled,
                    "the sheet has no header " + to_text(ColumnSource{Origin::kValue, headers}),
                    table.place()};
    problem.place.column_name = column.name;
    if (rules.text(Setting::kMissingColumns) == "fail") {
      problem.action = Action::kFailed;
      problem.message += fmt::format(" ({}); name it with FROM, or set header or missing_columns=fill",
                                     describe_header(table, headers[0]));
    } else {
      problem.message +=
          fmt::format(", so missing_columns=fill gives {}", column.default_literal ? "its DEFAULT" : "NULL");
      if (rules.is_guessed(Setting::kMissingColumns) && rules.fails_on_warning()) refuse_warning(problem);
    }
    reporter.report(std::move(problem));
  }
}

ExtraColumns::ExtraColumns(const Definition& definition, const std::vector<std::uint32_t>& bound,
                           const SheetTable& table, Reporter& reporter)
    : policy_(definition.other_columns()), table_(table), reporter_(reporter) {
  if (!is_watching()) return;
  is_settled_.resize(kLastColumn + 1);
  for (std::size_t i = 0; i < bound.size(); ++i) {
    if (definition.columns[i].reads_value()) is_settled_[bound[i]] = true;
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
  std::string message =
      fmt::format("the table does not read {}; declare it, or set other_columns=ignore", what);
  if (policy_ == OtherColumns::kInfer)
    return reporter_.warn(Code::kExtraColumn, Action::kSkipped, place, message, value);
  reporter_.report({Code::kExtraColumn, policy_ == OtherColumns::kFail ? Action::kFailed : Action::kSkipped,
                    std::move(message), place, value});
}

}  // namespace xlsx
