#include "core/write/list/list.h"

#include <algorithm>

#include "core/formula/sheets.h"
#include "core/intl/unicode.h"
#include "core/layout/sheet_table.h"
#include "core/model/names.h"
#include "core/opc/escapes.h"
#include "core/write/edit/elements.h"
#include "core/write/list/list_columns.h"
#include "core/write/sheet/sheet_objects.h"

namespace xlsx {
namespace {

/// What a read with no option finds.
struct ReadTable {
  Header header;
  /// Of its rows; 0 if it has none.
  std::uint32_t first_row = 0;
  std::uint32_t last_row = 0;
  /// Its filled columns.
  std::uint32_t left = kLastColumn;
  std::uint32_t right = 1;
};

std::optional<ReadTable> read_table(Workbook& workbook, const Sheet& sheet, const Area& area,
                                    const Options& options, const HeaderMatcher& matcher) {
  const LayoutRequest layout{options, matcher};
  SheetTable table(workbook, sheet, {&sheet, area, std::nullopt}, layout);
  if (table.is_empty()) return std::nullopt;
  Reporter silent;
  table.begin(silent);
  ReadTable found{table.header()};
  while (const Row* row = table.next()) {
    if (found.first_row == 0) found.first_row = row->number;
    found.last_row = row->number;
    if (row->cells.empty()) continue;
    found.left = std::min<std::uint32_t>(found.left, row->cells.front().column);
    found.right = std::max<std::uint32_t>(found.right, row->cells.back().column);
  }
  if (!found.header.names.empty()) {
    found.left = found.header.names.front().column;
    found.right = found.header.names.back().column;
  }
  found.left = std::min(found.left, found.right);
  return found;
}

class ListFinder {
 public:
  explicit ListFinder(const FillSite& site)
      : site_(site),
        request_(site.request),
        matcher_(matcher_of(site.request.columns)),
        tables_(site.workbook().excel_tables(site.original())),
        merges_(merges_of(site.edit)) {}

  Destination run() {
    if (!request_.range) return {site_.appends() ? list_as_read({}) : list_of_table(tables_.at(0))};
    const Target target = resolve_reference(site_.workbook(), *request_.range, &site_.original());
    const Area& area = target.area;
    if (target.table) return {list_of_table(*target.table)};
    Node* name = parse_reference(*request_.range) ? nullptr : name_element(area);
    const bool is_field = std::ranges::find(merges_, area) != merges_.end();
    if (!is_field && !area.is_one_cell()) return {list_in_area(area, name)};
    if (request_.has_header) return {list_at_header(area.corner()), area.corner()};
    if (name != nullptr && !is_field && request_.columns.size() == 1 && !has_formula(area.corner()))
      return {list_in_area(area, name)};
    return {site_.appends() ? list_as_read(area_below(area.corner())) : std::nullopt, area.corner()};
  }

 private:
  [[nodiscard]] Node* name_element(const Area& area) const {
    const std::string_view range = *request_.range;
    const std::string folded = fold_case(trim(range.substr(range.rfind('!') + 1)));
    for (Node* element : site_.book.defined_names()) {
      if (fold_case(unescaped(element->get("name"))) != folded) continue;
      const std::optional<Reference> cells = parse_reference(unescaped(element->text()));
      if (cells && cells->area == area && site_.book.find_sheet(cells->sheet.value_or("")) == &site_.sheet)
        return element;
    }
    return nullptr;
  }

  [[nodiscard]] Grid grid_of(const Area& area) const {
    return {site_.workbook(), site_.original(), area, false, true};
  }

  [[nodiscard]] bool has_formula(Address cell) const {
    Grid grid = grid_of(Area::of_cell(cell));
    const Row* row = grid.next();
    return row != nullptr && row->cells[0].formula != 0;
  }

  [[nodiscard]] Area merge_at(Address cell) const {
    const auto found = std::ranges::find(merges_, cell, &Area::corner);
    return found != merges_.end() ? *found : Area::of_cell(cell);
  }

  /// The columns of the data whose top left cell is `corner`, from there down.
  [[nodiscard]] Area area_below(Address corner) const {
    Area area{corner.row, corner.column, kLastRow, kLastColumn};
    Grid grid = grid_of(area);
    area.right = columns_by_position(site_, corner).back();
    if (const Row* first = grid.next()) {
      while (first->find(area.right) != nullptr && first->find(area.right + 1) != nullptr) ++area.right;
    }
    return area;
  }

  /// The labels of some rows. Of those in one column, the lowest counts.
  [[nodiscard]] Labels labels_in(const Area& rows) const {
    Labels labels;
    Grid grid = grid_of(rows);
    while (const Row* row = grid.next()) {
      for (auto& [column, label] : labels_of(*row, LabelMarks::kDropped)) labels[column] = std::move(label);
    }
    return labels;
  }

  [[nodiscard]] std::uint32_t end_row_below(const Area& body) const {
    std::uint32_t end = kLastRow + 1;
    const auto note = [&](const Area& other) {
      if (other.top >= body.top && other.shares_column(body)) end = std::min(end, other.top);
    };
    for (const ExcelTable& table : tables_) note(table.area);
    for (const Obstacle& pivot : pivot_obstacles(site_.book, site_.sheet)) note(pivot.area);
    return end;
  }

  void survey(List& list, BodyBounds::End end) const {
    const std::uint32_t end_row = end_row_below(list.body);
    list.survey = survey_body(site_, {list.body, end, list.table && list.table->has_totals, end_row});
    if (const std::uint32_t top = list.survey.true_top; top != 0) {
      const std::uint32_t first_record = list.survey.first_record;
      if (site_.replaces() && first_record != 0 && first_record < top) {
        site_.warn(
            Action::kKept, {first_record, list.body.left},
            "this row stays, because the list's total does not cover it, so it is taken for no record");
      }
      list.body = {top, list.body.left, std::max(list.body.bottom, top - 1), list.body.right};
      list.survey = survey_body(site_, {list.body, end, false, end_row});
    }
    list.body.bottom = list.survey.body.bottom;
    // A blank row below the header is the one row that a body always has.
    const bool is_first_row_free = list.survey.first_row_below != list.body.top && end_row != list.body.top &&
                                   !(list.table && list.table->has_totals) && list.body.top <= kLastRow;
    if (list.body.bottom < list.body.top && is_first_row_free) list.body.bottom = list.body.top;
    if (request_.if_exists == ExportRequest::IfExists::kFail && list.survey.body.last_record() != 0) {
      site_.refuse(fmt::format("{} has values; set `if_exists` to replace or append", list.title),
                   list.survey.body.last_constant);
    }
  }

  List list_of_table(const ExcelTable& table) {
    List list(table.area, "the Excel table " + table.name);
    list.table = table;
    if (table.has_header) list.header.first_row = list.header.last_row = list.body.top++;
    if (table.has_totals) --list.body.bottom;
    for (const std::string& part : changeable_parts(site_.book.package(), site_.sheet.part, "table")) {
      Node& root = site_.book.package().root(part);
      if (unescaped(root.find("displayName").value_or(root.get("name"))) == table.name)
        list.table_root = &root;
    }
    if (list.table_root == nullptr) site_.refuse(list.title + " is not in this sheet");
    survey(list, BodyBounds::End::kTable);
    std::uint32_t column = list.body.left;
    for (Node* entry : items_of(*list.table_root, "tableColumns")) {
      if (column > list.body.right) break;
      list.header.names.push_back({column, collapse_spaces(unescaped(entry->get("name")))});
      if (const Node* formula = entry->child("calculatedColumnFormula");
          formula != nullptr && !formula->text().empty()) {
        list.survey.body.formulas.emplace(column, ColumnFormula{CopiedFormula(unescaped(formula->text())),
                                                                list.body.top, is_set(*formula, "array")});
      }
      ++column;
    }
    const bool goes_by_position = (!request_.has_header || !table.has_header) &&
                                  matcher_.count_found(list.header) == 0 &&
                                  request_.columns.size() <= list.header.names.size();
    list.columns = goes_by_position ? columns_by_position(site_, list.body.corner())
                                    : columns_by_name(site_, list.header, list.title);
    refuse_calculated_columns(site_, list);
    return list;
  }

  /// After the survey. With another header, `replace` writes the list anew.
  void take_header(List& list) const {
    const bool suits = matcher_.count_found(list.header) == request_.columns.size();
    const bool is_empty = list.header.names.empty() && list.survey.body.last_record() == 0;
    const bool has_formulas = !list.survey.body.formulas.empty();
    list.writes_header =
        !suits && (is_empty || (site_.replaces() && !has_formulas && !list.survey.has_total));
    list.columns = list.writes_header ? columns_by_position(site_, list.body.corner())
                                      : columns_by_name(site_, list.header, list.title);
    refuse_calculated_columns(site_, list);
  }

  List list_in_area(const Area& area, Node* name) {
    for (const ExcelTable& table : tables_) {
      const std::uint32_t top = table.area.top + (table.has_header && !request_.has_header ? 1 : 0);
      const bool has_its_rows =
          area.top == top &&
          (area.bottom == table.area.bottom || area.bottom + (table.has_totals ? 1 : 0) == table.area.bottom);
      if (has_its_rows && area.left == table.area.left && area.right == table.area.right)
        return list_of_table(table);
    }
    List list(area, "the range " + *request_.range);
    list.name = name;
    if (request_.has_header) {
      list.header = {area.top, area.top,
                     to_unique_names(labels_in({area.top, area.left, area.top, area.right}))};
      ++list.body.top;
    }
    survey(list, BodyBounds::End::kArea);
    if (request_.has_header) {
      take_header(list);
    } else {
      list.columns = columns_by_position(site_, area.corner());
      refuse_calculated_columns(site_, list);
    }
    return list;
  }

  std::optional<List> list_at_header(Address corner) {
    for (const ExcelTable& table : tables_) {
      if (table.has_header && table.area.top == corner.row && table.area.has_column(corner.column))
        return list_of_table(table);
    }
    const std::uint32_t last_row = merge_at(corner).bottom;
    Labels labels = labels_in({corner.row, corner.column, last_row, kLastColumn});
    Header header{corner.row, last_row, to_unique_names(labels)};
    std::uint32_t end = corner.column;
    while (labels.contains(end))
      end = std::max(merge_at({last_row, end}).right, merge_at({corner.row, end}).right) + 1;
    const auto within_run = [&] { return header.within({corner.row, corner.column, last_row, end - 1}); };
    // A header may have a blank among its labels.
    if (end > corner.column && matcher_.count_found(within_run()) < request_.columns.size() &&
        matcher_.count_found(header) == request_.columns.size()) {
      for (const HeaderMatcher::Match& match : matcher_.match(header))
        end = std::max(end, match.name->column + 1);
      while (labels.contains(end)) ++end;
    }
    header = within_run();
    const std::size_t found = matcher_.count_found(header);
    if (site_.appends() && found < request_.columns.size()) return list_as_read(area_below(corner));
    if (header.names.empty() || (found == 0 && !site_.replaces())) return std::nullopt;
    if (found == 0) {
      site_.refuse(
          "this cell starts no header with a column of the source; give the header's first cell or the "
          "list's area as "
          "`range`, or change single cells with `values`",
          corner);
    }
    List list({last_row + 1, corner.column, last_row, end - 1}, "the list");
    list.header = std::move(header);
    survey(list, BodyBounds::End::kOpen);
    take_header(list);
    return list;
  }

  /// Nothing if the area has no values.
  std::optional<List> list_as_read(const Area& area) {
    Options options;
    if (request_.range) options.range = to_text(area);
    std::optional<ReadTable> table = read_table(site_.workbook(), site_.original(), area, options, matcher_);
    if (!table) return std::nullopt;
    const std::vector<HeaderMatcher::Match> matches = matcher_.match(table->header);
    for (const ExcelTable& other : tables_) {
      const auto is_inside = [&](const HeaderMatcher::Match& match) {
        return other.area.has_column(match.name->column);
      };
      const bool is_its_header =
          other.area.top >= table->header.first_row && other.area.top <= table->header.last_row;
      if (other.has_header && is_its_header && std::ranges::any_of(matches, is_inside))
        return list_of_table(other);
    }
    List list({}, request_.range ? "the range" : "the sheet");
    list.header = table->header;
    if (request_.has_header || !matches.empty()) {
      list.columns = columns_by_name(site_, list.header, list.title);
    } else {
      list.columns = columns_by_position(site_, area.corner());
      table->left = area.left;
      table->right = std::max(table->right, list.columns.back());
    }
    const std::uint32_t top =
        list.header.last_row != 0 ? list.header.last_row + 1 : std::max(table->first_row, area.top);
    list.body = {top, table->left, std::max(table->last_row, top - 1), table->right};
    survey(list, BodyBounds::End::kAfterRecords);
    refuse_calculated_columns(site_, list);
    return list;
  }

  const FillSite& site_;
  const ExportRequest& request_;
  HeaderMatcher matcher_;
  std::vector<ExcelTable> tables_;
  std::vector<Area> merges_;
};

}  // namespace

std::uint32_t List::new_right() const {
  const std::uint32_t last = *std::ranges::max_element(columns);
  return writes_header ? last : std::max(last, body.right);
}

Destination find_destination(const FillSite& site) { return ListFinder(site).run(); }

std::optional<OldTable> find_old_table(Workbook& workbook, const Sheet& sheet) {
  std::optional<ReadTable> table;
  try {
    table = read_table(workbook, sheet, {}, {}, {});
  } catch (const Error&) {
    // Replacing a sheet is a way to mend it.
  }
  if (!table) return std::nullopt;
  const std::uint32_t top =
      table->header.last_row != 0 ? table->header.last_row + 1 : std::max(table->first_row, 1U);
  const Area records{top, table->left, std::max(top, table->last_row), table->right};
  const std::uint32_t next = std::max(top, table->last_row + 1);
  Grid below(workbook, sheet, {next, records.left, next, records.right}, false, true);
  const Row* totals = next <= kLastRow ? below.next() : nullptr;
  return OldTable{std::move(table->header), records, table->last_row != 0,
                  totals != nullptr && !totals->formulas.empty() ? next : 0};
}

}  // namespace xlsx
