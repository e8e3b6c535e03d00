#include <utility>

#include "core/base/text.h"
#include "ext/import/import_read.h"
#include "ext/import/row_writer.h"
#include "ext/import/statement_imports.h"

namespace xlsx {
namespace {

SchemaEntry find_target(const Call& call, const ImportOptions& options) {
  using Is = SchemaEntry::Is;
  SchemaEntry into = find_table(call.connection.db(), call.text(1, "the table to write"));
  const std::string name = quote_name(into.name.name);
  if (into.is != Is::kAbsent && into.is != Is::kTable)
    fail("{} is not an ordinary table, so nothing can be imported into it", name);
  if (into.is == Is::kTable && options.if_exists == IfExists::kFail)
    fail("table {} already exists; set `if_exists` to append, replace or upsert", name);
  if (into.name.schema.empty()) into.name.schema = "main";
  return into;
}

/// The columns of a new target that need a unique index, because the source's own key does not serve.
std::vector<std::string> unique_columns(const ImportOptions& options, const Definition& source) {
  if (options.if_exists == IfExists::kUpsert && options.key.empty() && source.key.empty())
    fail(R"(upsert needs a key to create its target; name the columns, as in `'key', '["id"]'`)");
  const bool is_own_key = key_positions(options.key, source) == key_positions(source.key, source);
  return is_own_key ? std::vector<std::string>() : options.key;
}

void check_counts(const WriteCounts& counts, std::uint64_t rejected, const TableName& into,
                  const ImportOptions& options, bool has_emptied_rows) {
  if (rejected > options.max_rejected) {
    fail(
        "the import into {} rejects {} of {} rows, and max_rejected is {}; nothing was changed, and "
        "xlsx_problems has the reasons",
        quote_name(into.name), rejected, rejected + counts.written, options.max_rejected);
  }
  if (counts.written == 0 && has_emptied_rows && !options.min_rows) {
    fail(
        "the import into {} would replace its rows with none, so nothing was changed; to empty the table, "
        "set "
        "min_rows to 0",
        quote_name(into.name));
  }
  if (counts.written < options.min_rows.value_or(0)) {
    fail("the import into {} would write {} rows, and min_rows is {}; nothing was changed",
         quote_name(into.name), counts.written, *options.min_rows);
  }
}

/// Returns whether the table had rows.
bool empty_table(sqlite3* db, const TableName& table) {
  check_emptying(db, table);
  const bool has_rows = Statement(db, "SELECT 1 FROM " + table.to_sql()).step();
  about("cannot empty table " + quote_name(table.name),
        [&] { execute(db, "DELETE FROM " + table.to_sql()); });
  return has_rows;
}

OwnedValue import(const Call& call, const std::shared_ptr<Connection>& connection) {
  using Is = SchemaEntry::Is;
  if (Attempt::serve(call)) return {};
  sqlite3* db = connection->db();
  const ImportOptions options(call);
  const Connection::Overlay overlay(*connection, options.reading.settings);
  const SchemaEntry into = find_target(call, options);
  ImportRead read(call, options, into);
  const SchemaEntry& from = read.table();
  const Definition& definition = read.definition();
  const bool is_new = into.is == Is::kAbsent;
  const bool is_upsert = options.if_exists == IfExists::kUpsert;

  // Removing its table expires every statement, so it has to outlive the savepoint.
  Feed feed(connection, definition.columns.size());
  Savepoint savepoint(db, call.function);
  if (is_new)
    savepoint.change_schema(
        creation_sql(db, from, definition, into.name, unique_columns(options, definition)));
  CarriedRows::Target target{target_columns(db, into, definition.columns), {}, is_new};
  if (is_upsert) target.key = find_upsert_key(db, into.name, options.key, definition);
  RejectedRows rejected(*connection, definition);
  if (options.rejects)
    rejected.keep_in(*options.rejects, from, into.name, savepoint, [&](const TableName& table) {
      return StatementImports::of(call).is_first_to_reject_into(table);
    });

  const bool may_change_source =
      !is_new && (from.is == Is::kView || from.name.key() == into.name.key() || has_triggers(db, into.name));
  CarriedRows rows(read, may_change_source, std::move(target), connection->settings(), rejected);
  const bool has_emptied_rows =
      !is_new && options.if_exists == IfExists::kReplace && empty_table(db, into.name);
  const WriteCounts counts =
      RowWriter(db, into, definition, rows, feed, options.rejects_on_constraint).write();
  check_counts(counts, rejected.count(), into.name, options, has_emptied_rows);

  const std::string result = fmt::format(
      R"({{"read":{},"written":{},{}"rejected":{},{}"problems":{}}})", rows.read(), counts.written,
      is_upsert ? fmt::format(R"("updated":{},)", counts.updated) : "", rejected.count(),
      read.job().rules.skips_bad_files()
          ? fmt::format(R"("skipped_files":{},)", read.job().workbooks.skipped_files().size())
          : "",
      read.count_problems());
  OwnedValue answer = Value::of_text(result);
  savepoint.commit();
  return answer;
}

}  // namespace

void add_import_function(const std::shared_ptr<Connection>& connection) {
  add_function(connection, {"xlsx_import", "from_table, into_table [, key, value]...", 2, Function::kAnyCount,
                            Function::Reach::kDirectOnly,
                            [connection](const Call& call) { return import(call, connection); }});
}

}  // namespace xlsx
