#include "core/write/list/fill_rows.h"

#include <fmt/format.h>

#include <algorithm>

namespace xlsx {

CountedRows::CountedRows(const FillSite& site, const FillPlan& plan, ExportRows& source) {
  const std::uint32_t first_row = plan.top + (plan.writes_header ? 1 : 0);
  source.aim_at(site.sheet.name, first_row, plan.columns);
  held_.emplace(source, plan.columns.size(), std::nullopt, site.book.package().output(),
                site.book.package().resources());
  const auto count = static_cast<std::uint32_t>(held_->row_count());
  if (held_->count() > 0) held_->open(0);
  block_ = {plan.top, plan.left, first_row + std::max(count, plan.least_rows) - 1, plan.right};
  if (block_.bottom + (plan.totals ? 1 : 0) > kLastRow)
    site.refuse(fmt::format(
        "the rows go beyond row {}, where a sheet ends; split_by can spread them over new sheets", kLastRow));
}

}  // namespace xlsx
