#include "ext/import/import_target.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <unordered_map>

#include "core/base/text.h"
#include "core/definition/printer.h"
#include "ext/table/module.h"

namespace xlsx {
namespace {

/// Rows reach the target through `INSERT ... SELECT` from a table that exists only meanwhile, which
/// is much faster than binding each value.
class Feed {
 public:
  Feed(const std::shared_ptr<Connection>& connection, RowStream& rows) : db_(connection->db()), rows_(rows) {
    static std::atomic<std::uint64_t> last_number = 0;
    name_ = fmt::format("xlsx_import_{}", ++last_number);
    add_table(db_, name_, [this, connection] { return std::make_unique<FeedTable>(connection, *this); });
  }
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  ~Feed() { remove_table(db_, name_); }

  [[nodiscard]] const std::string& name() const { return name_; }

  /// How many rows each statement is given.
  std::uint64_t portion = UINT64_MAX;
  bool is_at_end = false;
  /// What the rows threw. SQLite would keep only its message.
  std::exception_ptr failure;

 private:
  class Portion final : public RowStream {
   public:
    explicit Portion(Feed& feed) : feed_(feed), left_(feed.portion) {
      values_.resize(feed.rows_.values().size());
    }

    bool next() override {
      try {
        if (left_-- == 0 || (feed_.is_at_end = !feed_.rows_.next())) return false;
      } catch (...) {
        feed_.failure = std::current_exception();
        throw;
      }
      std::copy(feed_.rows_.values().begin(), feed_.rows_.values().end(), values_.begin());
      return true;
    }

   private:
    Feed& feed_;
    std::uint64_t left_;
  };

  class FeedTable final : public Table {
   public:
    FeedTable(std::shared_ptr<Connection> connection, Feed& feed)
        : Table(std::move(connection), {"", "xlsx_import"}), feed_(feed) {
      for (std::size_t i = 0; i < feed.rows_.values().size(); ++i)
        columns_.push_back({fmt::format("c{}", i), ""});
    }
    std::unique_ptr<RowStream> open(const Request& /*request*/, Job& /*job*/) override {
      return std::make_unique<Portion>(feed_);
    }

   private:
    Feed& feed_;
  };

  sqlite3* db_;
  RowStream& rows_;
  std::string name_;
};

bool mentions(const SchemaEntry& table, std::string_view keyword) {
  return upper_ascii(table.sql).find(keyword) != std::string::npos;
}

/// With triggers SQLite reads all rows before it writes one, and it checks foreign keys after the
/// last. Either way a failure could not be laid at one row.
bool needs_single_rows(sqlite3* db, const SchemaEntry& target) {
  const auto has_trigger_in = [&](const std::string& schema) {
    return Statement(db,
                     "SELECT 1 FROM " + quote_name(schema) +
                         ".sqlite_schema WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE",
                     {Value::of_text(target.name.name)})
        .step();
  };
  Statement foreign_keys(db, "PRAGMA foreign_keys");
  const bool checks_keys =
      foreign_keys.step() && foreign_keys.value(0).integer != 0 && mentions(target, "REFERENCES");
  return checks_keys || has_trigger_in(target.name.schema) || has_trigger_in("temp");
}

bool is_strict_table(const SchemaEntry& table) {
  return upper_ascii(table.sql.substr(table.sql.rfind(')') + 1)).find("STRICT") != std::string::npos;
}

}  // namespace

std::string creation_sql(sqlite3* db, const SchemaEntry& source, const Definition& definition,
                         const TableName& target) {
  std::vector<std::string> types;
  if (source.is == SchemaEntry::Is::kXlsx) {
    for (const Column& column : definition.columns) types.emplace_back(column.sqlite_type());
  } else {
    for (const SqlColumn& column : columns_of(db, source.name)) {
      // Outside a STRICT table, a column that is declared ANY has numeric affinity.
      const bool is_untyped =
          column.declared_type.empty() || equals_ignoring_case(column.declared_type, "ANY");
      types.push_back(is_untyped ? "" : quote_name_if_needed(column.declared_type));
    }
  }
  return to_sqlite_ddl(definition, target.to_sql(), types);
}

std::vector<std::string> target_types(sqlite3* db, const SchemaEntry& target,
                                      const std::vector<Column>& columns) {
  const std::vector<SqlColumn> present = columns_of(db, target.name);
  std::unordered_map<std::string, std::string> by_name;
  std::vector<std::string_view> names;
  for (const SqlColumn& column : present) {
    if (column.is_generated) continue;
    const bool is_untyped = equals_ignoring_case(column.declared_type, "ANY") && is_strict_table(target);
    by_name[lower_ascii(column.name)] = is_untyped ? "" : column.declared_type;
    names.emplace_back(column.name);
  }
  std::vector<std::string> types;
  for (const Column& column : columns) {
    const auto found = by_name.find(lower_ascii(column.name));
    if (found == by_name.end()) {
      fail("table {} has no column {} to take the source's; the nearest is {}", quote_name(target.name.name),
           quote_name(column.name), quote_name(nearest(column.name, names)));
    }
    types.push_back(found->second);
  }
  return types;
}

std::uint64_t insert_rows(const std::shared_ptr<Connection>& connection, const SchemaEntry& target,
                          const std::vector<Column>& columns, RowStream& rows,
                          const std::function<std::string()>& where) {
  sqlite3* db = connection->db();
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const Column& column : columns) names.push_back(quote_name(column.name));
  Feed feed(connection, rows);
  if (needs_single_rows(db, target)) feed.portion = 1;
  // A table's own ON CONFLICT would drop or replace rows in silence. Triggers keep theirs where they can.
  Statement insert(db, fmt::format("INSERT{} INTO {}({}) SELECT * FROM {}",
                                   mentions(target, "CONFLICT") ? " OR ABORT" : "", target.name.to_sql(),
                                   join(names, ", "), feed.name()));
  std::uint64_t written = 0;
  try {
    while (!feed.is_at_end) {
      insert.step();
      written += static_cast<std::uint64_t>(sqlite3_changes64(db));
    }
  } catch (const SqlError& error) {
    if (feed.failure) std::rethrow_exception(feed.failure);
    const bool is_about_row =
        !feed.is_at_end && (error.code() == SQLITE_CONSTRAINT || error.code() == SQLITE_MISMATCH ||
                            error.code() == SQLITE_TOOBIG);
    fail("{}cannot write to table {}: {}", is_about_row ? where() + ": " : "", quote_name(target.name.name),
         error.what());
  }
  return written;
}

}  // namespace xlsx
