#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ext/import/attempt.h"
#include "ext/import/feed.h"
#include "ext/import/foreign_keys.h"
#include "ext/import/row_statements.h"

namespace xlsx {

struct WriteCounts {
  std::uint64_t written = 0;
  /// Part of `written`.
  std::uint64_t updated = 0;
};

/// Puts an import's rows into its target.
class RowWriter {
 public:
  RowWriter(sqlite3* db, const SchemaEntry& target, const Definition& source, CarriedRows& rows, Feed& feed,
            bool rejects_on_constraint);

  /// A row that SQLite refuses, and that may not be rejected, is an Error that names it.
  WriteCounts write();

 private:
  [[nodiscard]] bool can_write_at_once() const;
  [[nodiscard]] bool may_reject(const SqlError& error) const;
  [[noreturn]] void fail_to_write(SqlError error, bool is_on_row) const;
  void write_at_once();
  void write_one_by_one();
  /// Writes the current row, or returns why the target refused it.
  std::optional<SqlError> try_row();
  /// Rejects the current row, or fails.
  void refuse(const SqlError& error);
  /// Writes the current row and all later ones, each after the rows that it refers to.
  void write_in_order(const SelfReferences& references);
  /// Inserts the new ones among rows that refer to each other, all or none. Returns those that are left.
  std::vector<WaitingRow*> insert_together(const std::vector<WaitingRow*>& circle);
  Attempt& attempt();

  sqlite3* db_;
  const SchemaEntry& target_;
  const Definition& source_;
  CarriedRows& rows_;
  Feed& feed_;
  bool rejects_on_constraint_;
  RowStatements statements_;
  std::optional<Attempt> attempt_;
  /// Whether a row that is refused may be followed by others, although its triggers have left traces.
  bool undoes_triggers_;
  WriteCounts counts_;
};

}  // namespace xlsx
