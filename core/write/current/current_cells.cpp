#include "core/write/current/current_cells.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/text.h"
#include "core/calc/cell_scalars.h"
#include "core/formula/lexer.h"
#include "core/formula/sheets.h"
#include "core/intl/unicode.h"
#include "core/model/area_finder.h"
#include "core/model/names.h"

namespace xlsx {
namespace {

std::vector<calc::Range> to_ranges(const Edits::Areas& areas) {
  std::vector<calc::Range> ranges;
  for (const auto& [sheet, in_sheet] : areas) {
    for (const Area& area : in_sheet) ranges.push_back({sheet, area});
  }
  return ranges;
}

class SourceResolver {
 public:
  explicit SourceResolver(Workbook& workbook) : workbook_(workbook) {}

  void add(std::string_view formula, const Sheet* home, int depth = 0) {
    for (const syntax::Token& token : syntax::tokens_of(formula)) {
      const syntax::Sheets sheets = syntax::sheets_of(token.qualifier);
      // `[0]` is this workbook.
      if (sheets.is_deleted || (sheets.is_in_other_workbook && !token.qualifier.starts_with("[0]"))) continue;
      const Sheet* named = sheets.first.empty() ? nullptr : workbook_.find_sheet(sheets.first);
      const Sheet* sheet =
          named != nullptr || (token.kind == syntax::TokenKind::kCells && !sheets.first.empty()) ? named
                                                                                                 : home;
      if (token.kind == syntax::TokenKind::kCells) {
        if (sheet != nullptr) found.ranges.push_back({sheet->position - 1, token.cells.area()});
      } else if (token.kind == syntax::TokenKind::kName || token.kind == syntax::TokenKind::kBrackets) {
        add_name(token, sheet, depth);
      } else if (!token.is(",") && !token.is("(") && !token.is(")")) {
        found.is_exact = false;
        if (token.kind == syntax::TokenKind::kFunction && equals_ignoring_case(token.text, "INDIRECT"))
          add_all_sheets();
      }
    }
  }

  SourceCells found;

 private:
  void add_all_sheets() {
    for (const Sheet& sheet : workbook_.sheets()) found.ranges.push_back({sheet.position - 1, {}});
  }

  void add_name(const syntax::Token& token, const Sheet* home, int depth) {
    constexpr int kDeepest = 64;
    const std::string name = fold_case(token.text.substr(0, token.text.find('[')));
    if (depth == kDeepest || !seen_.insert(name).second) return;
    found.is_exact = found.is_exact && token.kind == syntax::TokenKind::kName;
    if (const DefinedName* defined = find_defined_name(workbook_, name, home, false)) {
      add(defined->formula, home, depth + 1);
    } else if (const auto table = find_excel_table(workbook_, name)) {
      found.ranges.push_back({table->sheet->position - 1, table->area});
    }
  }

  Workbook& workbook_;
  std::set<std::string> seen_;
};

}  // namespace

CurrentCells::CurrentCells(Workbook& workbook, const Edits& edits, Edits::Areas emptied,
                           const Surroundings& surroundings)
    : workbook_(workbook),
      edits_(edits),
      emptied_(std::move(emptied)),
      calculator_(workbook, {surroundings}),
      memory_(workbook.resources(), "the results of formulas") {
  if (!edits.has_any_formulas()) return;
  for (std::uint32_t sheet = 0; sheet < workbook.sheets().size(); ++sheet) {
    if (!edits.has_formulas(sheet)) calculator_.note_lacks_formulas(sheet);
  }
  calculator_.note_edited(to_ranges(edits.changed()));
  calculator_.note_unknown(to_ranges(emptied_),
                           "belongs to a pivot table that is empty until the workbook is opened");
}

const std::vector<CurrentCells::Difference>& CurrentCells::differences(std::uint32_t sheet) {
  const auto [entry, is_new] = differences_.try_emplace(sheet);
  std::vector<Difference>& found = entry->second;
  if (!is_new || !edits_.has_formulas(sheet)) return found;
  calculator_.for_each_difference(sheet, [&](Address cell, const calc::Outcome& outcome) {
    if (any_overlaps(emptied_, sheet, Area::of_cell(cell))) return;
    memory_.add(sizeof(Difference) + outcome.declined.size());
    found.push_back({cell, outcome});
  });
  std::ranges::sort(found, {}, &Difference::cell);
  return found;
}

bool CurrentCells::has_difference(const calc::Range& cells, bool needs_cause) {
  if (any_overlaps(edits_.changed(), cells.sheet, cells.area) ||
      any_overlaps(emptied_, cells.sheet, cells.area))
    return true;
  const std::vector<Difference>& all = differences(cells.sheet);
  for (auto next = std::ranges::lower_bound(all, cells.corner(), {}, &Difference::cell);
       next != all.end() && next->cell.row <= cells.area.bottom; ++next) {
    if (cells.area.has_column(next->cell.column) && (next->outcome.is_affected || !needs_cause)) return true;
  }
  return false;
}

bool CurrentCells::was_changed(const calc::Range& cells) { return has_difference(cells, true); }

bool CurrentCells::differs(const calc::Range& cells) { return has_difference(cells, false); }

void CurrentCells::for_each_cell(std::uint32_t sheet, const std::vector<Area>& areas, const Visit& visit) {
  if (!workbook_.sheets()[sheet].is_worksheet()) return;
  const std::vector<Difference>& results = differences(sheet);
  auto result = results.begin();
  AreaFinder finder(areas);
  const auto offer = [&](Address cell, const calc::Scalar& value, std::uint32_t style) {
    finder.move_to(cell.row);
    if (!value.is_blank() && finder.find(cell.column) != nullptr &&
        !any_overlaps(emptied_, sheet, Area::of_cell(cell)))
      visit(cell, value, style);
  };
  const auto rows = workbook_.open_stored_rows(workbook_.sheets()[sheet], {.serials = true});
  while (const Row* row = rows->next()) {
    for (const Cell& cell : row->cells) {
      const Address address{row->number, cell.column};
      for (; result != results.end() && result->cell < address; ++result)
        offer(result->cell, result->outcome.value, 0);
      const bool is_new = result != results.end() && result->cell == address;
      offer(address,
            is_new ? result++->outcome.value
                   : calc::to_scalar(cell.value, workbook_.date_system()).value_or(calc::Scalar()),
            cell.style);
    }
  }
  for (; result != results.end(); ++result) offer(result->cell, result->outcome.value, 0);
}

SourceCells cells_of_source(Workbook& workbook, std::string_view formula, const Sheet* home) {
  SourceResolver resolver(workbook);
  resolver.add(formula, home);
  SourceCells& cells = resolver.found;
  for (calc::Range& range : cells.ranges) {
    if (!cells.is_exact) range.area = {};
  }
  return std::move(cells);
}

}  // namespace xlsx
