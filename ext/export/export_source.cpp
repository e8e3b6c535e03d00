#include "ext/export/export_source.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/base/text.h"
#include "ext/host/statement.h"

namespace xlsx {
namespace {

constexpr std::string_view kQueryWords = "SELECT WITH VALUES";
constexpr std::string_view kOtherStatementWords =
    "ALTER ANALYZE ATTACH BEGIN COMMIT CREATE DELETE DETACH DROP END EXPLAIN INSERT PRAGMA REINDEX RELEASE "
    "REPLACE ROLLBACK SAVEPOINT UPDATE VACUUM";
/// The pragmas whose argument says what to look at, and is no new value.
constexpr std::string_view kLookingPragmas =
    "foreign_key_check foreign_key_list index_info index_list index_xinfo integrity_check quick_check "
    "table_info table_list table_xinfo";

bool is_among(const std::optional<std::string>& word, std::string_view words) {
  return word && std::ranges::any_of(split_words(words),
                                     [&](std::string_view one) { return equals_ignoring_case(one, *word); });
}

/// The table of that name, or nothing if the text is a statement.
std::optional<SchemaEntry> table_of(sqlite3* db, const std::string& from) {
  const auto word = SqlTokens(from).take_word();
  if (!is_among(word, kQueryWords) && !is_among(word, kOtherStatementWords)) return require_table(db, from);
  // A table may be called `values` or `release notes`.
  for (const std::string& name : {quote_name(from), from}) {
    if (name == from && !from.starts_with(word.value_or("") + ".")) continue;
    if (SchemaEntry entry = find_table(db, name); entry.is != SchemaEntry::Is::kAbsent) return entry;
  }
  return std::nullopt;
}

/// Many a PRAGMA acts as it is prepared, so SQLite can't be asked whether it would change something.
bool is_safe_to_prepare(std::string_view sql) {
  SqlTokens tokens(sql);
  if (tokens.take_keywords("EXPLAIN")) tokens.take_keywords("QUERY PLAN");
  if (!tokens.take_keywords("PRAGMA")) return is_among(tokens.take_word(), kQueryWords);
  std::optional<std::string> name = tokens.take_name();
  if (tokens.take('.')) name = tokens.take_name();
  return is_among(name, kLookingPragmas) ||
         ((tokens.at_end() || tokens.is_at(';')) && !is_among(name, "optimize"));
}

Statement prepare_query(sqlite3* db, const std::string& sql) {
  const auto refuse = [&] {
    fail("{} is no table, and no statement that returns rows and changes nothing",
         quote_text(shorten(sql, 80)));
  };
  if (!is_safe_to_prepare(sql)) refuse();
  Statement query(db, sql);
  if (query.column_count() == 0 || sqlite3_stmt_readonly(query.handle()) == 0) refuse();
  SqlTokens rest(std::string_view(sql).substr(std::string_view(sqlite3_sql(query.handle())).size()));
  while (rest.take(';')) {
  }
  if (!rest.at_end())
    fail("only one statement can be exported, and {} has more", quote_text(shorten(sql, 80)));
  return query;
}

void bind_by_name(Statement& query, const Json& parameters) {
  std::map<std::string_view, Value> values;
  for (const Json& item : parameters.items) values[item.key] = item.value().value_or(Value());
  std::set<std::string_view> used;
  for (int i = 1; i <= sqlite3_bind_parameter_count(query.handle()); ++i) {
    const char* name = sqlite3_bind_parameter_name(query.handle(), i);
    if (name == nullptr)
      fail("parameters: parameter {} is a ? with no name, so give the values as a JSON array", i);
    const auto found = values.find(name + 1);
    if (found == values.end())
      fail("parameters has no value for {}, whose key is {}", name, quote_name(name + 1));
    query.bind(i, found->second);
    used.insert(found->first);
  }
  for (const auto& entry : values) {
    if (!used.contains(entry.first))
      fail("parameters: the statement has no parameter {}", quote_name(entry.first));
  }
}

void bind_in_order(Statement& query, const Json& parameters) {
  const int wanted = sqlite3_bind_parameter_count(query.handle());
  int given = 0;
  for (const Json& item : parameters.items) {
    if (++given <= wanted) query.bind(given, item.value().value_or(Value()));
  }
  if (given > wanted) fail("parameters has more values than the {} that the statement takes", wanted);
  if (given == wanted) return;
  const char* name = sqlite3_bind_parameter_name(query.handle(), given + 1);
  fail("parameters has no value for {}",
       name != nullptr ? name : fmt::format("parameter {} of the statement", given + 1));
}

}  // namespace

ExportSource::ExportSource(Connection& connection, const std::string& from,
                           const std::optional<Json>& parameters, Profile profile)
    : rejected_beneath_(connection, definition_) {
  sqlite3* db = connection.db();
  const std::optional<SchemaEntry> table = table_of(db, from);
  if (!table) {
    open_statement(db, from, parameters.value_or(Json()), profile);
    return;
  }
  table_name_ = table->name.name;
  if (parameters && !parameters->items.empty())
    fail("parameters are for a statement, and {} is a table or view", quote_name(table->name.name));
  definition_ = definition_of(db, *table, profile);
  if (table->is == SchemaEntry::Is::kXlsx) {
    open_xlsx_table(connection, table->name);
  } else {
    rows_ = open_sql_source(db, table->name, definition_, false);
  }
}

void ExportSource::open_xlsx_table(Connection& connection, const TableName& table) {
  const std::optional<Source> source = load_definition(connection.db(), table).source(connection);
  if (!source) {
    fail("table {0} has no source of its own; export a statement such as SELECT * FROM {0}('book.xlsx')",
         quote_name(table.name));
  }
  forget_dropped_tables(connection);
  const auto problems = connection.problems_of(table);
  open_read_ = problems->begin_read();
  rows_ =
      open_xlsx_source(connection, table, source, job_.emplace(connection, problems, definition_.settings));
}

void ExportSource::open_statement(sqlite3* db, const std::string& sql, const Json& parameters,
                                  Profile profile) {
  Statement query = prepare_query(db, sql);
  (parameters.is == Json::Is::kObject ? bind_by_name : bind_in_order)(query, parameters);
  for (int i = 0; i < query.column_count(); ++i) {
    const char* name = sqlite3_column_name(query.handle(), i);
    if (name == nullptr) throw std::bad_alloc();
    const char* declared = sqlite3_column_decltype(query.handle(), i);
    definition_.columns.push_back(
        {name, declared != nullptr ? parse_foreign_type(declared, profile == Profile::kStandard) : Type()});
  }
  rows_ = open_statement_source(std::move(query), "the statement", definition_);
}

}  // namespace xlsx
