#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "core/layout/body/body_rows.h"
#include "core/layout/body/row_describer.h"
#include "core/layout/body/table_end.h"
#include "core/layout/rows/thresholds.h"

namespace xlsx {

/// The data rows of a table. A row that is not plainly a record waits, with the rows after it, until a record
/// or the table's end shows what it is.
class Body {
 public:
  struct Setup {
    BodyRows::Bounds bounds;
    /// Of the Excel table, or 0.
    std::uint32_t totals_row = 0;
    /// Nothing if the user has not said.
    std::optional<bool> has_sections{};
    /// Whether another table below this one stays in the grid, to be read next.
    bool leaves_other_table = false;
    /// As in SkippedLabels::Wanted.
    std::size_t values_to_fill = 0;
  };

  /// The grid must have handed out the header.
  Body(Grid& grid, const Options& options, const Setup& setup, const Header& header,
       const std::vector<HeldRow>& header_rows, Notes& notes);

  /// Valid until the next call; null at the end. A blank row that is kept has no cells.
  const Row* next() {
    const Row* row = keeps_blank_rows_ ? next_or_blank() : next_filled();
    if (row != nullptr && !skipped_ && !row->cells.empty()) sections_.enter(*row);
    if (row != nullptr && row->number > last_sure_row_) doubt_below_table(*row);
    return row;
  }

  /// What its first records are like.
  [[nodiscard]] const TableShape& shape() const { return shape_; }
  /// The rows that shape() was judged by. Only before next().
  [[nodiscard]] const RowQueue& first_rows() const { return rows_.ahead(); }
  /// The label of the section that the last row is in; empty before the first.
  [[nodiscard]] const std::string& section() const { return sections_.text(); }
  /// It changes with each section.
  [[nodiscard]] std::uint32_t section_number() const { return sections_.number(); }

  /// Whether skipped rows may have labels for the rows below them. Then call next_after_skipped(), not
  /// next().
  [[nodiscard]] bool heeds_skipped_rows() const { return skipped_.has_value(); }
  const Row* next_after_skipped();
  /// The values of the skipped rows between the last row and the one before it, within its section.
  [[nodiscard]] const SkippedLabels::Cells& skipped_cells() const { return skipped_cells_; }

 private:
  /// What becomes of a row that has waited.
  enum class Fate : std::uint8_t {
    kGiven,
    kWithin,       ///< it stays; its role may raise a doubt
    kBeforeTable,  ///< it stays, though it may be the title of another table
    kSpare,        ///< one of more spare rows than can wait
    kDoubtedEnd,   ///< it stays, though it may be a footer
  };
  struct Waiting {
    Fate fate;
    Role role;
  };

  const Row* next_or_blank();
  const Row* next_filled();
  /// Whether the row that is `index` rows after the next has a group of the outline below it.
  bool heads_group(std::size_t index);
  /// Returns the row if it is a record. Otherwise it waits.
  const Row* look_closely(const Row& row, bool is_above_group);
  void survey(const OddRow& first);
  void plan_within(const Stretch& stretch, std::size_t count);
  /// `stretch` ends above any other table.
  void plan_end(const Stretch& stretch);

  /// Acts on the next waiting row. Returns it if it stays.
  const Row* release();
  bool takes_as_section(const Row& row);
  void begin_section(SectionLabel label);
  void take_skipped_above(std::uint32_t row);
  /// Whether `subtotals` leaves out a row.
  [[nodiscard]] bool leaves_out(Role role) const;
  void doubt_below_table(const Row& row);
  void doubt_within(const Row& row, Role role);
  const Row* give_record(const Row& row) {
    notes_.end_run();
    if ((++given_count_ <= kMostHeldRows || !advised_labels_.empty()) && judges_rows_) remember_label(row);
    return &row;
  }
  void remember_label(const Row& row);
  /// The row's first text, if `skip_rows` can leave it out by that without taking records along.
  std::optional<std::string> own_label(const Row& row);

  Grid& grid_;
  Notes& notes_;
  std::optional<SkippedLabels> skipped_;
  BodyRows rows_;
  TableShape shape_;
  RowDescriber describer_;
  bool keeps_blank_rows_;
  /// With a count in `footer`, the user has said which rows are data.
  bool judges_rows_;
  bool keeps_footer_;
  Subtotals subtotals_;
  std::optional<bool> has_sections_;
  bool leaves_other_table_;
  /// That of the Excel table, until a row below it has been given.
  std::uint32_t last_sure_row_;

  /// One for each of the next rows of rows_.
  std::deque<Waiting> waiting_;
  /// Why each of the rows after those is left out, once the end is planned.
  std::vector<Message> footer_;
  bool has_planned_end_ = false;
  /// The count for `footer` that leaves out the doubted rows too.
  std::uint64_t doubted_footer_ = 0;
  std::uint64_t given_count_ = 0;
  /// Hashes of the labels of the first records, and of any later one that has a label which advice names.
  std::vector<std::size_t> record_labels_;
  std::unordered_set<std::size_t> advised_labels_;

  SectionPath sections_;
  /// How many rows had been given at the last label that was not skipped.
  std::optional<std::uint64_t> given_before_section_;
  /// Whether no row is in the section, as of the labels that are being taken.
  bool is_section_empty_ = false;
  SkippedLabels::Cells skipped_cells_;

  /// The row that comes after the blank rows that are being given.
  const Row* after_blanks_ = nullptr;
  std::uint32_t last_given_ = 0;
  Row blank_;
};

}  // namespace xlsx
