#include "core/source/pooled_workbook.h"

#include <algorithm>
#include <utility>

#include "core/base/progress.h"
#include "core/base/text.h"
#include "core/calc/cell_scalars.h"
#include "core/calc/comparison.h"
#include "core/model/cell_values.h"
#include "core/source/cached_rows.h"

namespace xlsx {
namespace {

class RowsInProgress final : public RowSource {
 public:
  RowsInProgress(Progress& progress, std::unique_ptr<RowSource> rows)
      : RowSource(rows->outline()), progress_(progress), rows_(std::move(rows)) {}
  RowsInProgress(const RowsInProgress&) = delete;
  RowsInProgress& operator=(const RowsInProgress&) = delete;
  ~RowsInProgress() override { progress_.end_sheet(); }

  const Row* next() override {
    const Row* row = rows_->next();
    if (row != nullptr) progress_.add_rows(1);
    return row;
  }
  void skip_rest() override { rows_->skip_rest(); }
  [[nodiscard]] bool lacks_styles() const override { return rows_->lacks_styles(); }
  [[nodiscard]] bool is_as_cached() const override { return rows_->is_as_cached(); }

 private:
  Progress& progress_;
  std::unique_ptr<RowSource> rows_;
};

/// The rows up to the `count`th that holds something. It never reads the rest, even when asked to skip it.
class TopOfRows final : public RowSource {
 public:
  TopOfRows(std::unique_ptr<RowSource> rows, std::uint32_t count, std::optional<std::uint32_t>& cut_after)
      : RowSource(rows->outline()), rows_(std::move(rows)), left_(count), cut_after_(cut_after) {}

  const Row* next() override {
    const Row* row = is_cut_ ? nullptr : rows_->next();
    if (row == nullptr || std::none_of(row->cells.begin(), row->cells.end(), holds_something)) return row;
    is_cut_ = left_ == 0;
    if (is_cut_) {
      cut_after_ = last_filled_;
      return nullptr;
    }
    --left_;
    last_filled_ = row->number;
    return row;
  }
  [[nodiscard]] bool lacks_styles() const override { return rows_->lacks_styles(); }

 private:
  static bool holds_something(const Cell& cell) {
    return !cell.value.has(Value::kUntrimmed) || !trim(cell.value.text()).empty();
  }

  std::unique_ptr<RowSource> rows_;
  std::uint32_t left_;
  std::optional<std::uint32_t>& cut_after_;
  std::uint32_t last_filled_ = 0;
  bool is_cut_ = false;
};

}  // namespace

std::unique_ptr<RowSource> PooledWorkbook::open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) {
  const auto open_stored = [this, &sheet, wanted] { return stored_->open_stored_rows(sheet, wanted); };
  if (wanted != SheetOutline::Wanted()) return open_stored();
  if (fetched_ && fetched_->sheets.contains(sheet.position))
    return replay_rows(fetched_->sheets.at(sheet.position), resources(), formula_speller());
  if (!file().cached) return open_stored();
  return open_cached_rows(*file().cached, sheet.position, resources(), open_stored, formula_speller());
}

std::unique_ptr<RowSource> PooledWorkbook::open_rows(const Sheet& sheet, SheetOutline::Wanted wanted) {
  std::unique_ptr<RowSource> rows = open_stored_rows(sheet, wanted);
  if (file().options.calculate != Calculate::kNever)
    rows = with_results(std::move(rows), sheet, calculation());
  if (top_rows_ && wanted == SheetOutline::Wanted())
    rows = std::make_unique<TopOfRows>(std::move(rows), *top_rows_, rows_before_cuts_[sheet.position]);
  if (Progress* progress = resources().progress())
    return std::make_unique<RowsInProgress>(*progress, std::move(rows));
  return rows;
}

std::shared_ptr<const SheetOutline> PooledWorkbook::read_outline(const Sheet& sheet,
                                                                 SheetOutline::Wanted wanted) {
  // Delimited text has nothing but its rows.
  if (delimiter() != nullptr) return std::make_shared<SheetOutline>(resources(), wanted);
  Progress* progress = resources().progress();
  if (progress != nullptr) progress->begin_detour();
  const std::unique_ptr<RowSource> rows = open_rows(sheet, wanted);
  rows->skip_rest();
  if (progress != nullptr) progress->end_detour();
  return rows->outline();
}

std::string PooledWorkbook::why_declined(const Sheet& sheet, Address cell) {
  return file().options.calculate == Calculate::kNever ? "" : calculation().outcome(sheet, cell).declined;
}

Value PooledWorkbook::recalculated(const Sheet& sheet, std::uint32_t row, const Cell& cell) {
  const calc::Outcome found = from_constants_.outcome(sheet, {row, cell.column});
  // A result that differs only in its last bits must not look stale.
  const calc::Scalar held = calc::to_scalar(cell.value, date_system()).value_or(calc::Scalar());
  const bool is_unchanged = held.is_number() && found.value.is_number()
                                ? calc::compare_numbers(held.number, found.value.number) == 0
                                : held == found.value;
  return is_unchanged || (cell.formula == 0 && stands_for_rich_value(cell.value))
             ? cell.value
             : calc::to_cell_value(found.value, *this, cell.style);
}

void PooledWorkbook::adopt(FetchedSheets fetched) {
  if (fetched.version == file().version && (!file().cached || file().cached->adopt(fetched)))
    fetched_ = std::move(fetched);
}

void PooledWorkbook::verify_stored_parts() {
  if (top_rows_ || fetched_ || (file().cached && file().cached->is_verified())) return;
  stored_->verify_shared_parts();
  if (file().cached) file().cached->note_verified();
}

}  // namespace xlsx
