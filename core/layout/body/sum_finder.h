#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/layout/body/row_formulas.h"
#include "core/layout/body/row_role.h"
#include "core/layout/rows/grid.h"
#include "core/words/vocabulary.h"

namespace xlsx {

/// The rows below the one that is being described.
struct RowsBelow {
  RowWindow& window;
  std::size_t first;

  [[nodiscard]] const Row* at(std::size_t index) const { return window.peek(first + index); }
};

/// Finds which other rows a row gathers, by its formulas, by arithmetic and by the outline.
class SumFinder {
 public:
  /// `first_rows` are those that `shape` was judged by.
  SumFinder(Grid& grid, const TableShape& shape, const RowQueue& first_rows, const Header& header);

  /// Every row must be given to this. It is false for most records, at little cost.
  bool may_gather(const Row& row) {
    looks_below_ = (!row.formulas.empty() && formulas_.may_gather(row)) || expects_sums_of_next_rows_;
    for (const std::size_t position : label_positions_) {
      const Value* label = position < row.cells.size() ? &row.cells[position].value : nullptr;
      if (label != nullptr && label->kind == Kind::kText)
        looks_below_ |= may_name_a_total(label->flags == 0 ? label->text() : trim(label->text()));
    }
    const bool is_a_sum = sums_.add(row);
    return is_a_sum || looks_below_ || row.outline_level != level_ || row.cells.size() < usual_cells_ ||
           (starts_.size() > 1 && may_close_group(row));
  }
  /// Whether describe() needs the rows below that row. It does too if the next row is deeper in the outline.
  [[nodiscard]] bool looks_below() const { return looks_below_; }
  /// Whether rows of this sheet may sum up the groups of the outline that follow them.
  [[nodiscard]] bool has_summaries_above() const { return has_summaries_above_; }

  /// For the row that was given last. Then settle() must follow.
  SumTraits describe(const Row& row, bool follows_gap, std::optional<RowsBelow> below);
  void settle(const Row& row, Role role, const RowTraits& all);

 private:
  using Totals = RunningSums::Totals;
  /// The first record of a group, whose labels the group's subtotal may repeat.
  struct Keys {
    std::vector<std::uint32_t> columns;
    std::vector<std::size_t> hashes;
    /// Of the label above the group, or 0.
    std::size_t heading = 0;
    bool is_bold = false;
    bool is_known = false;
  };
  /// A place where a group of rows may start.
  struct Start {
    std::uint64_t count = 0;
    std::uint32_t row = 0;
    /// Higher after a row that closes more; the lowest are forgotten first.
    std::size_t rank = 0;
    Totals totals{};
    Keys keys{};
  };

  [[nodiscard]] bool may_close_group(const Row& row) const;
  [[nodiscard]] bool is_label(const Cell& cell, const Row& row) const;
  [[nodiscard]] bool is_bold(const Row& row) const;
  [[nodiscard]] Keys keys_of(const Row& row) const;
  void describe_labels(const Row& row, const Keys& keys, SumTraits& traits) const;
  void describe_formulas(const Row& row, const Row* next, SumTraits& traits) const;
  [[nodiscard]] SumMatch compare_from(const Start& start, double sign = 1) const;
  const Start* match_above(const Row& row, SumTraits& traits) const;
  void match_recent_rows(SumTraits& traits) const;
  void match_group_below(const Row& row, const RowsBelow& below, SumTraits& traits) const;
  [[nodiscard]] bool sums_next_rows(const RowsBelow& below, const SumTraits& traits) const;
  [[nodiscard]] bool combines_totals() const;
  [[nodiscard]] Start start_here(std::uint32_t row, std::size_t rank) const;
  void add_start(std::uint32_t row, std::size_t rank);
  void count_record(const Row& row);

  const TableShape& shape_;
  const Styles& styles_;
  RunningSums sums_;
  RowFormulas formulas_;
  /// Where a full record has its first texts, among its cells.
  std::vector<std::size_t> label_positions_;
  /// How many columns of text most records fill.
  std::size_t text_columns_ = 0;
  /// A row with fewer cells gets a close look. So does any row while a group's first record is to come.
  std::size_t usual_cells_ = SIZE_MAX;
  bool looks_below_ = false;
  bool says_summaries_above_;
  bool has_summaries_above_ = false;
  bool has_summed_below_ = false;
  /// At the first record, and from there on if that is the sum of the rows below it.
  bool expects_sums_of_next_rows_ = true;

  std::vector<Start> starts_;
  /// For each level of the outline, where the rows start that are deeper.
  std::array<Start, Row::kDeepestLevel + 1> outline_starts_{};
  std::uint8_t level_ = 0;
  /// The amounts of the last rows that gathered others.
  std::vector<Totals> last_totals_;
  bool follows_total_ = false;
  /// The count of rows up to which they are near below a total of all, or 0.
  std::uint64_t end_of_grand_total_ = 0;
};

}  // namespace xlsx
