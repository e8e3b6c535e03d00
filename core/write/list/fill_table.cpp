#include "core/write/list/fill_table.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/opc/escapes.h"

namespace xlsx {

namespace {

Node& root_of_table(const FillSite& site, const ExcelTable& table) {
  PackageEdit& package = site.book.package();
  for (const Relationship& link : package.links(site.sheet.part, "table")) {
    if (!package.has(link.part)) continue;
    Node& root = package.root(link.part);
    if (unescaped(root.find("displayName").value_or(root.get("name"))) == table.name) return root;
  }
  site.refuse(fmt::format("the Excel table {} is not in this sheet", table.name));
}

void end_reference_at(Node& element, std::uint32_t bottom) {
  if (std::optional<Area> area = parse_area(element.get("ref"))) {
    area->bottom = std::max(bottom, area->top);
    element.set("ref", to_text(*area));
  }
}

}  // namespace

TableFill::TableFill(const FillSite& site, ExcelTable table)
    : site_(site), table_(std::move(table)), root_(root_of_table(site, table_)), body_(table_.area) {
  if (table_.has_header) ++body_.top;
  if (table_.has_totals) --body_.bottom;
}

void TableFill::take_columns(FillPlan& plan) {
  Header header;
  std::uint32_t column = body_.left;
  for (Node* entry : root_.descendants("tableColumn")) {
    if (column > body_.right) break;
    header.names.push_back({column, collapse_spaces(unescaped(entry->get("name")))});
    if (const Node* formula = entry->child("calculatedColumnFormula");
        formula != nullptr && !formula->text().empty())
      plan.calculated[column] = {formula->text(),
                                 formula->get("array") == "1" || formula->get("array") == "true"};
    ++column;
  }
  plan.columns = match_columns(site_, header, "the Excel table " + table_.name);
  for (std::size_t i = 0; i < plan.columns.size(); ++i) {
    if (!plan.calculated.contains(plan.columns[i])) continue;
    site_.refuse(fmt::format("the Excel table {} calculates its column {}; leave that out of the source",
                             table_.name, quote_name(site_.request.columns[i].name)));
  }
}

Address TableFill::survey(FillPlan& plan) const {
  plan.model = model_of_row(site_, plan, nullptr);
  if (table_.has_totals) plan.totals.emplace();
  Address last_entry;
  SharedFormulas shared(site_.book.package().resources());
  StoredRows rows(site_.book.package(), site_.sheet.part);
  for (Node* row = rows.next(); row != nullptr && rows.number() <= table_.area.bottom; row = rows.next()) {
    const bool is_in_body = body_.has_row(rows.number());
    if (is_in_body && rows.number() == body_.top) plan.model = model_of_row(site_, plan, row);
    for (Node* cell : row->children("c")) {
      if (plan.totals) shared.remember(*cell);
      const std::uint32_t column = stored_column(*cell);
      if (!body_.has_column(column)) continue;
      if (plan.totals && rows.number() == table_.area.bottom) {
        shared.spell_out(*cell);
        plan.totals->emplace(column, *cell);
      } else if (is_in_body && is_filled_cell(*cell) &&
                 !(plan.calculated.contains(column) && cell->child("f") != nullptr)) {
        last_entry = {rows.number(), column};
      }
    }
  }
  return last_entry;
}

FillPlan TableFill::plan() {
  using IfExists = ExportRequest::IfExists;
  FillPlan plan{.top = body_.top,
                .left = body_.left,
                .right = body_.right,
                .least_rows = 1,
                .table = table_.area,
                .calculated_row = body_.top};
  take_columns(plan);
  const Address last_entry = survey(plan);
  if (last_entry.row != 0 && site_.request.if_exists == IfExists::kFail) {
    site_.refuse(
        fmt::format("the Excel table {} has values; set if_exists to replace or append", table_.name),
        last_entry);
  }
  if (site_.request.if_exists == IfExists::kAppend) {
    plan.top = std::max(body_.top, last_entry.row + 1);
    plan.least_rows = std::max(body_.bottom, body_.top) + 1 - plan.top;
  }
  if (plan.top <= table_.area.bottom)
    plan.cleared = Area{plan.top, body_.left, table_.area.bottom, body_.right};
  plan.if_filled =
      fmt::format("the Excel table {} would grow over this cell, which is not empty", table_.name);
  plan.shows_hidden_rows = std::ranges::any_of(root_.descendants("filterColumn"),
                                               [](Node* filter) { return filter->child() != nullptr; });
  return plan;
}

SheetChange::Resize TableFill::resize(std::uint32_t bottom) {
  end_reference_at(root_, table_.has_totals ? bottom + 1 : bottom);
  for (const char* name : {"autoFilter", "sortState", "sortCondition"}) {
    for (Node* element : root_.descendants(name)) end_reference_at(*element, bottom);
  }
  // This marks a table whose one row is only a place to type in.
  root_.unset("insertRow");
  return {{body_.top, body_.left, std::max(body_.top, body_.bottom), body_.right},
          {body_.top, body_.left, bottom, body_.right},
          false,
          table_.has_totals};
}

}  // namespace xlsx
