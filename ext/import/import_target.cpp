#include "ext/import/import_target.h"

#include <algorithm>
#include <unordered_map>

#include "core/base/suggestion.h"
#include "core/base/text.h"
#include "core/definition/printer.h"

namespace xlsx {
namespace {

bool is_strict_table(sqlite3* db, const TableName& table) {
  Statement list(db,
                 fmt::format("PRAGMA {}.table_list({})", quote_name(table.schema), quote_name(table.name)));
  return list.step() && list.value(5).integer != 0;
}

}  // namespace

std::string creation_sql(sqlite3* db, const SchemaEntry& source, Definition definition,
                         const TableName& target, std::vector<std::string> unique) {
  std::vector<std::string> types;
  if (source.is == SchemaEntry::Is::kXlsx) {
    for (Column& column : definition.columns) {
      column.is_not_null = definition.is_not_null(column);
      types.emplace_back(column.sqlite_type());
    }
  } else {
    for (const SqlColumn& column : columns_of(db, source.name)) {
      // Outside a STRICT table, a column that is declared ANY has numeric affinity.
      const bool is_untyped =
          column.declared_type.empty() || equals_ignoring_case(column.declared_type, "ANY");
      types.push_back(is_untyped ? "" : quote_name_if_needed(column.declared_type));
    }
  }
  std::string sql = to_sqlite_ddl(definition, target.to_sql(), types);
  for (std::string& name : unique) name = quote_name(name);
  if (!unique.empty()) sql.insert(sql.size() - 1, fmt::format(",\n  UNIQUE ({})", join(unique, ", ")));
  return sql;
}

bool has_triggers(sqlite3* db, const TableName& table) {
  const auto has_one_in = [&](const std::string& schema) {
    return Statement(db,
                     "SELECT 1 FROM " + quote_name(schema) +
                         ".sqlite_schema WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE",
                     {Value::of_text(table.name)})
        .step();
  };
  return has_one_in(table.schema) || has_one_in("temp");
}

std::unordered_map<std::string, TargetColumn> columns_by_name(sqlite3* db, const TableName& table) {
  const std::vector<SqlColumn> present = columns_of(db, table);
  const bool has_key_of_one = std::none_of(present.begin(), present.end(),
                                           [](const SqlColumn& column) { return column.key_position > 1; });
  std::unordered_map<std::string, TargetColumn> by_name;
  for (const SqlColumn& column : present) {
    if (column.is_generated) continue;
    const bool is_untyped = equals_ignoring_case(column.declared_type, "ANY") && is_strict_table(db, table);
    by_name[lower_ascii(column.name)] = {
        is_untyped ? "" : column.declared_type,
        has_key_of_one && column.key_position == 1 && equals_ignoring_case(column.declared_type, "INTEGER"),
        column.is_not_null};
  }
  return by_name;
}

std::vector<TargetColumn> target_columns(sqlite3* db, const SchemaEntry& target,
                                         const std::vector<Column>& columns) {
  const auto by_name = columns_by_name(db, target.name);
  std::vector<TargetColumn> matched;
  for (const Column& column : columns) {
    const auto found = by_name.find(lower_ascii(column.name));
    if (found == by_name.end()) {
      const std::vector<SqlColumn> present = columns_of(db, target.name);
      std::vector<std::string_view> names;
      for (const SqlColumn& other : present) {
        if (!other.is_generated) names.emplace_back(other.name);
      }
      const auto meant = near_spelling(column.name, names);
      fail("table {} has no column {} that can take the source's{}", quote_name(target.name.name),
           quote_name(column.name), meant ? "; the nearest is " + quote_name(*meant) : "");
    }
    matched.push_back(found->second);
  }
  return matched;
}

}  // namespace xlsx
