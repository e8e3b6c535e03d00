#include <algorithm>
#include <array>

#include "core/base/decimal.h"
#include "core/base/error.h"
#include "core/calc/book.h"
#include "core/calc/cell_scalars.h"
#include "core/model/results.h"

namespace xlsx::calc {

/// Takes the rows of one sheet into a book.
class Book::Loader {
 public:
  Loader(Book& book, std::uint32_t sheet, SheetCells& cells)
      : book_(book), sheet_(sheet), cells_(cells), date_system_(book.workbook_->date_system()) {}

  void add(const Row& row) {
    if (row.is_hidden) {
      book_.memory_.add(sizeof row.number);
      cells_.hidden_rows.push_back(row.number);
    }
    for (const Cell& cell : row.cells) {
      const Address address{row.number, cell.column};
      const std::optional<Scalar> value = to_scalar(cell.value, date_system_);
      Slot& slot = cells_.fill(cell.column, row.number, row.number, book_.memory_)[0];
      slot.value = book_.constants_.keep(value.value_or(Scalar()));
      if (const Formula* formula = row.formula_of(cell);
          formula != nullptr && !is_within_array(*formula, address)) {
        slot.formula =
            add_formula(*formula, address, value && has_saved_result(*book_.workbook_, cell)) & kIdMask;
      } else if (!value) {
        slot.formula = add_unknown_value(address) & kIdMask;
      }
    }
  }

  /// Ties the cells of each array formula to it.
  void finish() {
    for (const auto& [id, area] : arrays_) {
      book_.arrays_.emplace(id, area);
      for (std::uint32_t column = area.left; column <= area.right; ++column) {
        for (Slot& slot : cells_.fill(column, area.top, area.bottom, book_.memory_)) {
          if (slot.formula == 0) slot.formula = id & kIdMask;
        }
      }
    }
    for (CellColumn& column : cells_.columns) column.shrink_to_fit();
  }

 private:
  /// Some formats repeat an array formula in each of its cells, or mark them with a formula that has no text.
  [[nodiscard]] bool is_within_array(const Formula& formula, Address address) const {
    if (arrays_.empty() || formula.shared_index != Formula::kNotShared) return false;
    if (const auto area = parse_area(formula.array_area)) return Address{area->top, area->left} != address;
    return formula.text.empty() && formula.speller == nullptr && !formula.is_undecodable;
  }

  FormulaId add_formula(const Formula& formula, Address address, bool is_saved) {
    FormulaCell cell{&program_of(formula, address), sheet_, address};
    cell.has_saved_result = is_saved;
    if (is_saved && book_.trusts_saved_results_) cell.state = State::kSaved;
    if (const auto area = formula.array_area.empty() ? std::nullopt : parse_area(formula.array_area)) {
      if (std::uint64_t{area->bottom - area->top + 1} * (area->right - area->left + 1) > kLargestArray)
        fail("the array formula in {}!{} fills more than 16 million cells",
             book_.workbook_->sheets()[sheet_].name, to_text(*area));
      cell.is_array = true;
      cell.is_dynamic = formula.is_dynamic;
      arrays_.emplace_back(book_.last_formula() + 1,
                           Area{address.row, address.column, std::max(area->bottom, address.row),
                                std::max(area->right, address.column)});
    }
    return add_cell(cell);
  }

  FormulaId add_unknown_value(Address address) {
    if (no_program_ == nullptr) no_program_ = &book_.add_program(sheet_, address, "0");
    const Cause cause{
        book_.last_formula() + 1,
        book_.add_reason("holds a picture, a linked value or an error that Excel does not have")};
    return add_cell({no_program_, sheet_, address, cause, State::kDeclined});
  }

  FormulaId add_cell(const FormulaCell& cell) {
    book_.memory_.add(sizeof cell);
    book_.formulas_.push_back(cell);
    return book_.last_formula();
  }

  Program& program_of(const Formula& formula, Address address) {
    const bool is_shared = formula.shared_index != Formula::kNotShared;
    if (is_shared && formula.text.empty() && !formula.is_undecodable) {
      if (const auto found = shared_.find(formula.shared_index); found != shared_.end())
        return *found->second;
    }
    Program& program = program_of(formula.spelled(spelling_).value_or(""), address);
    if (is_shared) shared_[formula.shared_index] = &program;
    return program;
  }

  /// A formula is mostly a copy of the one above it, of the one before that, or of the one to its left.
  Program& program_of(std::string_view text, Address address) {
    if (address.column > recent_.size()) recent_.resize(address.column);
    std::array<Program*, 2>& above = recent_[address.column - 1];
    const std::array candidates{above[0], above[1], last_};
    const auto* found =
        std::ranges::find_if(candidates, [&](const Program* any) { return is_copy(text, address, any); });
    last_ = found != candidates.end() ? *found : &book_.add_program(sheet_, address, text);
    if (last_ != above[0]) above = {last_, above[0]};
    return *last_;
  }

  bool is_copy(std::string_view text, Address address, const Program* of) {
    if (of == nullptr || !of->source.has_copy(text, static_cast<int>(address.row - of->origin.row),
                                              static_cast<int>(address.column - of->origin.column)))
      return false;
    // `[@Net]` means the table that the cell lies in.
    return text.find('[') == std::string_view::npos ||
           book_.table_at(sheet_, address) == book_.table_at(sheet_, of->origin);
  }

  Book& book_;
  std::uint32_t sheet_;
  SheetCells& cells_;
  DateSystem date_system_;
  std::unordered_map<std::uint32_t, Program*> shared_;
  std::vector<std::array<Program*, 2>> recent_;
  Program* last_ = nullptr;
  Program* no_program_ = nullptr;
  std::vector<std::pair<FormulaId, Area>> arrays_;
  std::string spelling_;
};

void Book::make_unknown(const Range& cells, const std::string& reason) {
  SheetCells& stored = sheet(cells.sheet);
  const FormulaId id = last_formula() + 1;
  formulas_.push_back({&add_program(cells.sheet, cells.corner(), "0"), cells.sheet, cells.corner(),
                       Cause{id, add_reason(reason)}, State::kDeclined});
  for (std::uint32_t column = cells.area.left; column <= cells.area.right; ++column) {
    for (Slot& slot : stored.fill(column, cells.area.top, cells.area.bottom, memory_))
      slot.formula = id & kIdMask;
    stored.column(column)->forget();
  }
}

SheetCells& Book::load(std::uint32_t index) {
  auto cells = std::make_unique<SheetCells>();
  if (const Sheet& sheet = workbook_->sheets()[index]; sheet.kind != SheetKind::kChart) {
    Loader loader(*this, index, *cells);
    const std::unique_ptr<RowSource> rows =
        workbook_->open_stored_rows(sheet, {.merges = true, .serials = true});
    while (const Row* row = rows->next()) loader.add(*row);
    loader.finish();
    cells->merges = rows->outline()->merges();
    cells->filters = rows->outline()->active_filters();
    for (const Table& table : cells->hidden_rows.empty() ? std::span<const Table>() : tables_of(index)) {
      if (table.definition.is_filtered) cells->filters.push_back(table.definition.area);
    }
  }
  return *(sheets_[index] = std::move(cells));
}

}  // namespace xlsx::calc
