#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/write/follow/dependencies.h"
#include "core/write/follow/range_follower.h"

namespace xlsx {

/// Finds the pivot caches that read changed cells, and has them refreshed when the workbook is opened.
class PivotCaches {
 public:
  /// Makes their source ranges follow, and adds to `dependencies` what they read and which sheets show them.
  PivotCaches(WorkbookEdit& book, const RangeFollower& follower, Dependencies& dependencies);

  /// Whether a cache reads cells of that sheet.
  [[nodiscard]] bool reads(Dependencies::Id sheet) const { return !sources_[sheet].empty(); }
  /// Notes that these cells change when `cause` does.
  void note_cells(const Dependencies::Cells& cells, Dependencies::Id cause);
  void refresh(const std::vector<bool>& is_stale);

 private:
  struct Cache {
    Dependencies::Id id;
    Node* root;
  };
  struct CacheSource {
    Dependencies::Id cache;
    Area area;
  };

  Dependencies::Id open_cache(const std::string& part);
  void add_source(Dependencies::Id cache, Node& source);

  WorkbookEdit& book_;
  const RangeFollower& follower_;
  Dependencies& dependencies_;
  std::map<const Node*, Cache> caches_;
  /// By sheet.
  std::vector<std::vector<CacheSource>> sources_;
};

}  // namespace xlsx
