#include "ext/rows/rejected_rows.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/base/text.h"

namespace xlsx {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kPlaceColumns{
    {{"_file", " TEXT"}, {"_sheet", " TEXT"}, {"_row", " INTEGER"}, {"_problems", " TEXT"}}};

bool is_place_column(std::string_view name) {
  return std::ranges::any_of(kPlaceColumns,
                             [&](const auto& own) { return equals_ignoring_case(own.first, name); });
}

/// Whether the program of a SELECT from `view` opens `table` or one of its indexes.
bool draws_on(sqlite3* db, const TableName& view, const TableName& table) {
  std::set<std::pair<std::int64_t, std::int64_t>> trees;
  for (Statement own(db,
                     "SELECT rootpage, (SELECT seq FROM pragma_database_list WHERE name = ?) FROM " +
                         quote_name(table.schema) + ".sqlite_schema WHERE tbl_name = ? COLLATE NOCASE",
                     {Value::of_text(table.schema), Value::of_text(table.name)});
       own.step();)
    trees.emplace(own.value(0).integer, own.value(1).integer);
  for (Statement program(db, "EXPLAIN SELECT * FROM " + view.to_sql()); program.step();) {
    if (program.text(1) == "OpenRead" && trees.contains({program.value(3).integer, program.value(4).integer}))
      return true;
  }
  return false;
}

void check_rejects_table(sqlite3* db, const SchemaEntry& table, const SchemaEntry& from,
                         const TableName& into) {
  using Is = SchemaEntry::Is;
  const std::string name = quote_name(table.name.name);
  if (table.name.key() == into.key()) fail("rejects: {} is the import's target; choose another table", name);
  if (table.is == Is::kAbsent) return;
  if (table.name.key() == from.name.key() || (from.is == Is::kView && draws_on(db, from.name, table.name)))
    fail("rejects: {} is the import's source, and would be emptied; choose another table", name);
  if (table.is != Is::kTable) fail("rejects: {} is not an ordinary table", name);
  const auto has_reasons = [](const SqlColumn& column) {
    return equals_ignoring_case(column.name, "_problems");
  };
  if (std::ranges::none_of(columns_of(db, table.name), has_reasons))
    fail(
        "rejects: {} has no column _problems, so it holds something else and is not emptied; choose another "
        "table",
        name);
}

}  // namespace

RejectedRows::RejectedRows(Connection& connection, const Definition& source)
    : connection_(connection),
      source_(source),
      outer_watcher_(std::exchange(
          connection.watch_rejects,
          [this](const TableName& table, const Source& read) { return listener_beneath(table, read); })) {}

RejectedRows::~RejectedRows() { connection_.watch_rejects = std::move(outer_watcher_); }

void RejectedRows::keep_in(std::string_view table, const SchemaEntry& from, const TableName& into,
                           Savepoint& savepoint, const std::function<bool(const TableName&)>& is_first_use) {
  sqlite3* db = connection_.db();
  SchemaEntry entry = find_table(db, table);
  if (entry.name.schema.empty()) entry.name.schema = "main";
  check_rejects_table(db, entry, from, into);
  std::vector<std::string> names;
  std::vector<std::string> declarations;
  const auto declare = [&](std::string_view name, std::string_view type) {
    names.push_back(quote_name(name));
    declarations.push_back(names.back() + std::string(type));
    parameters_[lower_ascii(name)] = static_cast<int>(names.size());
  };
  for (const Column& column : source_.columns) {
    if (!is_place_column(column.name)) declare(column.name, "");
  }
  for (const auto& [name, type] : kPlaceColumns) declare(name, type);

  const std::string sql_name = entry.name.to_sql();
  const bool is_first = is_first_use(entry.name);
  if (entry.is == SchemaEntry::Is::kAbsent) {
    savepoint.change_schema(fmt::format("CREATE TABLE {} ({})", sql_name, join(declarations, ", ")));
  } else {
    if (is_first) execute(db, "DELETE FROM " + sql_name);
    // The source may have gained columns. SQLite can't drop the table while this call's statement runs.
    std::set<std::string> present;
    for (const SqlColumn& column : columns_of(db, entry.name))
      present.insert(lower_ascii(quote_name(column.name)));
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!present.contains(lower_ascii(names[i])))
        savepoint.change_schema(fmt::format("ALTER TABLE {} ADD COLUMN {}", sql_name, declarations[i]));
    }
  }
  insert_.emplace(db, fmt::format("INSERT OR ABORT INTO {}({}) VALUES ({})", sql_name, join(names, ", "),
                                  join(std::vector<std::string>(names.size(), "?"), ", ")));
}

void RejectedRows::store(const Definition& definition, const std::vector<OwnedValue>& cells,
                         const Place& place, const std::string& reasons) {
  const auto bind = [&](const std::string& name, const Value& value) {
    if (const auto found = parameters_.find(name); found != parameters_.end())
      insert_->bind(found->second, value);
  };
  sqlite3_clear_bindings(insert_->handle());
  if (place.file) bind("_file", Value::of_text(*place.file));
  if (place.sheet) bind("_sheet", Value::of_text(*place.sheet));
  if (place.row != 0) bind("_row", Value::of_integer(static_cast<std::int64_t>(place.row)));
  // A view that selects `_file`, `_sheet` or `_row` knows the row's place better.
  for (std::size_t i = 0; i < cells.size(); ++i)
    bind(lower_ascii(definition.columns[i].name), cells[i].get());
  bind("_problems", Value::of_text(reasons));
  about("cannot write to the table of rejects", [&] { insert_->step(); });
}

void RejectedRows::add(const std::vector<OwnedValue>& cells, const Place& place, const std::string& reasons) {
  ++count_;
  if (insert_) store(source_, cells, place, reasons);
}

void RejectedRows::add_from(TableReader& reader, const std::string& reasons) {
  ++count_;
  ++count_by_readers_;
  if (insert_) store(reader.definition(), reader.cells_as_any(), reader.place(), reasons);
}

TableReader::OnRejected RejectedRows::listener_beneath(const TableName& table, const Source& source) {
  const std::string read =
      fmt::format("{} {}", table.key(), source.is_blob() ? std::hash<std::string>()(*source.bytes) : 0);
  return [this, read, met = std::unordered_map<std::string, std::uint64_t>()](
             TableReader& reader, const std::string& reasons) mutable {
    const Place place = reader.place();
    const std::string sheet = read + '\0' + place.file.value_or("") + '\0' + place.sheet.value_or("");
    if (++met[sheet] <= counted_[sheet]) return;
    ++counted_[sheet];
    add_from(reader, reasons);
  };
}

}  // namespace xlsx
