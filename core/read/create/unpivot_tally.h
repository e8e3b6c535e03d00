#pragma once

#include <memory>
#include <vector>

#include "core/infer/column_tally.h"
#include "core/read/table/unpivot.h"

namespace xlsx {

/// Infers the types of the columns that read `unpivot(...)`, and adds `name` and `value` where they are not
/// declared.
class UnpivotTally {
 public:
  /// `inherited` holds the settings of the table and below.
  UnpivotTally(const Definition& declared, const Settings& inherited);

  /// Whether the definition lacks a column for the names or the values.
  static bool adds_to(const Definition& declared);

  /// Both must last as long as cells are added.
  void begin_sheet(const Unpivot& unpivot, const SheetTable& table);
  void add(const Cell& cell, std::uint32_t row);
  /// Gives the declared ones among `columns` their types, and appends the others.
  void complete(std::vector<Column>& columns, const ColumnTally::Surroundings& table,
                Reporter& reporter) const;

 private:
  struct Counted {
    /// An added one has the name that it would like.
    Column column;
    bool is_declared;
    std::unique_ptr<ColumnTally> tally;
  };

  void add_column(std::string name, Origin origin, std::uint32_t level = 0);
  [[nodiscard]] bool is_wanted(const Counted& counted) const;

  bool adds_names_;
  bool puts_values_last_;
  std::shared_ptr<InferenceRules> shared_rules_;
  std::vector<Counted> counted_;
  std::size_t most_levels_ = 0;
  std::size_t fewest_levels_ = SIZE_MAX;

  const Unpivot* unpivot_ = nullptr;
  const SheetTable* table_ = nullptr;
  /// The columns of this sheet whose labels were counted.
  std::vector<bool> is_labelled_;
};

}  // namespace xlsx
