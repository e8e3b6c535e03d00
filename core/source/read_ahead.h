#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/model/workbook.h"
#include "core/source/sheet_cache.h"

namespace xlsx {

/// Threads that decode sheets before a read comes to them. Each opens workbooks of its own, and never calls
/// the host. They report nothing: a task that fails gives no sheets, so the read goes to the file and meets
/// the same error in its usual place.
class ReadAhead {
 public:
  /// A sheet that takes more in the file is left to stream, because it would have to be held whole.
  static constexpr std::uint64_t kLargestSheet = 128 << 20;

  struct Task {
    Source source;
    /// Runs on another thread. A task without it is skipped.
    std::function<std::vector<const Sheet*>(const Workbook&)> choose{};
  };

  ReadAhead(std::vector<Task> tasks, std::size_t thread_count, Resources& resources,
            const ReadingOptions& options);
  ReadAhead(const ReadAhead&) = delete;
  ReadAhead& operator=(const ReadAhead&) = delete;
  ~ReadAhead();

  /// Waits for a task if a thread has begun it. Nothing if none has, or if it failed. Tasks must be taken in
  /// order, and those that are passed over are dropped.
  std::optional<FetchedSheets> take(std::size_t task);

 private:
  class Crew;

  Resources& resources_;
  std::uint64_t forks_at_start_;
  std::unique_ptr<Crew> crew_;
};

}  // namespace xlsx
