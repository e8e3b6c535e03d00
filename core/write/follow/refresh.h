#pragma once

#include <map>
#include <vector>

#include "core/write/follow/changes.h"

namespace xlsx {

/// Takes the saved results from a sheet's cells, which it must see in order. The other cells of an array
/// formula or a data table lose theirs too.
class ResultDropper {
 public:
  /// The cell must have its `r`.
  void drop(Node& cell);

 private:
  /// The areas that one formula fills, by their first column.
  std::map<std::uint32_t, Area> arrays_;
};

/// Makes the ranges in a changed sheet's own part follow its resized blocks: those of its validations and
/// conditional formats. It is for the root of a SheetEdit that is not yet finished.
void follow_resizes_in_sheet(Node& root, const SheetChange& change);

/// After the changed sheets are written: makes the rest of the workbook follow the resized blocks, and sees
/// to it that no result which may depend on the changed cells is kept.
void refresh_dependents(WorkbookEdit& book, const std::vector<SheetChange>& changes);

}  // namespace xlsx
