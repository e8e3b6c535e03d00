#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "ext/table/narrowing.h"
#include "ext/table/row_index.h"
#include "ext/table/rowid_spaces.h"

namespace xlsx {

/// What the scans of one use of a table share.
struct SharedRead {
  explicit SharedRead(Table& table);

  /// While this token lives, each scan adds to the table's problems and does not clear them.
  std::shared_ptr<void> open_log;
  Job job;
  RowidSpaces rowids;
  std::size_t scan_count = 0;
  /// Whether it has outlived a cursor; see ParkedReads.
  bool was_parked = false;
};

/// One use of a table under one plan. The first time it streams. Asked again with the same arguments,
/// it reads into an index.
class Scan {
 public:
  Scan(Table& table, SharedRead& read, int plan_number, const char* plan_text);

  /// The rows for xFilter's values; null if there are none.
  RowStream* start(std::span<sqlite3_value*> values);
  /// The argument that was given, or else the table's own.
  [[nodiscard]] Value argument(std::size_t index) const {
    return request_.arguments[index] ? request_.argument(index) : own_arguments_[index].get();
  }
  /// Lets go of the source. An index stays only if it has all the rows.
  void park() noexcept;

 private:
  enum class State : std::uint8_t {
    kClosed,     ///< Nothing has been read with the current arguments.
    kStreaming,  ///< The rows were asked for once, and come straight from the source.
    kIndexed,    ///< The rows were asked for again, and come through `index_`.
  };

  /// What is remembered of an argument so that its bytes need not be compared again. Comparing a BLOB for
  /// each outer row would make a join quadratic.
  struct SeenArgument {
    /// Where a bound parameter lies. It neither moves nor changes while its statement runs.
    const char* parameter = nullptr;
    std::size_t hash = 0;
  };

  /// Stores the arguments in the request. If one differs from the last time, the scan is closed.
  void take_arguments(std::span<sqlite3_value*> values);
  void close();
  void open();
  void open_index();

  Table& table_;
  SharedRead& read_;
  State state_ = State::kClosed;
  Plan plan_;
  Request request_;
  std::vector<SeenArgument> seen_;
  /// Only those that the plan lacks are set.
  std::vector<OwnedValue> own_arguments_;
  /// The filters that the source was opened with. They are dropped once they change with the outer row,
  /// because each change would cost another read.
  std::optional<Narrowing> narrowing_;
  std::unique_ptr<RowStream> stream_;
  std::optional<RowIndex> index_;
};

}  // namespace xlsx
