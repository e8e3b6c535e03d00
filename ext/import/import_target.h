#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "ext/host/catalog.h"
#include "ext/host/statement.h"
#include "ext/import/feed.h"

namespace xlsx {

/// The statement that creates an ordinary table with the columns of `source`, whose definition is given.
std::string creation_sql(sqlite3* db, const SchemaEntry& source, Definition definition,
                         const TableName& target);

struct TargetColumn {
  std::string declared_type;
  /// An INTEGER PRIMARY KEY, for which SQLite makes up a number in place of NULL.
  bool is_rowid = false;
};

/// The target's column for each of `columns`. One that it lacks is an Error.
std::vector<TargetColumn> target_columns(sqlite3* db, const SchemaEntry& target,
                                         const std::vector<Column>& columns);

/// Inserts the rest of the feed's rows, and returns how many it wrote. A row that SQLite refuses is
/// an Error that starts with `where()`.
std::uint64_t insert_rows(sqlite3* db, const SchemaEntry& target, const std::vector<Column>& columns,
                          Feed& feed, const std::function<std::string()>& where);

}  // namespace xlsx
