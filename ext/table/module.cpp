#include "ext/table/module.h"

#include "core/base/text.h"
#include "ext/host/stored_definition.h"
#include "ext/table/cursor.h"

namespace xlsx {
namespace {

using MakeTable =
    std::function<std::unique_ptr<Table>(TableName name, const std::optional<std::string>& arguments)>;

Table& table_of(sqlite3_vtab* table) { return *static_cast<Table*>(table); }
Cursor& cursor_of(sqlite3_vtab_cursor* cursor) { return *static_cast<Cursor*>(cursor); }

void declare(sqlite3* db, const Table& table) {
  std::vector<std::string> columns;
  for (const std::string& argument : table.arguments()) columns.push_back(quote_name(argument) + " HIDDEN");
  for (const Table::ColumnInfo& column : table.columns())
    columns.push_back(quote_name(column.name) + " " + column.type);
  check(db, sqlite3_declare_vtab(db, ("CREATE TABLE x(" + join(columns, ", ") + ")").c_str()));
  if (table.is_direct_only()) sqlite3_vtab_config(db, SQLITE_VTAB_DIRECTONLY);
}

template <bool kIsNew>
int connect(sqlite3* db, void* make, int count, const char* const* words, sqlite3_vtab** result,
            char** message) {
  return guard(*message, [&] {
    // SQLite splits the arguments at commas, also at those within MAP<STRING,INT>.
    const auto arguments = kIsNew ? std::optional(join({words + 3, words + count}, ", ")) : std::nullopt;
    std::unique_ptr<Table> table = (*static_cast<MakeTable*>(make))({words[1], words[2]}, arguments);
    declare(db, *table);
    *result = table.release();
  });
}

int disconnect(sqlite3_vtab* table) {
  delete &table_of(table);
  return SQLITE_OK;
}

int destroy(sqlite3_vtab* table) {
  const int code = guard(table->zErrMsg, [&] { static_cast<StoredTable*>(table)->drop(); });
  return code == SQLITE_OK ? disconnect(table) : code;
}

int rename_table(sqlite3_vtab* table, const char* name) {
  return guard(table->zErrMsg, [&] { static_cast<StoredTable*>(table)->rename(name); });
}

int best_index(sqlite3_vtab* table, sqlite3_index_info* info) {
  bool is_usable = false;
  const int code = guard(table->zErrMsg, [&] { is_usable = choose_plan(table_of(table), *info); });
  return code == SQLITE_OK && !is_usable ? SQLITE_CONSTRAINT : code;
}

sqlite3_module reading_module() {
  sqlite3_module module{};
  module.iVersion = 3;
  module.xConnect = connect<false>;
  module.xDisconnect = disconnect;
  module.xBestIndex = best_index;
  module.xOpen = [](sqlite3_vtab* table, sqlite3_vtab_cursor** cursor) {
    return guard(table->zErrMsg, [&] { *cursor = new Cursor(table_of(table)); });
  };
  module.xClose = [](sqlite3_vtab_cursor* cursor) {
    delete &cursor_of(cursor);
    return SQLITE_OK;
  };
  module.xFilter = [](sqlite3_vtab_cursor* cursor, int number, const char* plan, int count,
                      sqlite3_value** values) {
    return guard(cursor->pVtab->zErrMsg, [&] {
      cursor_of(cursor).filter(number, plan, {values, static_cast<std::size_t>(count)});
    });
  };
  module.xNext = [](sqlite3_vtab_cursor* cursor) {
    return guard(cursor->pVtab->zErrMsg, [&] { cursor_of(cursor).next(); });
  };
  module.xEof = [](sqlite3_vtab_cursor* cursor) { return cursor_of(cursor).is_at_end() ? 1 : 0; };
  module.xColumn = [](sqlite3_vtab_cursor* cursor, sqlite3_context* context, int index) {
    cursor_of(cursor).column(context, static_cast<std::size_t>(index));
    return SQLITE_OK;
  };
  module.xRowid = [](sqlite3_vtab_cursor* cursor, sqlite3_int64* rowid) {
    *rowid = cursor_of(cursor).rowid();
    return SQLITE_OK;
  };
  return module;
}

sqlite3_module storing_module() {
  sqlite3_module module = reading_module();
  module.xCreate = connect<true>;
  module.xDestroy = destroy;
  module.xRename = rename_table;
  module.xShadowName = [](const char* suffix) { return equals_ignoring_case(suffix, kShadowSuffix) ? 1 : 0; };
  return module;
}

void register_module(sqlite3* db, const std::string& name, const sqlite3_module& module, MakeTable make) {
  // SQLite calls the destructor even if this fails.
  check(db, sqlite3_create_module_v2(db, name.c_str(), &module, new MakeTable(std::move(make)),
                                     [](void* pointer) { delete static_cast<MakeTable*>(pointer); }));
}

}  // namespace

void add_table(sqlite3* db, const std::string& name, std::function<std::unique_ptr<Table>()> make) {
  static const sqlite3_module module = reading_module();
  register_module(db, name, module,
                  [make = std::move(make)](const TableName&, const auto&) { return make(); });
}

void remove_table(sqlite3* db, const std::string& name) {
  sqlite3_create_module(db, name.c_str(), nullptr, nullptr);
}

void add_module(sqlite3* db, const std::string& name, MakeStoredTable make) {
  static const sqlite3_module module = storing_module();
  register_module(db, name, module, std::move(make));
}

}  // namespace xlsx
