#include "core/write/current/saved_results.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/base/text.h"
#include "core/write/edit/cell_xml.h"
#include "core/write/sheet/row_splice.h"

namespace xlsx {
namespace {

void save_result(Node& cell, const calc::Scalar& result) {
  constexpr auto kOrder = std::to_array<std::string_view>({"f", "v", "is", "extLst"});
  cell.remove("v");
  cell.remove("is");
  cell.unset("t");
  cell.unset("vm");
  std::string xml;
  switch (result.type) {
    case calc::Type::kBlank: return;
    case calc::Type::kNumber: xml = fmt::format("<v>{}</v>", result.number); break;
    case calc::Type::kBoolean:
      cell.set("t", "b");
      xml = result.number != 0 ? "<v>1</v>" : "<v>0</v>";
      break;
    case calc::Type::kText:
      cell.set("t", "str");
      xml = fmt::format("<v{}>{}</v>", trim(result.text()) != result.text() ? R"( xml:space="preserve")" : "",
                        escape_string(result.text()));
      break;
    case calc::Type::kError:
      cell.set("t", "e");
      // The newer errors have no spelling in a cell.
      xml = fmt::format(
          "<v>{}</v>",
          to_text(result.error <= calc::ErrorCode::kNotAvailable ? result.error : calc::ErrorCode::kValue));
      break;
  }
  cell.add_in_order(xml, kOrder);
}

class ResultSaver {
 public:
  ResultSaver(WorkbookEdit& book, const SheetEntry& sheet, CurrentCells& cells)
      : book_(book), sheet_(sheet), edit_(book.package(), sheet.part), splice_(book, sheet, edit_) {
    if (const auto found = cells.emptied().find(index_of(sheet)); found != cells.emptied().end())
      emptied_ = found->second;
    if (cells.differences(index_of(sheet)).empty()) return;
    for (const Area& area : cells.array_areas(index_of(sheet))) arrays_.emplace(area.corner(), area);
  }

  /// Returns whether a result was declined.
  bool run(const std::vector<CurrentCells::Difference>& differences) {
    auto next = differences.begin();
    for (;;) {
      const std::uint32_t stored = splice_.close_and_find_next();
      std::uint32_t row = next != differences.end() ? next->cell.row : kLastRow + 1;
      if (!arrays_.empty()) row = std::min(row, arrays_.begin()->first.row);
      for (const Area& area : emptied_) {
        if (area.bottom >= stored) row = std::min(row, std::max(stored, area.top));
      }
      if (row > kLastRow) break;
      splice_.open(row);
      for (; next != differences.end() && next->cell.row == row; ++next) save(*next);
      while (!arrays_.empty() && arrays_.begin()->first.row == row)
        resize_spill(arrays_.begin()->first, nullptr);
      empty_pivot_cells(row);
    }
    splice_.finish();
    return has_declined_;
  }

 private:
  void save(const CurrentCells::Difference& difference) {
    const auto& [address, outcome] = difference;
    const StoredCell* stored = splice_.find(address.column);
    const bool had_value = stored != nullptr && stored->is_filled() && !stored->lacks_result();
    if (!outcome.declined.empty() && stored != nullptr && stored->has_formula() &&
        (had_value || outcome.is_affected)) {
      has_declined_ = true;
      book_.reporter().warn(
          Code::kNoResult, Action::kNulled, book_.place(sheet_, address),
          "this cell has no result until a spreadsheet program calculates it, because " + outcome.declined);
    }
    if (outcome.value.is_blank() && !had_value) return;
    Node& cell = splice_.change(address.column);
    save_result(cell, outcome.value);
    resize_spill(address, &cell);
  }

  /// `cell` is null if it has not been changed.
  void resize_spill(Address address, Node* cell) {
    const auto array = arrays_.extract(address);
    const StoredCell* stored = array ? splice_.find(address.column) : nullptr;
    const auto old = stored != nullptr ? find_attribute(stored->formula_tag, "ref") : std::nullopt;
    if (!old || parse_area(*old) == array.mapped()) return;
    (cell != nullptr ? *cell : splice_.change(address.column))
        .child("f")
        ->set("ref", to_text(array.mapped()));
  }

  void empty_pivot_cells(std::uint32_t row) {
    for (const Area& area : emptied_) {
      for (const StoredCell& cell :
           area.has_row(row) ? splice_.stored_cells() : std::span<const StoredCell>()) {
        if (area.has_column(cell.column) && cell.is_filled()) splice_.put(cell.column, {}, cell.style());
      }
    }
  }

  WorkbookEdit& book_;
  const SheetEntry& sheet_;
  SheetEdit edit_;
  RowSplice splice_;
  std::vector<Area> emptied_;
  /// What each array formula fills now, by its first cell, from the open row on.
  std::map<Address, Area> arrays_;
  bool has_declined_ = false;
};

}  // namespace

void save_results(WorkbookEdit& book, CurrentCells& cells) {
  bool has_declined = false;
  for (const SheetEntry& sheet : book.sheets()) {
    if (!sheet.is_worksheet) continue;
    const std::vector<CurrentCells::Difference>& differences = cells.differences(index_of(sheet));
    if (differences.empty() && !cells.emptied().contains(index_of(sheet))) continue;
    if (ResultSaver(book, sheet, cells).run(differences)) has_declined = true;
  }
  const Node* properties = book.root().child("calcPr");
  if (has_declined && properties != nullptr && properties->get("calcMode") == "manual") {
    book.reporter().warn(
        Code::kNoResult, Action::kKept, {book.path()},
        advised("the workbook is set to manual calculation, so Excel may leave the missing results empty",
                "; press F9 in Excel"));
  }
}

}  // namespace xlsx
