#pragma once

#include <optional>
#include <vector>

#include "core/definition/options.h"
#include "core/layout/header/author_marks.h"
#include "core/layout/header/band_names.h"
#include "core/layout/header/header_matcher.h"
#include "core/layout/rows/notes.h"

namespace xlsx {

/// The header of the table at the top of a grid, as it is told or found.
class TableHeader {
 public:
  /// Which of several tables that lie one above another is wanted.
  enum class Wanted : bool { kFirst, kMain };

  /// `table` is the Excel table that the option `range` names. No row is taken from the grid, but for hidden
  /// ones that are to be skipped.
  TableHeader(Grid& grid, const Options& options, const HeaderMatcher& matcher,
              const std::optional<ExcelTable>& table, Wanted wanted);

  [[nodiscard]] const Header& get() const { return header_; }
  /// Takes the same header with fewer names.
  void narrow(Header narrower) { header_ = std::move(narrower); }
  /// The row that was told, or that has most of the names.
  [[nodiscard]] std::uint32_t main_row() const { return main_row_; }
  /// Whether its last row alone gives the same names. Only before pass().
  [[nodiscard]] bool is_named_by_last_row() const;

  /// Takes its rows and those above it from the grid, and logs them. `bounding` is the Excel table that was
  /// found.
  void pass(Notes& notes, const std::optional<ExcelTable>& bounding);
  /// A label in that place then starts a section, and no other table.
  void forget_place_of_title() { header_.title_column = 0; }
  /// These are for after pass().
  [[nodiscard]] const std::vector<HeldRow>& rows() const { return rows_; }
  [[nodiscard]] const std::string& title() const { return header_.title; }
  /// Its rows of labels from the top down, without those of units. For several rows this takes a pass over
  /// the sheet.
  std::vector<HeaderLevel> levels(std::uint32_t last_column);

 private:
  void take_rows(std::uint32_t first_row, std::uint32_t last_row);
  void search(Wanted wanted);
  /// Takes the best guess, and returns the others.
  std::vector<std::size_t> guess(TopRows& rows, const AuthorMarks& marks, Wanted wanted);
  void take_band(std::optional<std::size_t> anchor, const AuthorMarks& marks);
  /// The Excel table whose first row is the grid's, if the sheet has no other.
  [[nodiscard]] std::optional<ExcelTable> table_at_top() const;
  [[nodiscard]] std::vector<const Row*> rows_between(std::uint32_t first_row, std::uint32_t last_row) const;
  [[nodiscard]] std::string confirming_value() const;
  [[nodiscard]] std::string describe_left_out(std::size_t index) const;
  void report_doubts(Notes& notes) const;
  void doubt_default_names(Notes& notes) const;

  Grid& grid_;
  const Options& options_;
  const HeaderMatcher& matcher_;
  LabelMarks marks_;
  Header header_;
  std::uint32_t main_row_ = 0;
  /// Nothing if the header was told.
  std::optional<HeaderBand> band_;
  /// A close second choice that gives another table: the row of its header, or 0 for none.
  std::optional<std::uint32_t> rival_row_;
  /// How many rows at the top belong to other tables.
  std::size_t rows_of_other_tables_ = 0;
  std::vector<HeldRow> rows_;
};

}  // namespace xlsx
