#include "core/write/list/fill_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace xlsx {

namespace {

/// Gives each row a blank last value, by which RowGroups keeps them all in one group.
class RowsOfOneGroup final : public ExportRows {
 public:
  RowsOfOneGroup(ExportRows& source, std::size_t column_count) : source_(source), row_(column_count + 1) {}

  [[nodiscard]] std::uint32_t count() const { return count_; }

  const Value* next() override {
    // One more than any sheet holds is enough to refuse them.
    const Value* values = count_ <= kLastRow ? source_.next() : nullptr;
    if (values == nullptr) return nullptr;
    ++count_;
    std::copy_n(values, row_.size() - 1, row_.begin());
    return row_.data();
  }

 private:
  ExportRows& source_;
  std::vector<Value> row_;
  std::uint32_t count_ = 0;
};

}  // namespace

CountedRows::CountedRows(const FillSite& site, const FillPlan& plan, ExportRows& source) {
  const std::uint32_t first_row = plan.top + (plan.writes_header ? 1 : 0);
  source.aim_at(site.sheet.name, first_row, plan.columns);
  const std::size_t width = plan.columns.size();
  RowsOfOneGroup rows(source, width);
  held_.emplace(rows, width + 1, width, site.book.package().output(), site.book.package().resources());
  if (held_->count() > 0) held_->open(0);
  block_ = {plan.top, plan.left, first_row + std::max(rows.count(), plan.least_rows) - 1, plan.right};
  if (block_.bottom + (plan.totals ? 1 : 0) > kLastRow)
    site.refuse(fmt::format(
        "the rows go beyond row {}, where a sheet ends; split_by can spread them over new sheets", kLastRow));
}

}  // namespace xlsx
