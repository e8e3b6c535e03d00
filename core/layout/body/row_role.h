#pragma once

#include <cstdint>

#include "core/layout/body/running_sums.h"

namespace xlsx {

enum class TotalWord : std::uint8_t { kNone, kInLabel, kWholeLabel };

/// All that the rules ask about a row below the header.
struct RowTraits {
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
  /// A SUM or SUBTOTAL of the cells above it, where the row above has none.
  bool has_sum_formula = false;
  RunningSums::Match sums;
};

/// What a row is by itself. Its place in the table decides what becomes of it; see table_end.h and body.h.
enum class Role : std::uint8_t {
  kRecord,
  kStray,  ///< a record of another shape, or something else
  kLabel,
  kNote,
  kTotals,
  kSum,  ///< perhaps a subtotal
  kRepeatedHeader,
  kOtherHeader,
};

Role role_of(const RowTraits& row);

}  // namespace xlsx
