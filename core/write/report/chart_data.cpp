#include "core/write/report/chart_data.h"

#include <algorithm>

#include "core/base/error.h"

namespace xlsx {

ChartData::ChartData(const ExportRequest& request)
    : request_(request), columns_(request.chart ? request.columns.size() : 0) {}

void ChartData::add(const Value* row) {
  constexpr std::size_t kMostKeptBytes = 256 << 10;
  if (columns_.empty()) return;
  add_date(row[0]);
  ++row_count_;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    Column& column = columns_[i];
    const Value& value = row[i];
    bytes_ += sizeof value + (i == 0 && value.kind == Kind::kText ? value.size : 0);
    if (bytes_ <= kMostKeptBytes)
      column.values.emplace_back(i == 0 || value.kind != Kind::kText ? value : Value());
    if (value.is_blank()) continue;
    column.kinds.add(value.kind);
    ++column.filled;
    if (value.kind == Kind::kDuration) ++column.amounts;
    if (!kNumberKinds.has(value.kind)) continue;
    const double number = value.kind == Kind::kReal      ? value.real
                          : value.kind == Kind::kInteger ? static_cast<double>(value.integer)
                                                         : parse_double(value.text()).value_or(0);
    column.least = column.amounts == 0 ? number : std::min(column.least, number);
    column.greatest = column.amounts == 0 ? number : std::max(column.greatest, number);
    ++column.amounts;
  }
  if (bytes_ <= kMostKeptBytes || columns_[0].values.empty()) return;
  for (Column& column : columns_) column.values = std::vector<OwnedValue>();
}

void ChartData::add_date(const Value& value) {
  has_only_dates_ = has_only_dates_ && value.kind == Kind::kDate;
  if (!has_only_dates_) return;
  rises_ = rises_ && (row_count_ == 0 || value.integer > last_date_);
  falls_ = falls_ && (row_count_ == 0 || value.integer < last_date_);
  is_monthly_ = is_monthly_ && to_civil(value.integer).day == 1;
  last_date_ = value.integer;
}

std::vector<std::size_t> ChartData::series() const {
  constexpr std::size_t kMostSeries = 255;
  std::vector<std::size_t> found;
  bool has_blank_column = false;
  // A lone column is drawn over the numbers of its rows.
  for (std::size_t i = columns_.size() > 1 ? 1 : 0; i < columns_.size(); ++i) {
    if (i == request_.split_by && columns_.size() > 2) continue;
    has_blank_column = has_blank_column || columns_[i].filled == 0;
    if (columns_[i].amounts > 0 && 2 * columns_[i].amounts >= columns_[i].filled) found.push_back(i);
  }
  if (found.empty() && !has_blank_column)
    fail(
        "a chart needs a numeric column after the first, which gives its labels; if it holds numbers as "
        "text, give it a numeric type in types");
  if (request_.chart == ExportRequest::Chart::kPie && !found.empty()) found.resize(1);
  if (found.size() > kMostSeries)
    fail("a chart holds at most {} numeric columns, and there are {}", kMostSeries, found.size());
  return found;
}

}  // namespace xlsx
