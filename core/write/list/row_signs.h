#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/cell_details.h"
#include "core/write/list/body_survey.h"

namespace xlsx {

/// Typed arithmetic, such as `=12+30`, counts as a constant.
bool has_formula(const Row& row, const Cell& cell);
bool is_content(const Cell& cell);
bool is_constant(const Row& row, const Cell& cell);

/// What a row says of itself, in the list's columns.
struct RowSigns {
  std::size_t constants = 0;
  std::size_t texts = 0;
  /// Its first text.
  std::string_view label{};
  /// A formula that is not a copy of the one above it.
  bool has_new_formula = false;
  /// Such a one where the records have typed numbers, or that names several cells of its column.
  bool replaces_amounts = false;
  /// One that is a copy, or that reads its own row.
  bool has_list_formula = false;
  /// What its new formulas gather of the rows above, and the first cell that does.
  std::optional<Area> gathered{};
  std::uint32_t gathering_column = 0;
  bool gathers_own_column = false;
  /// It is written as a running sum is.
  bool is_running = false;
};

bool is_total_by_formula(const RowSigns& signs);

/// Compares a row, cut to a list's columns, with the rows of the list's body above it.
class RowJudge {
 public:
  /// `formulas` are those that the body fills down so far. It and `area` must outlive the judge.
  RowJudge(const Area& area, Resources& resources, const std::map<std::uint32_t, ColumnFormula>& formulas)
      : area_(area), formulas_(formulas), tracker_(resources), columns_(area.right + 1 - area.left) {}

  /// For each whole row of the sheet that has formulas, in order.
  void note_formulas(const Row& row) { tracker_.note(row); }
  void note_header(const Row& row);
  void note_body_row(const Row& row);

  [[nodiscard]] std::string formula_in(const Row& row, const Cell& cell) const;
  [[nodiscard]] bool is_copy(const std::string& formula, Address cell) const;
  /// For a formula that is no copy.
  void read_formula(const std::string& formula, Address cell, RowSigns& signs) const;
  [[nodiscard]] RowSigns signs_of(const Row& row) const;

  [[nodiscard]] bool is_typed_total(const Row& row, const RowSigns& signs) const;
  /// Whether it has only words, in the header's styles.
  [[nodiscard]] bool is_styled_as_header(const Row& row, const RowSigns& signs) const;
  /// Whether it has only words, also in columns that had only numbers.
  [[nodiscard]] bool reads_as_header(const Row& row, const RowSigns& signs, bool follows_gap) const;
  /// Whether it is full, and has a number where the records have them.
  [[nodiscard]] bool is_like_records(const Row& row, const RowSigns& signs) const;

 private:
  struct ColumnSigns {
    double sum = 0;
    bool has_amounts = false;
    bool has_texts = false;
    std::uint32_t header_style = 0;
    std::uint32_t last_style = 0;
  };

  /// The column of a number that is the sum of the records above it; 0 if there is none.
  [[nodiscard]] std::uint32_t summing_column(const Row& row) const;

  const Area& area_;
  const std::map<std::uint32_t, ColumnFormula>& formulas_;
  FormulaTracker tracker_;
  std::vector<ColumnSigns> columns_;
  bool has_records_ = false;
};

}  // namespace xlsx
