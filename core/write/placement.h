#pragma once

#include <cstdint>
#include <string>

#include "core/write/edit/request.h"
#include "core/write/edit/workbook_edit.h"

namespace xlsx {

/// The sheet that a request without `split_by` writes to, which may not be there yet.
std::string sheet_name_for(WorkbookEdit& book, const ExportRequest& request);

/// Where `range` says to start, if it is a cell or an area; else A1.
Address corner_for(const ExportRequest& request);

/// How the rows get into a sheet that is there.
enum class Placement : std::uint8_t {
  kNewPart,  ///< a worksheet takes the place of a sheet that can hold no cells
  kWholeSheet,
  kAmongCells,   ///< as SheetFill finds for the request
  kAtFirstCell,  ///< the sheet has no values, but comments, links or merges that were not asked to go
};

/// It is an Error if the request may not change that sheet, or asks for what that way can't give.
Placement placement_in(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet,
                       const ExportRequest& request);

}  // namespace xlsx
