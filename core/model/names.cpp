#include "core/model/names.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/suggestion.h"
#include "core/base/text.h"
#include "core/formula/sheets.h"
#include "core/intl/unicode.h"

namespace xlsx {
namespace {

/// The area of a defined name, unless it is a formula, several areas, or in another workbook.
std::optional<Target> target_of(const Workbook& workbook, const DefinedName& name) {
  const auto reference = parse_reference(name.formula);
  const Sheet* sheet = reference && reference->sheet ? workbook.find_sheet(*reference->sheet) : nullptr;
  if (sheet == nullptr) return std::nullopt;
  return Target{sheet, reference->area, std::nullopt};
}

/// The defined names of one spelling, by their scope. Null if there is none.
const std::map<std::uint32_t, const DefinedName*>* names_spelled(Workbook& workbook,
                                                                 const std::string& folded) {
  auto& names = workbook.memo().names;
  if (!names) {
    std::remove_reference_t<decltype(*names)> index;
    for (const DefinedName& name : workbook.defined_names())
      index[fold_case(name.name)].emplace(name.scope, &name);
    names = std::move(index);
  }
  const auto found = names->find(folded);
  return found == names->end() ? nullptr : &found->second;
}

/// The areas that a sheet's own built-in name lists, as in `Jan!$A:$B,Jan!$1:$2`.
std::vector<Area> builtin_areas(Workbook& workbook, const Sheet& sheet, const std::string& folded) {
  const auto* by_scope = names_spelled(workbook, folded);
  if (by_scope == nullptr || !by_scope->contains(sheet.position)) return {};
  std::string_view rest = by_scope->at(sheet.position)->formula;
  std::vector<Area> areas;
  for (std::size_t mark = 0; (mark = rest.find('!')) != std::string_view::npos;) {
    rest.remove_prefix(mark + 1);
    if (const auto area = parse_area(rest.substr(0, rest.find_first_of(",!)")))) areas.push_back(*area);
  }
  return areas;
}

[[noreturn]] void fail_no_name(Workbook& workbook, std::string_view reference) {
  const std::vector<NamedThing> things = list_names(workbook);
  std::vector<std::string_view> names;
  names.reserve(things.size());
  for (const NamedThing& thing : things) names.emplace_back(thing.name);
  fail("{}: {} is not a range such as B3:F90, nor an Excel table or a defined name{}", workbook.label(),
       quote_text(reference), suggest_spelling(reference, names));
}

}  // namespace

const DefinedName* find_defined_name(Workbook& workbook, const std::string& folded, const Sheet* context,
                                     bool is_qualified) {
  const auto* found = names_spelled(workbook, folded);
  if (found == nullptr) return nullptr;
  const auto& by_scope = *found;
  if (context != nullptr && by_scope.contains(context->position)) return by_scope.at(context->position);
  const DefinedName* first = by_scope.begin()->second;
  if (first->scope == 0) return first;
  if (is_qualified && context != nullptr) {
    fail("{}: the name {} is local to another sheet, not to {}; xlsx_names lists the names", workbook.label(),
         first->name, quote_text(context->name));
  }
  if (by_scope.size() > 1)
    fail("{0}: several sheets define the name {1}; say which, as in 'Sheet!{1}'", workbook.label(),
         first->name);
  return first;
}

std::optional<Target> find_excel_table(Workbook& workbook, const std::string& folded) {
  auto& sheets = workbook.memo().table_sheets;
  for (std::size_t& searched = workbook.memo().sheets_searched_for_tables;
       !sheets.contains(folded) && searched < workbook.sheets().size(); ++searched) {
    const Sheet& sheet = workbook.sheets()[searched];
    for (const ExcelTable& table : workbook.excel_tables(sheet))
      sheets.emplace(fold_case(table.name), &sheet);
  }
  if (const auto found = sheets.find(folded); found != sheets.end()) {
    for (const ExcelTable& table : workbook.excel_tables(*found->second)) {
      if (fold_case(table.name) == folded) return Target{found->second, table.area, table};
    }
  }
  return std::nullopt;
}

std::vector<NamedThing> list_names(Workbook& workbook) {
  std::vector<NamedThing> things;
  for (const Sheet& sheet : workbook.sheets()) {
    for (const ExcelTable& table : workbook.excel_tables(sheet)) {
      things.push_back(
          {table.name, "table", sheet.name, quote_sheet(sheet.name) + '!' + to_text(table.area)});
    }
  }
  for (const DefinedName& name : workbook.defined_names()) {
    NamedThing thing{name.name, "formula", std::nullopt, name.formula};
    if (name.is_undecodable) thing.reference.reset();
    if (const auto target = target_of(workbook, name)) {
      thing.kind = "range";
      thing.sheet = target->sheet->name;
    } else if (name.scope >= 1 && name.scope <= workbook.sheets().size()) {
      thing.sheet = workbook.sheets()[name.scope - 1].name;
    }
    things.push_back(std::move(thing));
  }
  return things;
}

Target resolve_reference(Workbook& workbook, std::string_view reference, const Sheet* context) {
  if (const auto cells = parse_reference(reference)) {
    return {cells->sheet ? &workbook.sheet_named(*cells->sheet) : nullptr, cells->area, std::nullopt};
  }
  const std::size_t after_sheet = reference.rfind('!') + 1;
  if (after_sheet > 0) {
    const auto first_cell = parse_reference(std::string(reference.substr(0, after_sheet)) + "A1");
    if (first_cell && first_cell->sheet) context = &workbook.sheet_named(*first_cell->sheet);
  }
  const std::string folded = fold_case(trim(reference.substr(after_sheet)));
  if (const DefinedName* name = find_defined_name(workbook, folded, context, after_sheet > 0)) {
    if (const auto target = target_of(workbook, *name)) return *target;
    fail("{}: the name {} stands for {}, which is not one range of cells", workbook.label(), name->name,
         name->is_undecodable ? "a formula that can't be decoded" : shorten(name->formula, 100));
  }
  if (const auto table = find_excel_table(workbook, folded)) return *table;
  fail_no_name(workbook, reference);
}

std::optional<Area> filter_area(Workbook& workbook, const Sheet& sheet) {
  const std::vector<Area> areas = builtin_areas(workbook, sheet, "_xlnm._filterdatabase");
  return areas.size() == 1 ? std::optional(areas[0]) : std::nullopt;
}

std::optional<Area> print_title_rows(Workbook& workbook, const Sheet& sheet) {
  // Title columns reach the last row, which in an xls file is this one.
  constexpr std::uint32_t kLastXlsRow = 65'536;
  for (const Area& area : builtin_areas(workbook, sheet, "_xlnm.print_titles")) {
    if (area.bottom < kLastXlsRow) return Area{area.top, 1, area.bottom, kLastColumn};
  }
  return std::nullopt;
}

}  // namespace xlsx
