#pragma once

#include <cstdint>
#include <optional>
#include <unordered_set>

#include "core/layout/notes.h"

namespace xlsx {

/// Keeps the footer out of a stream of rows, by holding back those that may turn out to be the last.
class Footer {
 public:
  struct Setup {
    /// How many rows to leave out; nothing to judge them by their looks.
    std::optional<std::uint32_t> count;
    std::size_t table_width = 0;
    /// The totals row of the Excel table, or 0.
    std::uint32_t totals_row = 0;
  };

  Footer(const Setup& setup, Notes notes, Resources& resources);

  /// Whether the row may be given at once. If not, it is held.
  bool passes(const Row& row, bool follows_blank_row);
  /// A held row that is now known to be data, valid until the next call; else null.
  const Row* release() {
    if (releasable_ == 0) return nullptr;
    --releasable_;
    return &held_.pop();
  }
  /// There are no more rows: what is still held is the footer.
  void finish();

 private:
  bool has_sum_above(const Row& row);
  bool is_totals(const Row& row);
  [[nodiscard]] bool is_note(const Row& row, bool follows_blank_row) const;
  void release_all();

  Setup setup_;
  /// The shared formulas that are a sum of the cells above, as their first cells are.
  std::unordered_set<std::uint32_t> shared_sums_;
  Notes notes_;
  RowQueue held_;
  std::size_t releasable_ = 0;
  /// Whether the first held row is a totals row. The others are notes.
  bool holds_totals_ = false;
  bool is_totals_by_sum_alone_ = false;
  /// The last row that had a sum of the cells above it.
  std::uint32_t last_sum_row_ = 0;
  std::uint32_t previous_row_ = 0;
  /// The first of a run of notes that is too long to be a footer.
  std::optional<HeldRow> long_notes_;
};

}  // namespace xlsx
