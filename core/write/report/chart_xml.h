#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/address.h"
#include "core/write/edit/schema.h"
#include "core/write/report/chart_data.h"
#include "core/write/report/record_runs.h"

namespace xlsx {

/// All that a chart's part is made from.
struct ChartPlan {
  const ExportRequest& request;
  const ChartData& data;
  std::vector<std::size_t> series;
  std::string_view sheet;
  /// The records, with the subtotals among them.
  Area area;
  const RecordRuns& records;
  const PackageDialect& dialect;
  DateSystem date_system;
};

/// Such as `Total by Region`.
std::string chart_caption(const ChartPlan& plan);
/// The root element of the part. It spells out every colour, since a workbook need not have a theme.
std::string chart_xml(const ChartPlan& plan);

}  // namespace xlsx
