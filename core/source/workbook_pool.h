#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/format/open.h"
#include "core/settings/rules.h"
#include "core/source/pooled_workbook.h"

namespace xlsx {

/// `start` is when the statement began.
ReadingOptions reading_options(
    const Rules& rules, std::chrono::system_clock::time_point start = std::chrono::system_clock::now());

/// The workbooks of one read, which may come back to a source many times, as the inner side of a join does.
/// It sees each pattern and each file as they were at first, or fails.
class WorkbookPool {
 public:
  using Open = std::function<std::unique_ptr<Workbook>(const Source&, Resources&, const CacheUse&,
                                                       const ReadingOptions&)>;

  explicit WorkbookPool(Resources& resources, CacheUse cache = {}, ReadingOptions options = {},
                        Open open = open_workbook)
      : resources_(resources),
        cache_(std::move(cache)),
        options_(std::move(options)),
        open_(std::move(open)) {}

  [[nodiscard]] Resources& resources() const { return resources_; }
  [[nodiscard]] const ReadingOptions& options() const { return options_; }
  /// The files that a source stands for, as they were the first time. A pattern that matches nothing is an
  /// Error.
  std::vector<Source> expand(const Source& source);
  [[nodiscard]] bool has_cached(const Source& source) const {
    return cache_.cache && cache_.cache->has_sheet_of(source.path, options_);
  }
  /// The last workbook stays open, so that reading its sheets one by one costs no more than reading them all.
  std::shared_ptr<PooledWorkbook> open(const Source& source);
  void close() noexcept {
    last_.reset();
    resources_.last_archive().reset();
  }
  /// The files that `bad_files` has left out.
  std::unordered_set<std::string>& skipped_files() { return skipped_files_; }
  /// Whether each path that was opened still leads to the version that was read.
  [[nodiscard]] bool are_files_unchanged() const;

 private:
  Resources& resources_;
  CacheUse cache_;
  ReadingOptions options_;
  Open open_;
  std::unordered_map<std::string, std::vector<Source>> expansions_;
  std::unordered_map<std::string, FileVersion> versions_;
  std::unordered_set<std::string> skipped_files_;
  std::shared_ptr<PooledWorkbook> last_;
};

}  // namespace xlsx
