#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/layout/body/sections.h"
#include "core/layout/header/header.h"

namespace xlsx {

/// Keeps what the rows that `hidden=skip` and `skip_rows` leave out pass on to the rows below them. Any
/// number of them may come before the first record, so it keeps no rows and does not know the table's shape.
class SkippedLabels {
 public:
  struct Wanted {
    bool sections = false;
    /// How many of a column's last different values `fill_down` may need, since some count as blank.
    std::size_t values = 0;
  };
  struct HeldCell {
    OwnedValue value;
    std::uint32_t style;
  };
  /// By sheet column, from the top down.
  using Cells = std::map<std::uint32_t, std::vector<HeldCell>>;
  /// What is left of the skipped rows between two rows that stay, or of some of them.
  struct Run {
    std::uint32_t row_above;
    std::uint32_t last_row = 0;
    /// The last labels, which adjoin.
    std::deque<SectionLabel> labels{};
    /// The values below those labels.
    Cells cells{};
    /// If the run is one row of two texts, which is a label if the second stands in the table's stub.
    std::optional<SectionLabel> label_with_margin{};
  };

  SkippedLabels(Wanted wanted, const Header& header, const std::vector<HeldRow>& header_rows,
                const Styles& styles)
      : wanted_(wanted), styles_(styles), header_(header), header_rows_(header_rows) {}

  /// `row_above` is the last row that stayed. `is_by_pattern` if `skip_rows` matches the row.
  void add(const Row& row, std::uint32_t row_above, bool is_by_pattern);
  /// The first run that is left, if it ends above this row.
  std::optional<Run> take_above(std::uint32_t row);

 private:
  [[nodiscard]] bool is_totals(const Row& row, bool is_by_pattern) const;
  [[nodiscard]] bool repeats_header(const Row& row) const;
  void keep(const Cell& cell, Cells& cells) const;

  Wanted wanted_;
  const Styles& styles_;
  const Header& header_;
  const std::vector<HeldRow>& header_rows_;
  std::deque<Run> runs_;
};

}  // namespace xlsx
