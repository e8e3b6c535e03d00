#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ext/import/carried_rows.h"

namespace xlsx {

/// Whether the table's SQL has these keywords, outside names, strings and comments.
bool has_keywords(const SchemaEntry& table, std::string_view keywords);

/// The statements that write rows into an import's target. Whatever the target's ON CONFLICT clauses say,
/// they replace no row and no value.
class RowStatements {
 public:
  RowStatements(sqlite3* db, SchemaEntry target, const std::vector<Column>& columns,
                const CarriedRows::Target& plan);

  /// Inserts the rows of the table `feed`. With `upserts`, it updates those whose key is there.
  [[nodiscard]] std::string copy_sql(const std::string& feed, bool upserts) const;
  /// Whether this is an upsert, and the target has the key of `values`.
  bool finds(const std::vector<Value>& values);
  /// Inserts or updates the current row. If the target does not take it, that is an SqlError.
  void write(const CarriedRows& rows, bool is_update);
  /// Throws what SQLite would for a blank in a NOT NULL column, where the target's own clause might not.
  void check_not_null(const CarriedRows& rows, bool is_update) const;

  [[nodiscard]] bool fires_triggers() const { return fires_triggers_; }

 private:
  [[nodiscard]] std::string insert_sql(const std::string& rows) const;
  [[nodiscard]] std::string key_test(const char* prefix) const;
  /// `is_lacking` is for each column, and `is_excluded` chooses between an upsert's values and parameters.
  [[nodiscard]] std::string assignments(const std::vector<bool>& is_lacking, bool is_excluded) const;
  /// Gives the message for each unique index in which another row has the new values.
  [[nodiscard]] std::string conflicts_sql(bool is_update) const;
  void check_unique(const std::vector<Value>& values, bool is_update);

  sqlite3* db_;
  SchemaEntry target_;
  const std::vector<Column>& columns_;
  const CarriedRows::Target& plan_;
  /// In quotes.
  std::vector<std::string> names_;
  bool fires_triggers_;
  /// OR ABORT overrides the target's ON CONFLICT, but also that of its triggers' statements. So where there
  /// are triggers, the conflicts are looked for instead.
  bool seeks_conflicts_;
  const char* or_abort_;
  /// The columns that `update_` leaves alone.
  std::vector<bool> is_lacking_;
  std::optional<Statement> insert_, update_, probe_, insert_conflicts_, update_conflicts_;
};

}  // namespace xlsx
