#include "core/write/list/fill_plan.h"

#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/base/suggestion.h"
#include "core/base/text.h"
#include "core/layout/rows/notes.h"

namespace xlsx {

void FillSite::refuse(const std::string& message, Address cell) const {
  Place place = place_of(*book.original(), original());
  place.row = cell.row;
  place.column = cell.column;
  fail("{}: {}", place.to_text(), message);
}

FillPlan plan_block(const FillSite& site, Address corner) {
  const std::size_t count = site.request.columns.size();
  if (corner.column + count - 1 > kLastColumn) {
    site.refuse(
        fmt::format(
            "{} columns do not fit between here and XFD, where a sheet ends; split_by divides only rows",
            count),
        corner);
  }
  FillPlan plan{.top = corner.row,
                .left = corner.column,
                .right = corner.column + static_cast<std::uint32_t>(count) - 1,
                .columns = std::vector<std::uint32_t>(count),
                .writes_header = site.request.has_header};
  std::iota(plan.columns.begin(), plan.columns.end(), corner.column);
  return plan;
}

FillPlan::Model model_of_row(const FillSite& site, const FillPlan& plan, Node* row) {
  FillPlan::Model model;
  for (std::uint32_t column = plan.left; column <= plan.right; ++column)
    model.styles.push_back(site.background.style_at(row, nullptr, column));
  if (row == nullptr) return model;
  for (const Node* cell : row->children("c")) {
    const std::uint32_t column = stored_column(*cell);
    if (column >= plan.left && column <= plan.right)
      model.styles[column - plan.left] = site.background.style_at(row, cell, column);
  }
  // A height that was not set by hand was fitted to that row's own text.
  if (const std::string is_set = row->get("customHeight");
      (is_set == "1" || is_set == "true") && row->find("ht"))
    model.row_attributes = fmt::format(R"( ht="{}" customHeight="1")", escape_xml(row->get("ht")));
  return model;
}

HeaderMatcher matcher_of(const ExportRequest& request) {
  HeaderMatcher matcher;
  for (const ExportRequest::Column& column : request.columns) matcher.add(Column{.name = column.name}, true);
  return matcher;
}

std::vector<std::uint32_t> match_columns(const FillSite& site, const Header& header, std::string_view owner) {
  const std::vector<ExportRequest::Column>& wanted = site.request.columns;
  std::vector<std::uint32_t> columns(wanted.size());
  std::map<std::uint32_t, std::size_t> takers;
  for (const HeaderMatcher::Match& match : matcher_of(site.request).match(header)) {
    const std::string name = quote_name(wanted[match.index].name);
    if (match.rival != nullptr) {
      site.refuse(fmt::format("the headers {} and {} match the column {} equally well; rename it with AS",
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
  site.refuse(fmt::format("{} has no column {}{}", owner, quote_name(name),
                          meant ? "; its nearest header is " + quote_text(shorten(*meant, 60)) : ""));
}

bool area_holds(const Area& outer, const Area& inner) {
  return outer.top <= inner.top && inner.bottom <= outer.bottom && outer.left <= inner.left &&
         inner.right <= outer.right;
}

}  // namespace xlsx
