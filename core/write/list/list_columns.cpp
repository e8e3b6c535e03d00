#include "core/write/list/list_columns.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/base/suggestion.h"

namespace xlsx {

HeaderMatcher matcher_of(const std::vector<ExportRequest::Column>& columns) {
  HeaderMatcher matcher;
  for (const ExportRequest::Column& column : columns) matcher.add(Column{.name = column.name}, true);
  return matcher;
}

std::vector<std::uint32_t> columns_by_name(const FillSite& site, const Header& header,
                                           std::string_view owner) {
  const std::vector<ExportRequest::Column>& wanted = site.request.columns;
  std::vector<std::uint32_t> columns(wanted.size());
  std::map<std::uint32_t, std::size_t> takers;
  for (const HeaderMatcher::Match& match : matcher_of(wanted).match(header)) {
    const std::string name = quote_name(wanted[match.index].name);
    if (match.rival != nullptr) {
      site.refuse(fmt::format("the headers {} and {} match the column {} equally well; rename it with `AS`",
                              quote_text(match.name->name), quote_text(match.rival->name), name));
    }
    if (const auto [taker, is_first] = takers.emplace(match.name->column, match.index); !is_first) {
      site.refuse(fmt::format("the columns {} and {} both match the header {}",
                              quote_name(wanted[taker->second].name), name, quote_text(match.name->name)));
    }
    columns[match.index] = match.name->column;
  }
  const auto lacking = std::ranges::find(columns, 0U);
  if (lacking == columns.end()) return columns;
  const std::string& name = wanted[static_cast<std::size_t>(lacking - columns.begin())].name;
  if (header.names.empty()) {
    site.refuse(
        fmt::format("{} has no header to find the column {} in; with header off, columns go by position",
                    owner, quote_name(name)));
  }
  std::vector<std::string_view> names;
  names.reserve(header.names.size());
  for (const HeaderName& known : header.names) names.emplace_back(known.name);
  const auto meant = near_spelling(name, names);
  site.refuse(
      fmt::format("{} has no column {}; {}", owner, quote_name(name),
                  meant ? "its nearest header is " + quote_text(shorten(*meant, 60))
                        : "its headers are " + shorten(fmt::format("{}", fmt::join(names, ", ")), 200)));
}

std::vector<std::uint32_t> columns_by_position(const FillSite& site, Address corner) {
  std::vector<std::uint32_t> columns(site.request.columns.size());
  if (corner.column + columns.size() - 1 > kLastColumn) {
    site.refuse(
        fmt::format(
            "{} columns do not fit between here and XFD, where a sheet ends; split_by divides only rows",
            columns.size()),
        corner);
  }
  std::iota(columns.begin(), columns.end(), corner.column);
  return columns;
}

void refuse_calculated_columns(const FillSite& site, List& list) {
  std::map<std::uint32_t, ColumnFormula>& formulas = list.survey.body.formulas;
  for (std::size_t i = 0; i < list.columns.size(); ++i) {
    const auto found = formulas.find(list.columns[i]);
    if (found == formulas.end()) continue;
    if (!found->second.is_overtyped) {
      site.refuse(fmt::format("{} calculates its column {}; leave that out of the source", list.title,
                              quote_name(site.request.columns[i].name)),
                  {found->second.row, found->first});
    }
    formulas.erase(found);
  }
}

}  // namespace xlsx
