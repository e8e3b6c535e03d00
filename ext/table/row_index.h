#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/arena.h"
#include "ext/table/plan.h"

namespace xlsx {

/// Serves the inner side of a join from memory. SQLite builds no index on a virtual table, and would
/// read the file again for each outer row. Rows are taken from the source only as far as they are needed.
class RowIndex final : public RowStream {
 public:
  RowIndex(RowStream& source, const Plan& plan, Resources& resources);

  /// Goes back to before the first row that may satisfy the plan's equalities, given xFilter's values.
  void seek(std::span<sqlite3_value*> values);
  bool next() override;

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  struct Entry {
    const Value* values;
    std::int64_t rowid;
    std::uint64_t hash;
    /// The next row of the same bucket.
    std::uint32_t next;
  };
  struct Bucket {
    std::uint32_t first = kNone;
    std::uint32_t last = kNone;
  };

  bool take_row();
  void link(std::uint32_t row);
  Bucket& bucket_of(std::uint64_t hash) { return buckets_[(hash * 0x9E3779B97F4A7C15U) >> bucket_shift_]; }
  /// The next row that is held and may match, or kNone.
  std::uint32_t next_held();

  RowStream& source_;
  const Plan& plan_;
  std::vector<std::size_t> kept_columns_;
  bool is_complete_ = false;
  Arena text_;
  Arena rows_;
  std::vector<Entry> entries_;
  std::vector<Bucket> buckets_;
  unsigned bucket_shift_;
  Reservation memory_;

  std::uint64_t wanted_hash_ = 0;
  bool wants_all_ = false;
  bool wants_none_ = false;
  std::uint32_t current_ = kNone;
};

}  // namespace xlsx
