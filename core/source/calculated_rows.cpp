#include "core/source/calculated_rows.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/calc/cell_scalars.h"
#include "core/model/results.h"

namespace xlsx {
namespace {

class CalculatedRows final : public RowSource {
 public:
  CalculatedRows(std::unique_ptr<RowSource> rows, const Sheet& sheet, Calculation& calculation)
      : RowSource(rows->outline()), rows_(std::move(rows)), sheet_(sheet), calculation_(calculation) {}

  const Row* next() override {
    if (is_within_arrays_) return next_within_arrays();
    const Row* row = rows_->next();
    return row == nullptr || row->formulas.empty() ? row : calculated_if_needed(*row);
  }
  void skip_rest() override {
    if (!has_ended_) rows_->skip_rest();
  }
  [[nodiscard]] bool lacks_styles() const override { return rows_->lacks_styles(); }
  [[nodiscard]] bool is_as_cached() const override { return !has_calculated_ && rows_->is_as_cached(); }

 private:
  /// The cells that an array formula fills, or that the file has for it.
  struct ArrayCells {
    Area area;
    /// The file keeps no style for us in an empty cell, so those below the formula take its own.
    std::uint32_t style;
  };

  [[nodiscard]] bool needs_result(const Cell& cell) const {
    return cell.formula != 0 &&
           !(calculation_.trusts_saved_results() && has_saved_result(calculation_.workbook(), cell));
  }

  const Row* calculated_if_needed(const Row& row) {
    const bool is_needed =
        std::ranges::any_of(row.cells, [&](const Cell& cell) { return needs_result(cell); });
    return is_needed ? &calculated(row) : &row;
  }

  const Row* next_within_arrays() {
    for (;;) {
      if (waiting_ == nullptr && !has_ended_) has_ended_ = (waiting_ = rows_->next()) == nullptr;
      const std::uint32_t number = row_.number + 1;
      std::erase_if(arrays_, [&](const ArrayCells& array) { return array.area.bottom < number; });
      if (arrays_.empty()) {
        is_within_arrays_ = has_ended_;
        return has_ended_ ? nullptr : calculated_if_needed(*std::exchange(waiting_, nullptr));
      }
      const bool is_stored = waiting_ != nullptr && waiting_->number == number;
      const Row& row = calculated(is_stored ? *std::exchange(waiting_, nullptr) : Row{number, false, {}, {}});
      if (!row.cells.empty() || row.is_hidden) return &row;
    }
  }

  const Row& calculated(const Row& stored) {
    has_calculated_ = true;
    cells_.assign(stored.cells.begin(), stored.cells.end());
    for (Cell& cell : cells_) {
      if (!needs_result(cell)) continue;
      cell.value = calculation_.value_of(sheet_, stored.number, cell);
      if (const std::string_view area = stored.formula_of(cell)->array_area; !area.empty())
        add_array(stored.number, cell, area);
    }
    if (!arrays_.empty()) fill_arrays(stored);
    row_ = stored;
    row_.cells = cells_;
    return row_;
  }

  void add_array(std::uint32_t row, const Cell& cell, std::string_view stored_area) {
    const Area filled = calculation_.with_calculator([&](calc::Calculator& calculator) {
      return calculator.filled_area(sheet_.position - 1, {row, cell.column});
    });
    const Area area = hull_of(filled, parse_area(stored_area).value_or(filled));
    if (area.is_one_cell() || area.top != row || area.left != cell.column) return;
    arrays_.push_back({area, cell.style});
    is_within_arrays_ = true;
  }

  void fill_arrays(const Row& stored) {
    for (const ArrayCells& array : arrays_) {
      for (std::uint32_t column = array.area.left; column <= array.area.right; ++column) {
        if (stored.find(column) == nullptr)
          cells_.push_back(
              {{}, column == array.area.left ? array.style : 0, static_cast<std::uint16_t>(column)});
      }
    }
    std::ranges::stable_sort(cells_, {}, &Cell::column);
    const auto is_same = [](const Cell& a, const Cell& b) { return a.column == b.column; };
    cells_.erase(std::unique(cells_.begin(), cells_.end(), is_same), cells_.end());
    for (Cell& cell : cells_) {
      if (cell.formula == 0) cell.value = calculation_.value_of(sheet_, stored.number, cell);
    }
    std::erase_if(cells_, [](const Cell& cell) { return cell.formula == 0 && cell.value.is_blank(); });
  }

  std::unique_ptr<RowSource> rows_;
  const Sheet& sheet_;
  Calculation& calculation_;
  bool has_calculated_ = false;
  bool is_within_arrays_ = false;
  std::vector<ArrayCells> arrays_;
  /// The next stored row. Rows that only a spill fills may come before it.
  const Row* waiting_ = nullptr;
  bool has_ended_ = false;
  Row row_;
  std::vector<Cell> cells_;
};

}  // namespace

Value Calculation::value_of(const Sheet& sheet, std::uint32_t row, const Cell& cell) {
  const calc::Outcome found = outcome(sheet, {row, cell.column});
  return found.is_as_saved ? cell.value : calc::to_cell_value(found.value, workbook_, cell.style);
}

std::unique_ptr<RowSource> with_results(std::unique_ptr<RowSource> rows, const Sheet& sheet,
                                        Calculation& calculation) {
  return std::make_unique<CalculatedRows>(std::move(rows), sheet, calculation);
}

}  // namespace xlsx
