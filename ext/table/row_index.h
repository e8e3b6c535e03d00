#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/arena.h"
#include "ext/table/band_index.h"
#include "ext/table/plan.h"

namespace xlsx {

/// Serves the inner side of a join from memory. SQLite builds no index on a virtual table, and would
/// read the file again for each outer row. Rows are taken from the source only as far as they are needed.
class RowIndex final : public RowStream {
 public:
  RowIndex(RowStream& source, const Plan& plan, Resources& resources);

  /// Goes back to before the first row that may satisfy the plan's terms, given xFilter's values.
  void seek(std::span<sqlite3_value*> values);
  bool next() override;
  /// Takes all the rows that are left. The source is not used again.
  void complete() {
    while (take_row()) {
    }
  }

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

  /// How the rows that are asked for are found.
  enum class Walk : std::uint8_t { kChains, kBand, kAll };

  /// Works out the hashes of the keys to look for. False if the keys rule out no row.
  bool find_wanted_hashes(std::span<sqlite3_value*> values);
  bool seek_band(std::span<sqlite3_value*> values);
  void sort_for_bands(int column);
  /// The first row from `row` on in its bucket that has this hash, or kNone.
  [[nodiscard]] std::uint32_t first_with(std::uint64_t hash, std::uint32_t row) const;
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

  std::optional<BandIndex> bands_;
  /// How many rows the index has offered to SQLite, which tells when sorting would pay.
  std::uint64_t offered_ = 0;

  Walk walk_ = Walk::kChains;
  /// The hashes of the keys to look for, sorted.
  std::vector<std::uint64_t> wanted_hashes_;
  std::vector<std::uint64_t> partners_;
  /// A heap of the next held row for each wanted hash, so that rows come in their own order.
  std::vector<std::uint32_t> heads_;
  std::span<const std::uint32_t> band_;
  std::uint32_t next_row_ = 0;
};

}  // namespace xlsx
