#include "ext/host/stored_definition.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/definition/parser.h"
#include "core/definition/printer.h"
#include "ext/host/statement.h"

namespace xlsx {
namespace {

/// Every later release must read what this one wrote; see docs/architecture.md.
constexpr std::int64_t kFormat = 3;
constexpr const char* kShadowColumns =
    "(format INTEGER NOT NULL, definition TEXT NOT NULL, attached_blob INTEGER)";

}  // namespace

std::optional<Source> StoredDefinition::source(const Connection& connection) const {
  if (definition->source) return Source{*definition->source, nullptr};
  return blob ? connection.attached_blobs.find(*blob) : std::nullopt;
}

TableName shadow_of(const TableName& table) {
  return {table.schema, fmt::format("{}_{}", table.name, kShadowSuffix)};
}

void store_definition(sqlite3* db, const TableName& table, const StoredDefinition& stored) {
  const std::string shadow = shadow_of(table).to_sql();
  const sqlite3_int64 users_rowid = sqlite3_last_insert_rowid(db);
  execute(db, "CREATE TABLE " + shadow + kShadowColumns);
  execute(db, "INSERT INTO " + shadow + " VALUES (?, ?, ?)",
          {Value::of_integer(kFormat), Value::of_text(to_stored_text(*stored.definition)),
           stored.blob ? Value::of_integer(*stored.blob) : Value()});
  sqlite3_set_last_insert_rowid(db, users_rowid);
}

StoredDefinition load_definition(sqlite3* db, const TableName& table) {
  Statement row(db, "SELECT format, definition, attached_blob FROM " + shadow_of(table).to_sql());
  if (!row.step()) fail("its stored definition is gone");
  // Each format only adds to the one before, so one parser reads them all.
  const std::int64_t format = parse_integer<std::int64_t>(row.text(0)).value_or(0);
  if (format < 1 || format > kFormat) {
    fail("its definition is stored in format {}, which needs a later release of sqlite-xlsx", row.text(0));
  }
  Definition definition = parse_definition(row.text(1), Form::kStored);
  const bool is_whole =
      !definition.columns.empty() && std::all_of(definition.columns.begin(), definition.columns.end(),
                                                 [](const Column& column) { return column.type; });
  if (!is_whole) fail("its stored definition is damaged");
  definition.check_names();
  // Before format 3, subtotals were rows of the table.
  if (Options& options = definition.options;
      format < 3 && options.subtotals == Subtotals::kAuto && !options.is_form)
    options.set("subtotals", {"warn"});
  const Value blob = row.value(2);
  return {std::make_shared<const Definition>(std::move(definition)),
          blob.kind == Kind::kInteger ? std::optional(blob.integer) : std::nullopt};
}

std::set<std::int64_t> attached_blobs_in_use(sqlite3* db) {
  std::set<std::int64_t> numbers;
  Statement shadows(db, "SELECT name FROM temp.sqlite_schema WHERE type = 'table' AND instr(sql, ?)",
                    {Value::of_text(kShadowColumns)});
  while (shadows.step()) {
    for (Statement row(db, "SELECT attached_blob FROM " + TableName{"temp", shadows.text(0)}.to_sql());
         row.step();) {
      if (row.value(0).kind == Kind::kInteger) numbers.insert(row.value(0).integer);
    }
  }
  return numbers;
}

}  // namespace xlsx
