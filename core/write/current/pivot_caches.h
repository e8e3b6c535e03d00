#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/write/current/current_cells.h"

namespace xlsx {

/// A workbook's pivot caches. One that reads changed cells is stale: it is emptied with its pivot tables, and
/// refreshed when the workbook is opened.
class PivotCaches {
 public:
  explicit PivotCaches(WorkbookEdit& book);

  /// Finds the caches for which `was_changed` is true of a source, or which read the pivot tables of such a
  /// cache. False if no more are stale than before.
  bool find_stale(const std::function<bool(const calc::Range&)>& was_changed);
  /// The cells of the pivot tables whose caches are stale.
  [[nodiscard]] const Edits::Areas& stale_cells() const { return stale_cells_; }
  /// Empties the stale ones, but for their cells, and logs it.
  void empty_stale(CurrentCells& cells, bool hides_bounds);

 private:
  struct Pivot {
    const SheetEntry* sheet;
    Node* root;
  };

  struct Cache {
    std::string part;
    std::vector<calc::Range> sources{};
    std::vector<Pivot> pivots{};
    bool is_stale = false;
  };

  void drop_records(const Cache& cache);
  std::vector<Node*> slicers_of(const Cache& cache);
  void empty_charts(const std::set<std::string>& pivot_names);

  WorkbookEdit& book_;
  std::vector<Cache> caches_;
  Edits::Areas stale_cells_;
};

}  // namespace xlsx
