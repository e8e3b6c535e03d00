#pragma once

#include <functional>
#include <string_view>

#include "core/write/edit/request.h"
#include "core/write/edit/workbook_edit.h"
#include "core/write/sheet/sheet_edit.h"

namespace xlsx {

/// Where the rows of a report went. A row that it lacks is 0.
struct WrittenRows {
  std::uint32_t header_row = 0;
  /// With the subtotals among them. Without any, its bottom is above its top.
  Area records{};
  std::uint32_t totals_row = 0;
  /// From the title to the totals.
  Area whole{};
  /// Some formulas look outside their rows, and have no results yet.
  bool lacks_results = false;
};

/// Takes the `row` elements of a report, and finishes their sheet.
class ReportSink {
 public:
  virtual ~ReportSink() = default;

  /// Whether the sheet has other cells, whose widths and page set-up are to stay.
  [[nodiscard]] virtual bool shares_sheet() const = 0;
  virtual void add_row(std::string_view xml) = 0;
  /// After the last row, and before anything is added to the root of the sheet.
  virtual void end_rows(const WrittenRows& written) = 0;
  /// The title and the header are known last, and go before the other rows.
  virtual void finish(std::string_view first_rows) = 0;
};

/// Writes the rows with the title, header, totals and all else that is asked for. The title, or else the
/// header, starts at `corner`.
WrittenRows write_report(WorkbookEdit& book, const SheetEntry& sheet, SheetEdit& edit,
                         const ExportRequest& request, ExportRows& rows, Address corner, ReportSink& sink);

/// The same as all that a sheet holds. `edit` has the sheet with no cells, and `after_rows` is as end_rows().
WrittenRows write_whole_sheet(WorkbookEdit& book, const SheetEntry& sheet, SheetEdit& edit,
                              const ExportRequest& request, ExportRows& rows, Address corner,
                              std::function<void(const WrittenRows&)> after_rows = {});

}  // namespace xlsx
