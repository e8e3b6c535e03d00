#include "core/write/report/chart_data.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace xlsx {

ChartData::ChartData(const ExportRequest& request)
    : request_(request), columns_(request.chart ? request.written.size() : 0) {}

void ChartData::add(const Value* row) {
  constexpr std::size_t kMostKeptBytes = 256 << 10;
  if (columns_.empty()) return;
  const std::size_t x = request_.chart->x;
  add_date(row[x]);
  ++row_count_;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    Column& column = columns_[i];
    const Value& value = row[i];
    bytes_ += sizeof value + (i == x && value.kind == Kind::kText ? value.size : 0);
    if (bytes_ <= kMostKeptBytes)
      column.values.emplace_back(
          i == x || !kKindsWithBytes.has(value.kind) || value.kind == Kind::kDecimal ? value : Value());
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

bool ChartData::is_numeric(std::size_t column) const {
  // A formula may get its results later.
  if (request_.written[column].formula && columns_[column].filled == 0) return true;
  return columns_[column].amounts > 0 && 2 * columns_[column].amounts >= columns_[column].filled;
}

std::vector<std::size_t> ChartData::usual_series() const {
  std::vector<std::size_t> found;
  bool has_blank_column = false;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const ExportRequest::Column& column = request_.written[i];
    const bool is_key = (!column.formula && column.source == request_.split_by) ||
                        std::ranges::find(request_.subtotals, i) != request_.subtotals.end();
    // A lone column is drawn over the numbers of its rows.
    if ((i == request_.chart->x && columns_.size() > 1) || (is_key && columns_.size() > 2) ||
        column.width == 0.0)
      continue;
    has_blank_column = has_blank_column || columns_[i].filled == 0;
    if (is_numeric(i)) found.push_back(i);
  }
  if (found.empty() && !has_blank_column) {
    fail(
        "a chart needs a numeric column besides the one that gives its labels; if it holds numbers as text, "
        "give it a "
        "numeric type in `types`");
  }
  // Beside amounts, percentages would not show.
  const auto is_percentage = [&](std::size_t i) {
    return request_.written[i].format.value_or("").find('%') != std::string::npos;
  };
  if (!std::ranges::all_of(found, is_percentage)) std::erase_if(found, is_percentage);
  if (request_.chart->is == ExportRequest::Chart::Is::kPie && !found.empty()) found = {found[0]};
  return found;
}

std::vector<std::size_t> ChartData::series() const {
  constexpr std::size_t kMostSeries = 255;
  std::vector<std::size_t> found = request_.chart->y;
  for (const std::size_t column : found) {
    if (columns_[column].filled > 0 && !is_numeric(column)) {
      fail(
          "chart: the column {} is not numeric; if it holds numbers as text, give it a numeric type in "
          "`types`",
          quote_name(request_.written[column].name));
    }
  }
  if (found.empty()) found = usual_series();
  if (found.size() > kMostSeries)
    fail("a chart holds at most {} numeric columns, and there are {}", kMostSeries, found.size());
  return found;
}

}  // namespace xlsx
