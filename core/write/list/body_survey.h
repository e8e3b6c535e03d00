#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "core/formula/copies.h"
#include "core/write/list/site.h"

namespace xlsx {

/// The formula with which a column is filled down.
struct ColumnFormula {
  CopiedFormula formula;
  /// The row that it is written for.
  std::uint32_t row = 0;
  bool is_array = false;
  bool is_dynamic = false;
  /// Other rows have copies of it.
  bool is_filled_down = false;
  /// The last row has a constant in its place.
  bool is_overtyped = false;
};

/// How far above its own row, or below it, a formula's relative references reach in its sheet.
std::uint32_t rows_read_above(const ColumnFormula& model);
std::uint32_t rows_read_below(const ColumnFormula& model);

/// What the body of a list holds. A row that it lacks is 0.
struct BodyContents {
  /// With no row, it is above the body's top.
  std::uint32_t bottom = 0;
  Address last_constant{};
  /// The last row, down to the last record, that has a cell beside the list.
  std::uint32_t last_flanked_row = 0;
  /// The last row that has a cell, and its formulas by their columns.
  std::uint32_t last_filled_row = 0;
  std::map<std::uint32_t, ColumnFormula> formulas{};

  [[nodiscard]] std::uint32_t last_record() const { return last_constant.row; }
};

struct BodySurvey {
  BodyContents body;
  /// The first and the last row below the body and any totals row of its Excel table that have a cell in its
  /// columns.
  std::uint32_t first_row_below = 0;
  std::uint32_t last_row_below = 0;
  /// The formulas of the body's first row.
  std::map<std::uint32_t, std::string> first_formulas{};
  /// The columns in which that row has a constant.
  std::set<std::uint32_t> first_constants{};
  bool has_hidden_rows = false;
  /// Whether a row of formulas that gather the body ends it.
  bool has_total = false;
  /// A total below the body that is typed, and so can't follow it.
  Address typed_total{};
  /// A row below the body that may be a record all the same.
  Address doubtful_row{};
  /// Where the records start, if the body's first rows turn out to be blank, units or an amount brought
  /// forward.
  std::uint32_t true_top = 0;
  std::uint32_t first_record = 0;
  /// A subtotal below the body, which shows that the body is one group of several.
  Address subtotal{};
};

/// What is known of a body before its rows are read.
struct BodyBounds {
  enum class End : std::uint8_t {
    /// It ends at the bottom of `area`.
    kTable,
    /// The same, unless the last filled row there is a total.
    kArea,
    /// It reaches that bottom at least, and goes on with blank rows and formulas.
    kAfterRecords,
    /// It goes on while there are records.
    kOpen,
  };

  Area area;
  End end;
  bool has_totals_row = false;
  /// Where another Excel table or a pivot table starts below it.
  std::uint32_t end_row = kLastRow + 1;
};

/// Reads the whole sheet, so that damage anywhere in it is an error.
BodySurvey survey_body(const FillSite& site, const BodyBounds& bounds);

}  // namespace xlsx
