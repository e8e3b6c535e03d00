#include "core/write/single_cells.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <utility>

#include "core/base/decimal.h"
#include "core/calc/inputs.h"
#include "core/formula/typed.h"
#include "core/model/area_finder.h"
#include "core/model/names.h"
#include "core/write/edit/cell_styles.h"
#include "core/write/edit/cell_xml.h"
#include "core/write/edit/dynamic_arrays.h"
#include "core/write/placement.h"
#include "core/write/sheet/row_splice.h"
#include "core/write/sheet/sheet_comments.h"
#include "core/write/sheet/sheet_objects.h"

namespace xlsx {
namespace {

/// What is asked of one sheet, in the order in which it was given.
struct SheetWishes {
  std::vector<std::pair<Area, const ExportRequest::CellValue*>> values;
  std::vector<std::pair<Area, const ExportRequest::Mark*>> marks;
};

std::string subject_of(const ExportRequest::CellValue& value) {
  return "values, key " + quote_text(shorten(value.key, 80));
}

class SingleCells {
 public:
  SingleCells(WorkbookEdit& book, const SheetEntry& sheet, Edits& edits)
      : book_(book),
        sheet_(sheet),
        edits_(edits),
        edit_(book.package(), sheet.part),
        merges_(merges_of(edit_)),
        styles_(book.styles(), one_column_),
        memory_(book.package().resources(), "the marks") {
    book.original()->open_stored_rows(book.original()->sheets()[sheet.index], {})->skip_rest();
    edits.note_rows(sheet, edit_.facts());
  }

  void write(const SheetWishes& wishes) {
    find_first_cells(wishes);
    take_values(wishes);
    take_marks(wishes);
    RowSplice splice(book_, sheet_, edit_);
    for (const auto& [cell, change] : changes_) {
      splice.open(cell.row);
      std::uint32_t style = splice.style_at(cell.column);
      if (change.color != nullptr) style = with_fill(style, *change.color);
      if (change.value != nullptr) {
        put_value(splice, cell, *change.value, style);
      } else {
        splice.change(cell.column).set("s", std::to_string(style));
      }
    }
    splice.finish();
    for (const auto& entry : changes_) {
      if (const ExportRequest::CellValue* value = entry.second.value)
        about(subject_of(*value),
              [&] { keep_arrays_whole(book_, sheet_, Area::of_cell(entry.first), splice.arrays()); });
    }
  }

 private:
  struct Change {
    const ExportRequest::CellValue* value = nullptr;
    const std::string* color = nullptr;
  };

  void find_first_cells(const SheetWishes& wishes) {
    for (const auto& entry : wishes.values)
      shown_areas_.emplace(entry.first.corner(), Area::of_cell(entry.first.corner()));
    for (const auto& entry : wishes.marks)
      shown_areas_.emplace(entry.first.corner(), Area::of_cell(entry.first.corner()));
    AreaFinder finder(merges_);
    for (auto& [cell, area] : shown_areas_) {
      finder.move_to(cell.row);
      if (const AreaFinder::Entry* merge = finder.find(cell.column)) area = merge->area;
    }
  }

  void take_values(const SheetWishes& wishes) {
    std::vector<Obstacle> obstacles = pivot_obstacles(book_, sheet_);
    std::ranges::move(table_frames(book_, sheet_), std::back_inserter(obstacles));
    for (const auto& entry : wishes.values) {
      const Area& shown = shown_areas_.at(entry.first.corner());
      about(subject_of(*entry.second), [&] {
        if (!shown.holds(entry.first))
          book_.refuse(
              sheet_, fmt::format("{} is several cells; give one cell for each value", to_text(entry.first)));
        keep_off(book_, sheet_, Area::of_cell(shown.corner()), obstacles);
        if (const ExportRequest::CellValue* other =
                std::exchange(changes_[shown.corner()].value, entry.second))
          book_.refuse(sheet_, fmt::format("the key {} means this cell too", quote_text(other->key)),
                       shown.corner());
      });
    }
  }

  void take_marks(const SheetWishes& wishes) {
    constexpr std::size_t kBytesPerCell = 80;
    constexpr std::size_t kLongestNote = 32'000;
    std::map<Address, std::string> notes;
    for (const auto& [area, mark] : wishes.marks) {
      const Address first = shown_areas_.at(area.corner()).corner();
      changes_[first].color = &mark->color;
      edits_.note_given(sheet_, first);
      for (std::uint32_t row = area.top; row <= area.bottom; ++row) {
        memory_.add(kBytesPerCell * (area.right + 1 - area.left));
        for (std::uint32_t column = area.left; column <= area.right; ++column)
          changes_[{row, column}].color = &mark->color;
      }
      if (mark->note.empty()) continue;
      std::string& note = notes[first];
      if (note.size() < kLongestNote)
        note = shorten(note.append(note.empty() ? "" : "\n").append(mark->note), kLongestNote);
    }
    if (notes.empty()) return;
    LegacyDrawing boxes(book_, edit_);
    add_comments(book_, edit_, boxes, std::move(notes));
    boxes.save();
  }

  std::uint32_t with_fill(std::uint32_t style, const std::string& color) {
    const auto [found, is_new] = filled_styles_.try_emplace({style, color});
    if (is_new) found->second = book_.styles().derive(style, {.fill_color = color});
    return found->second;
  }

  std::string formula_cell(Address cell, const std::string& formula, std::uint32_t style) {
    std::string table;
    for (const ExcelTable& any : book_.original()->excel_tables(book_.original()->sheets()[sheet_.index])) {
      if (any.area.holds(Area::of_cell(cell))) table = any.name;
    }
    const bool is_array = syntax::may_need_arrays(formula);
    // Nothing spills within an Excel table.
    const bool spills = is_array && table.empty() && allow_dynamic_arrays(book_);
    return fmt::format(R"(<c r="{}" s="{}"{}><f{}>{}</f></c>)", to_text(cell), style,
                       spills ? R"( cm="1")" : "",
                       is_array ? fmt::format(R"( t="array" ref="{}")", to_text(cell)) : "",
                       escape_string(syntax::with_full_table_references(formula, table)));
  }

  void put_value(RowSplice& splice, Address cell, const ExportRequest::CellValue& given,
                 std::uint32_t style) {
    const StoredCell* old = splice.find(cell.column);
    const Area area = Area::of_cell(cell);
    edits_.note_given(sheet_, cell);
    old != nullptr && old->is_filled() ? edits_.note_replaced(sheet_, area)
                                       : edits_.note_changed(sheet_, area);
    if (old != nullptr && old->has_formula())
      book_.reporter().warn(Code::kAmbiguous, Action::kChanged, book_.place(sheet_, cell),
                            advised("the formula of this cell was replaced", " by `values`"));
    if (!given.formula.empty()) {
      edits_.note_rows(sheet_, {.has_formulas = true});
      return splice.put_xml(
          cell.column, about(subject_of(given), [&] { return formula_cell(cell, given.formula, style); }));
    }
    Value value =
        about("values", [&] { return calc::input_value(given.value, given.key, book_.date_system()); });
    if (given.value.is == Json::Is::kNumber && given.value.text.find_first_of(".eE") == std::string::npos &&
        to_decimal(Value::of(Kind::kDecimal, given.value.text)).value_or(Decimal()).significant_digits() >
            kDoubleDigits) {
      value = Value::of_text(given.value.text);
      book_.reporter().warn(
          Code::kOverflow, Action::kChanged, book_.place(sheet_, cell),
          fmt::format("number {} is written as text, because Excel keeps only 15 digits of a number",
                      given.value.text));
    }
    splice.put(cell.column, value,
               kCalendarKinds.has(value.kind) ? styles_.style_for(0, value, style) : style);
  }

  WorkbookEdit& book_;
  const SheetEntry& sheet_;
  Edits& edits_;
  SheetEdit edit_;
  std::vector<Area> merges_;
  /// For each cell that is asked for, its merge, or else itself.
  std::map<Address, Area> shown_areas_;
  std::map<Address, Change> changes_;
  std::vector<ExportRequest::Column> one_column_{1};
  CellStyles styles_;
  std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> filled_styles_;
  Reservation memory_;
};

class WishFinder {
 public:
  WishFinder(WorkbookEdit& book, const ExportRequest& request) : book_(book), request_(request) {}

  /// The index of its sheet, and its cells.
  std::pair<std::size_t, Area> find(std::string_view reference,
                                    const std::optional<std::string>& sheet_name) {
    Workbook& workbook = *book_.original();
    const Sheet* context = sheet_name       ? &workbook.sheet_named(*sheet_name)
                           : request_.sheet ? workbook.find_sheet(*request_.sheet)
                                            : nullptr;
    const Target target = resolve_reference(workbook, reference, context);
    const Sheet* sheet = target.sheet != nullptr ? target.sheet : sheet_name ? context : &default_sheet();
    const SheetEntry& entry = book_.sheets()[sheet->position - 1];
    if (!entry.is_worksheet || !book_.package().has(entry.part))
      book_.refuse(entry, "this is not a worksheet with cells");
    return {entry.index, target.area};
  }

 private:
  const Sheet& default_sheet() {
    if (default_sheet_ == nullptr) {
      ExportRequest bare = request_;
      bare.range = request_.range.value_or("A1");
      default_sheet_ = &book_.original()->sheet_named(sheet_name_for(book_, bare));
    }
    return *default_sheet_;
  }

  WorkbookEdit& book_;
  const ExportRequest& request_;
  const Sheet* default_sheet_ = nullptr;
};

}  // namespace

std::vector<std::string> write_single_cells(WorkbookEdit& book, const ExportRequest& request, Edits& edits) {
  constexpr std::uint64_t kMostMarkedCells = 1 << 21;
  if (book.original() == nullptr)
    fail(
        "`{}` changes cells of a workbook that exists; give a `template`, or the path of such a workbook "
        "without `overwrite`",
        request.values.empty() ? "marks" : "values");
  WishFinder finder(book, request);
  std::map<std::size_t, SheetWishes> wishes;
  for (const ExportRequest::CellValue& value : request.values) {
    const auto [sheet, area] = about(subject_of(value), [&] { return finder.find(value.key, std::nullopt); });
    wishes[sheet].values.emplace_back(area, &value);
  }
  std::uint64_t marked = 0;
  for (const ExportRequest::Mark& mark : request.marks) {
    const auto [sheet, area] = about("marks, address " + quote_text(shorten(mark.address, 80)),
                                     [&] { return finder.find(mark.address, mark.sheet); });
    marked += std::uint64_t{area.bottom + 1 - area.top} * (area.right + 1 - area.left);
    if (marked > kMostMarkedCells)
      fail("marks: they cover more than {} cells; mark smaller areas", kMostMarkedCells);
    wishes[sheet].marks.emplace_back(area, &mark);
  }
  std::vector<std::string> names;
  for (const auto& [index, of_sheet] : wishes) {
    SingleCells(book, book.sheets()[index], edits).write(of_sheet);
    names.push_back(book.sheets()[index].name);
  }
  return names;
}

}  // namespace xlsx
