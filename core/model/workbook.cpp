#include "core/model/workbook.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/intl/unicode.h"

namespace xlsx {

Workbook::Workbook(WorkbookFile file, Resources& resources)
    : file_(std::move(file)),
      resources_(resources),
      listed_(*this),
      memory_(resources, "the names of the sheets and ranges") {}

Workbook::Workbook(const Workbook* wrapped)
    : file_(wrapped->file_),
      resources_(wrapped->resources_),
      listed_(wrapped->listed_),
      date_system_(wrapped->date_system_),
      asks_for_recalculation_(wrapped->asks_for_recalculation_),
      memory_(resources_, "") {}

void Workbook::add_sheet(std::string name, SheetKind kind, Visibility visibility) {
  memory_.add(4 * sizeof(Sheet) + 3 * name.size());
  by_name_.emplace(name, sheets_.size());
  sheets_.push_back({static_cast<std::uint32_t>(sheets_.size() + 1), std::move(name), kind, visibility});
}

void Workbook::add_defined_name(DefinedName name) {
  memory_.add(2 * sizeof name + name.name.size() + name.formula.size());
  defined_names_.push_back(std::move(name));
}

std::shared_ptr<const SheetOutline> Workbook::read_outline(const Sheet& sheet, SheetOutline::Wanted wanted) {
  const std::unique_ptr<RowSource> rows = open_rows(sheet, wanted);
  rows->skip_rest();
  return rows->outline();
}

const Sheet* Workbook::find_sheet(std::string_view name) const {
  if (const auto exact = listed_.by_name_.find(std::string(name)); exact != listed_.by_name_.end())
    return &sheets()[exact->second];
  if (by_folded_name_.empty()) {
    std::unordered_map<std::string, std::size_t> places;
    for (const Sheet& sheet : sheets()) places.emplace(fold_case(trim(sheet.name)), sheet.position - 1);
    by_folded_name_ = std::move(places);
  }
  const auto folded = by_folded_name_.find(fold_case(trim(name)));
  return folded == by_folded_name_.end() ? nullptr : &sheets()[folded->second];
}

const Sheet& Workbook::sheet_named(std::string_view name) const {
  const Sheet* sheet = find_sheet(name);
  if (sheet == nullptr) fail_no_sheet("no sheet is named " + quote_text(name));
  return with_cells(*sheet);
}

const Sheet& Workbook::sheet_at(std::int64_t position) const {
  if (position < 1 || position > std::ssize(sheets()))
    fail_no_sheet(fmt::format("there is no sheet {}", position));
  return with_cells(sheets()[static_cast<std::size_t>(position - 1)]);
}

const Sheet& Workbook::with_cells(const Sheet& sheet) const {
  if (sheet.kind == SheetKind::kChart)
    fail_no_sheet(quote_text(sheet.name) + " is a chart sheet, which has no cells");
  return sheet;
}

void Workbook::fail_no_sheet(std::string_view wanted) const {
  constexpr std::size_t kMostListed = 60;
  std::vector<std::string> names;
  for (const Sheet& sheet : sheets()) {
    if (names.size() < kMostListed) names.push_back(quote_text(shorten(sheet.name, 100)));
  }
  if (sheets().size() > kMostListed) names.emplace_back("and more (see xlsx_sheets)");
  fail("{}: {}; {}{}", label(), wanted, names.empty() ? "the workbook has no sheets" : "the sheets are ",
       join(names, ", "));
}

}  // namespace xlsx
