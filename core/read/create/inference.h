#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/infer/column_tally.h"
#include "core/layout/sheet_table.h"
#include "core/read/create/unpivot_tally.h"
#include "core/read/table/binding.h"

namespace xlsx {

/// Completes a definition from the sheets that it is shown, each in one pass.
class Inference {
 public:
  /// `inherited` holds the settings of the table and below.
  Inference(const Definition& declared, Settings inherited, Reporter& reporter);

  /// Reads a table that has begun to its end. `bound` is for the declared columns.
  void read(SheetTable& table, BoundSheet& bound);

  /// The definition's columns, all with types.
  std::vector<Column> columns() &&;

 private:
  struct Candidate {
    Column column;
    /// What the column's cells have held so far; null if its type is declared.
    std::unique_ptr<ColumnTally> tally{};
    bool is_declared = false;
    std::size_t sheets_with_it = 0;
    /// The first sheet that had this column, and its sheet column there.
    std::pair<std::size_t, std::uint32_t> first_seen{SIZE_MAX, 0};
  };

  std::size_t add_candidate(const std::string& header, std::uint32_t sheet_column, const SheetTable& table);
  void attach(std::size_t candidate, std::uint32_t sheet_column);
  void attach_declared(SheetTable& table, const BoundSheet& sheet);
  void attach_named_columns(const SheetTable& table);
  void attach_unnamed_column(std::uint32_t sheet_column, const SheetTable& table);
  void count_rows(SheetTable& table);
  /// Returns the tally for the column's later cells, if it has just one.
  ColumnTally* count_slowly(SheetTable& table, const Row& row, const Cell& cell);
  void name_columns();

  const Definition& declared_;
  Settings inherited_;
  Reporter& reporter_;
  bool adds_columns_;
  std::shared_ptr<InferenceRules> shared_rules_;
  std::vector<Candidate> candidates_;
  /// Finds the candidates again in later sheets.
  HeaderMatcher matcher_;
  std::size_t sheet_count_ = 0;
  DateSystem date_system_ = DateSystem::k1900;
  std::optional<UnpivotTally> unpivoted_;
  /// The current sheet's; null without that option.
  Unpivot* unpivot_ = nullptr;

  /// What becomes of each column of the current sheet.
  struct SheetColumn {
    bool is_settled = false;
    std::vector<ColumnTally*> tallies;
  };
  std::vector<SheetColumn> sheet_columns_;
};

}  // namespace xlsx
