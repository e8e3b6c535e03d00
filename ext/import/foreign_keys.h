#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ext/import/carried_rows.h"

namespace xlsx {

bool checks_foreign_keys(sqlite3* db);

/// Throws an Error if emptying `table` would delete or change a row of another table through a foreign key.
void check_emptying(sqlite3* db, const TableName& table);

/// The foreign keys by which the rows of an import can refer to each other.
class SelfReferences {
 public:
  SelfReferences(sqlite3* db, const TableName& table, const Definition& source);

  [[nodiscard]] bool is_empty() const { return links_.empty(); }
  /// The positions of `rows`, in groups that each follow the rows that they refer to. A group has several
  /// rows only if they refer to each other in a circle. Otherwise the order is kept.
  [[nodiscard]] std::vector<std::vector<std::size_t>> order(const std::vector<WaitingRow>& rows,
                                                            const std::vector<TargetColumn>& targets,
                                                            Resources& resources) const;

 private:
  struct Link {
    std::vector<KeyPart> parent;
    std::vector<std::size_t> child;
  };
  std::vector<Link> links_;
};

}  // namespace xlsx
