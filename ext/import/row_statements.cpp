#include "ext/import/row_statements.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace xlsx {
namespace {

std::string parameter_for(std::size_t column) { return fmt::format("?{}", column + 1); }

/// Binds as many values as the statement has parameters.
void bind_row(Statement& statement, const std::vector<Value>& values) {
  sqlite3_reset(statement.handle());
  const int count = sqlite3_bind_parameter_count(statement.handle());
  for (int i = 0; i < count; ++i) statement.bind(i + 1, values[static_cast<std::size_t>(i)]);
}

}  // namespace

bool has_keywords(const SchemaEntry& table, std::string_view keywords) {
  for (SqlTokens tokens(table.sql); !tokens.at_end(); tokens.skip()) {
    if (tokens.take_keywords(keywords)) return true;
  }
  return false;
}

RowStatements::RowStatements(sqlite3* db, SchemaEntry target, const std::vector<Column>& columns,
                             const CarriedRows::Target& plan)
    : db_(db),
      target_(std::move(target)),
      columns_(columns),
      plan_(plan),
      fires_triggers_(has_triggers(db, target_.name)),
      seeks_conflicts_(fires_triggers_ && has_keywords(target_, "ON CONFLICT")),
      or_abort_(!fires_triggers_ && has_keywords(target_, "ON CONFLICT") ? " OR ABORT" : ""),
      is_lacking_(columns.size()) {
  for (const Column& column : columns) names_.push_back(quote_name(column.name));
}

std::string RowStatements::insert_sql(const std::string& rows) const {
  return fmt::format("INSERT{} INTO {}({}) {}{}", or_abort_, target_.name.to_sql(), join(names_, ", "), rows,
                     seeks_conflicts_ ? " ON CONFLICT DO NOTHING" : "");
}

std::string RowStatements::key_test(const char* prefix) const {
  std::vector<std::string> tests;
  for (const KeyPart& part : plan_.key) {
    tests.push_back(fmt::format("{}{} = {} COLLATE {}", prefix, names_[part.column],
                                parameter_for(part.column), quote_name(part.collation)));
  }
  return join(tests, " AND ");
}

std::string RowStatements::assignments(const std::vector<bool>& is_lacking, bool is_excluded) const {
  std::vector<std::string> parts;
  const auto assign = [&](std::size_t i) {
    parts.push_back(names_[i] + " = " + (is_excluded ? "excluded." + names_[i] : parameter_for(i)));
  };
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const auto part = std::ranges::find(plan_.key, i, &KeyPart::column);
    const bool is_the_same = part != plan_.key.end() && equals_ignoring_case(part->collation, "BINARY");
    if (!is_the_same && !is_lacking[i]) assign(i);
  }
  if (parts.empty()) assign(plan_.key[0].column);
  return join(parts, ", ");
}

std::string RowStatements::copy_sql(const std::string& feed, bool upserts) const {
  std::string sql = insert_sql(fmt::format("SELECT * FROM {} WHERE true", feed));
  if (!upserts) return sql;
  std::vector<std::string> parts;
  for (const KeyPart& part : plan_.key) parts.push_back(names_[part.column]);
  return fmt::format("{} ON CONFLICT ({}) DO UPDATE SET {}", sql, join(parts, ", "),
                     assignments(std::vector<bool>(names_.size()), true));
}

std::string RowStatements::conflicts_sql(bool is_update) const {
  const std::string table = target_.name.to_sql();
  std::vector<std::string> selects{"SELECT NULL WHERE 0"};
  for (const IndexColumns& index : unique_indexes(db_, target_.name)) {
    std::vector<std::string> tests;
    std::vector<std::string> names;
    for (const auto& [name, collation] : index) {
      std::size_t i = 0;
      while (i < columns_.size() && lower_ascii(columns_[i].name) != name) ++i;
      const bool is_given = i < columns_.size() && !(is_update && is_lacking_[i]);
      // An index on an expression has no ON CONFLICT.
      if (name.empty() || (!is_given && !is_update)) break;
      tests.push_back(fmt::format("other.{} = {} COLLATE {}", quote_name(name),
                                  is_given ? parameter_for(i) : "own." + quote_name(name),
                                  quote_name(collation)));
      names.push_back(target_.name.name + "." + (is_given ? columns_[i].name : name));
    }
    if (tests.size() < index.size()) continue;
    if (is_update) tests.push_back(fmt::format("{} AND ({}) IS NOT 1", key_test("own."), key_test("other.")));
    selects.push_back(fmt::format("SELECT {} FROM {}{} AS other WHERE {}",
                                  quote_text("UNIQUE constraint failed: " + join(names, ", ")),
                                  is_update ? table + " AS own, " : "", table, join(tests, " AND ")));
  }
  return join(selects, " UNION ALL ");
}

void RowStatements::check_unique(const std::vector<Value>& values, bool is_update) {
  std::optional<Statement>& conflicts = is_update ? update_conflicts_ : insert_conflicts_;
  if (!conflicts) conflicts.emplace(db_, conflicts_sql(is_update));
  bind_row(*conflicts, values);
  if (!conflicts->step()) return;
  const std::string message = conflicts->text(0);
  sqlite3_reset(conflicts->handle());
  throw SqlError(SQLITE_CONSTRAINT_UNIQUE, message);
}

void RowStatements::check_not_null(const CarriedRows& rows, bool is_update) const {
  for (std::size_t i = 0; seeks_conflicts_ && i < columns_.size(); ++i) {
    if (plan_.columns[i].is_not_null && rows.values()[i].is_blank() && !(is_update && rows.lacks(i))) {
      throw SqlError(SQLITE_CONSTRAINT_NOTNULL,
                     fmt::format("NOT NULL constraint failed: {}.{}", target_.name.name, columns_[i].name));
    }
  }
}

bool RowStatements::finds(const std::vector<Value>& values) {
  if (plan_.key.empty()) return false;
  if (!probe_)
    probe_.emplace(db_, fmt::format("SELECT 1 FROM {} WHERE {}", target_.name.to_sql(), key_test("")));
  for (const KeyPart& part : plan_.key) probe_->bind(static_cast<int>(part.column + 1), values[part.column]);
  const bool is_found = probe_->step();
  sqlite3_reset(probe_->handle());
  return is_found;
}

void RowStatements::write(const CarriedRows& rows, bool is_update) {
  for (std::size_t i = 0; is_update && rows.may_lack_columns() && i < names_.size(); ++i) {
    if (is_lacking_[i] == rows.lacks(i)) continue;
    is_lacking_[i] = rows.lacks(i);
    update_.reset();
    update_conflicts_.reset();
  }
  std::optional<Statement>& statement = is_update ? update_ : insert_;
  if (!statement && is_update) {
    // A function might fail, so SQLite keeps a journal of each database that the triggers write. An Attempt
    // needs those.
    statement.emplace(db_, fmt::format("UPDATE{} {} SET {} WHERE {}{}", or_abort_, target_.name.to_sql(),
                                       assignments(is_lacking_, false), key_test(""),
                                       fires_triggers_ ? " AND abs(1)" : ""));
  } else if (!statement) {
    std::vector<std::string> parameters;
    for (std::size_t i = 0; i < names_.size(); ++i) parameters.push_back(parameter_for(i));
    statement.emplace(db_, insert_sql(fmt::format("VALUES ({})", join(parameters, ", "))));
  }
  check_not_null(rows, is_update);
  if (seeks_conflicts_ && is_update) check_unique(rows.values(), true);
  bind_row(*statement, rows.values());
  statement->step();
  if (sqlite3_changes64(db_) > 0) return;
  if (seeks_conflicts_ && !is_update) check_unique(rows.values(), false);
  throw SqlError(SQLITE_CONSTRAINT, seeks_conflicts_ ? "a trigger or an ON CONFLICT clause ignored the row"
                                                     : "a trigger ignored the row");
}

}  // namespace xlsx
