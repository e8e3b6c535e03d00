#pragma once

#include <map>
#include <string>
#include <vector>

#include "ext/rows/source_rows.h"

namespace xlsx {

/// The columns that sheets lack beneath a view, whose values an upsert must leave alone. SQLite does not tell
/// where a view's value comes from, so they are known by their names and by what they are filled with.
class LackingBeneath {
 public:
  /// It hears of the sheets that the connection reads while it lives.
  explicit LackingBeneath(Connection& connection);
  LackingBeneath(const LackingBeneath&) = delete;
  LackingBeneath& operator=(const LackingBeneath&) = delete;
  ~LackingBeneath();

  /// Call it once the view's snapshot is taken. Returns whether a column of the view may be a lacking one.
  bool match(const Definition& view);

  /// Whether a value of the view only fills a column that every sheet lacks.
  [[nodiscard]] bool lacks(std::size_t column, const Value& value) const;
  /// The name of a lacking column that the value may or may not fill; null if there is no such doubt.
  [[nodiscard]] const std::string* may_stand_for(std::size_t column, const Value& value) const;

 private:
  struct SheetColumn {
    std::string name;
    bool is_lacked = false;
    bool is_had = false;
    /// The DEFAULT, as the text of its stored value.
    std::string filling{};

    [[nodiscard]] bool is_filled_by(const Value& value) const;
  };

  void note(const TableReader& reader);

  Connection& connection_;
  TableReader::OnSheet outer_watcher_;
  /// By their names in lower case.
  std::map<std::string, SheetColumn> sheet_columns_;
  /// For each column of the view, the one of the same name, or null.
  std::vector<const SheetColumn*> namesakes_;
  /// The lacking columns whose names the view does not have.
  std::vector<const SheetColumn*> renamed_;
};

}  // namespace xlsx
