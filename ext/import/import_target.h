#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "ext/host/catalog.h"
#include "ext/host/statement.h"

namespace xlsx {

/// The statement that creates an ordinary table with the columns of `source`, whose definition is given.
/// The columns `unique` get a unique index.
std::string creation_sql(sqlite3* db, const SchemaEntry& source, Definition definition,
                         const TableName& target, std::vector<std::string> unique);

struct TargetColumn {
  std::string declared_type;
  /// An INTEGER PRIMARY KEY, for which SQLite makes up a number in place of NULL.
  bool is_rowid = false;
  bool is_not_null = false;
};

/// The columns of `table` that take values, by their names in lower case.
std::unordered_map<std::string, TargetColumn> columns_by_name(sqlite3* db, const TableName& table);

bool has_triggers(sqlite3* db, const TableName& table);

/// The target's column for each of `columns`. One that it lacks is an Error.
std::vector<TargetColumn> target_columns(sqlite3* db, const SchemaEntry& target,
                                         const std::vector<Column>& columns);

}  // namespace xlsx
