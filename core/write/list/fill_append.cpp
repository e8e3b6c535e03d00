#include "core/write/list/fill_append.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/formula/idioms.h"
#include "core/layout/sheet_table.h"

namespace xlsx {

namespace {

/// Formulas that stand ready beside the columns of the source do not make a row one of data.
const Cell* first_entry(const Row& row, const FillPlan& plan, std::uint32_t left) {
  for (const Cell& cell : row.clipped(left, plan.right).cells) {
    const Formula* formula = row.formula_of(cell);
    if (formula == nullptr ? cell.value.kind != Kind::kText || !trim(cell.value.text()).empty()
                           : std::ranges::find(plan.columns, cell.column) != plan.columns.end() ||
                                 summed_area_above(formula->text, {row.number, cell.column}))
      return &cell;
  }
  return nullptr;
}

void refuse_entries_below(const FillSite& site, const Area& area, const FillPlan& plan) {
  Grid grid(*site.book.original(), site.original(), area, false, true);
  while (const Row* row = grid.next()) {
    if (const Cell* cell = row->number >= plan.top ? first_entry(*row, plan, area.left) : nullptr) {
      site.refuse(
          fmt::format("a totals row or a note stands below the data, which ends in row {}, so nothing can "
                      "be appended; remove it, or make the data an Excel table with a totals row",
                      plan.top - 1),
          {row->number, cell->column});
    }
  }
}

FillPlan::Model model_of_last_row(const FillSite& site, const FillPlan& plan) {
  StoredRows rows(site.book.package(), site.sheet.part);
  Node* row = rows.next();
  while (row != nullptr && rows.number() + 1 < plan.top) row = rows.next();
  return model_of_row(site, plan, row);
}

/// The Excel table that has this header, or the part of it that the source asks for.
std::optional<ExcelTable> table_under(const FillSite& site, const SheetTable& data,
                                      const HeaderMatcher& matcher) {
  const std::vector<HeaderMatcher::Match> matches = matcher.match(data.header());
  for (const ExcelTable& table : site.book.original()->excel_tables(site.original())) {
    const auto is_inside = [&](const HeaderMatcher::Match& match) {
      return table.area.has_column(match.name->column);
    };
    const bool is_its_header =
        table.area.top >= data.header().first_row && table.area.top <= data.header().last_row;
    if (table.has_header && is_its_header && std::ranges::any_of(matches, is_inside)) return table;
  }
  return std::nullopt;
}

}  // namespace

AppendPlace find_append_place(const FillSite& site, const Area& area) {
  Workbook& workbook = *site.book.original();
  const Target target{&site.original(), area, std::nullopt};
  const HeaderMatcher matcher = matcher_of(site.request);
  Options options;
  if (site.request.range) options.range = to_text(area);
  const LayoutRequest layout{options, matcher};
  std::optional<SheetTable> data(std::in_place, workbook, site.original(), target, layout);
  if (data->is_empty()) return {};
  if (auto table = table_under(site, *data, matcher)) return {.table = std::move(table)};

  FillPlan plan;
  std::uint32_t indent = 0;
  if (!site.request.has_header && matcher.count_found(data->header()) == 0) {
    data.reset();
    Grid grid(workbook, site.original(), area, false, true);
    std::uint32_t left = site.request.range ? area.left : kLastColumn;
    while (const Row* row = grid.next()) left = std::min<std::uint32_t>(left, row->cells.front().column);
    indent = left - area.left;
    plan = plan_block(site, {area.top, area.left});
    options.header.is = HeaderChoice::Is::kNone;
    data.emplace(workbook, site.original(), target, layout);
  } else {
    plan.columns = match_columns(site, data->header(), site.request.range ? "the range" : "the sheet");
    plan.left = data->header().names.front().column;
    plan.right = data->header().names.back().column;
  }
  // Rows that start further right are still rows to go below.
  FillPlan searched = plan;
  searched.right = std::min(plan.right + indent, kLastColumn);
  Reporter silent;
  data->begin(silent);
  std::uint32_t first_row = data->header().first_row;
  const bool has_header = first_row != 0;
  std::uint32_t last_record = 0;
  while (const Row* row = data->next()) {
    if (first_row == 0) first_row = row->number;
    if (first_entry(*row, searched, plan.left) != nullptr) last_record = row->number;
  }
  plan.top = std::max({last_record + 1, data->header().last_row + 1, area.top});
  data.reset();
  searched.top = plan.top;
  refuse_entries_below(site, area, searched);
  plan.last_blank_row = area.bottom;
  if (last_record != 0) plan.model = model_of_last_row(site, plan);
  plan.if_filled = "the appended rows would cover this cell, which is not empty";
  return {.plan = std::move(plan), .first_row = first_row, .has_header = has_header};
}

Area area_below(const FillSite& site, Address corner) {
  Area area{corner.row, corner.column, kLastRow, kLastColumn};
  Grid grid(*site.book.original(), site.original(), area, false, true);
  area.right = plan_block(site, corner).right;
  if (const Row* first = grid.next()) {
    while (first->find(area.right) != nullptr && first->find(area.right + 1) != nullptr) ++area.right;
  }
  return area;
}

void extend_sheet_filter(const FillSite& site, const AppendPlace& place, std::uint32_t bottom) {
  Node* filter = site.edit.root().child("autoFilter");
  std::optional<Area> area = filter != nullptr ? parse_area(filter->get("ref")) : std::nullopt;
  if (!area || !place.plan || area->bottom >= bottom || area->top >= place.plan->top ||
      !overlap_of(*area, {place.first_row, place.plan->left, kLastRow, place.plan->right}))
    return;
  area->bottom = bottom;
  filter->set("ref", to_text(*area));
  site.book.set_local_name(site.sheet, "_xlnm._FilterDatabase", absolute_reference(site.sheet.name, *area));
}

}  // namespace xlsx
