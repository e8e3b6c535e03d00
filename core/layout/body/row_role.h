#pragma once

#include <cstdint>

#include "core/layout/body/running_sums.h"

namespace xlsx {

enum class TotalWord : std::uint8_t { kNone, kInLabel, kWholeLabel };

/// Which other rows a row gathers, and what else says that it is a total.
struct SumTraits {
  bool has_amounts = false;
  /// Its best match with other rows.
  SumMatch match;
  bool by_formula = false;
  /// Whether the rows that it gathers are a group of the outline, one level or more below it.
  bool by_outline = false;
  /// The rows that it gathers; 0 if they are not known.
  std::uint32_t top = 0;
  std::uint32_t bottom = 0;
  bool gathers_all = false;
  bool stands_above = false;
  /// It looks like the sum of the rows below it, though no formula or outline proves that.
  bool may_sum_below = false;
  /// It is the difference of two earlier totals, as a profit is.
  bool combines_totals = false;
  bool exceeds_records = false;

  /// A word for a total in any of its texts, and a text such as `Average`.
  bool has_word = false;
  bool has_summary_word = false;
  bool has_balance_word = false;
  bool has_label = false;
  /// One that the first record of its group does not have.
  bool has_own_label = false;
  bool has_own_date = false;
  /// Whether it leaves out a label that this record has, or repeats the heading above that.
  bool lacks_key = false;
  /// With texts of its own, where the records have two or more.
  bool fills_every_text = false;
  /// Bold, unlike that record.
  bool is_emphasized = false;
  bool closes_outline = false;
  bool follows_total = false;
  bool follows_any_total = false;
  /// It is one of the first rows below a total of several groups.
  bool follows_grand_total = false;
};

/// All that the rules ask about a row below the header.
struct RowTraits {
  std::uint32_t number = 0;
  bool follows_gap = false;
  std::size_t cells = 0;
  /// Numbers and dates, and marks for missing ones in the columns that hold such.
  std::size_t values = 0;
  /// Cells that would name a column of values; see TableShape::is_name.
  std::size_t names = 0;
  /// Whether it fills a column that neither the header nor a sampled record does.
  bool fills_other_column = false;
  /// Whether it leaves blank a column that every sampled record fills, and such a column of text.
  bool lacks_usual_cell = false;
  bool lacks_usual_text = false;
  /// It has fewer than half as many cells as most records.
  bool is_sparse = false;
  /// How many columns it leaves blank that most records fill.
  std::size_t lacks_common_cells = 0;
  bool starts_with_word = false;
  /// That word stands where the records have a date or a number.
  bool has_word_for_key = false;
  /// It has only marks such as `****`, as a line does.
  bool is_line = false;
  /// One text cell in a table of several columns.
  bool is_lone_label = false;
  bool reads_as_note = false;
  bool repeats_header = false;
  /// One cell in the place of the table's own title, with another text.
  bool is_other_title = false;
  /// Whether it repeats a name of the header, and gives a new one to a column of values.
  bool renames_values = false;
  /// Figures after a gap, under a label that stands where the records have values, and without their text.
  bool is_summary = false;
  /// Whether it has only names, and those differ from each other or one of them is in the header too.
  bool reads_as_header = false;

  TotalWord total_word = TotalWord::kNone;
  bool is_totals_of_excel_table = false;
  /// See looks_spare.
  bool is_spare = false;
  bool has_formula = false;
  /// Whether it fills the column where the records start.
  bool fills_stub = false;
  SumTraits sums;
};

/// What a row is by itself. Its place in the table decides what becomes of it; see table_end.h and body.h.
enum class Role : std::uint8_t {
  kRecord,
  kStray,  ///< a record of another shape, or something else
  kLabel,
  kNote,
  kSpare,
  kSubtotal,  ///< it surely gathers other rows, and is no more than their total
  kNamedSum,  ///< it gathers other rows, under a name of its own or with too little proof to be a subtotal
  kTotals,    ///< its label or place says that it is a total
  kSum,       ///< perhaps a subtotal
  kBalance,   ///< the opening or closing balance of an account
  kFigures,   ///< amounts without the labels of a record: one of them, unless it ends the table
  kNamesake,  ///< a full record whose label is a word for a total
  kRepeatedHeader,
  kOtherHeader,
};

Role role_of(const RowTraits& row);

/// A row that is not plainly a record, or that follows such a row.
struct OddRow {
  Role role;
  RowTraits traits;
  /// A later formula gathers it, so it is not left out.
  bool is_gathered = false;

  [[nodiscard]] bool is_total() const {
    return role == Role::kSubtotal || role == Role::kNamedSum || role == Role::kTotals;
  }
};

}  // namespace xlsx
