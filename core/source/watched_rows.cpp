#include "core/source/watched_rows.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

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
    if (row != nullptr) progress_.add_row();
    return row;
  }
  void skip_rest() override { rows_->skip_rest(); }
  [[nodiscard]] bool lacks_styles() const override { return rows_->lacks_styles(); }

 private:
  Progress& progress_;
  std::unique_ptr<RowSource> rows_;
};

class TopOfRows final : public RowSource {
 public:
  TopOfRows(std::unique_ptr<RowSource> rows, std::uint32_t count, std::function<void(std::uint32_t)> on_cut)
      : RowSource(rows->outline()), rows_(std::move(rows)), left_(count), on_cut_(std::move(on_cut)) {}

  const Row* next() override {
    const Row* row = is_cut_ ? nullptr : rows_->next();
    if (row == nullptr || std::none_of(row->cells.begin(), row->cells.end(), holds_something)) return row;
    is_cut_ = left_ == 0;
    if (is_cut_) {
      on_cut_(last_filled_);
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
  std::function<void(std::uint32_t)> on_cut_;
  std::uint32_t last_filled_ = 0;
  bool is_cut_ = false;
};

}  // namespace

std::unique_ptr<RowSource> count_rows_in(Progress& progress, std::unique_ptr<RowSource> rows) {
  return std::make_unique<RowsInProgress>(progress, std::move(rows));
}

std::unique_ptr<RowSource> top_of(std::unique_ptr<RowSource> rows, std::uint32_t count,
                                  std::function<void(std::uint32_t)> on_cut) {
  return std::make_unique<TopOfRows>(std::move(rows), count, std::move(on_cut));
}

}  // namespace xlsx
