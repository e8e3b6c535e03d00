#include "ext/import/row_writer.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace xlsx {
namespace {

class CircleRows final : public RowStream {
 public:
  explicit CircleRows(const std::vector<WaitingRow*>& rows) : rows_(rows) {
    values_.resize(rows[0]->values.size());
  }

  bool next() override {
    if (next_ == rows_.size()) return false;
    std::ranges::transform(rows_[next_++]->values, values_.begin(), &OwnedValue::get);
    return true;
  }

 private:
  const std::vector<WaitingRow*>& rows_;
  std::size_t next_ = 0;
};

}  // namespace

RowWriter::RowWriter(sqlite3* db, const SchemaEntry& target, const Definition& source, CarriedRows& rows,
                     Feed& feed, bool rejects_on_constraint)
    : db_(db),
      target_(target),
      source_(source),
      rows_(rows),
      feed_(feed),
      rejects_on_constraint_(rejects_on_constraint),
      statements_(db, target, source.columns, rows.target()),
      undoes_triggers_(rejects_on_constraint && statements_.fires_triggers()) {}

WriteCounts RowWriter::write() {
  if (can_write_at_once()) {
    write_at_once();
  } else {
    write_one_by_one();
  }
  return counts_;
}

bool RowWriter::can_write_at_once() const {
  // With triggers SQLite reads all rows before it writes one, and it checks foreign keys after the last, so a
  // failure could not be traced to its row.
  if (rejects_on_constraint_ || statements_.fires_triggers()) return false;
  if (has_keywords(target_, "REFERENCES") && checks_foreign_keys(db_)) return false;
  if (rows_.target().key.empty()) return true;
  // SQLite's upsert checks each row as a new one, in which the columns that the source lacks are empty.
  const bool has_other_columns = columns_of(db_, target_.name).size() > source_.columns.size();
  const bool may_refuse_update =
      has_other_columns && (has_keywords(target_, "NOT NULL") || has_keywords(target_, "CHECK") ||
                            has_keywords(target_, "STRICT"));
  return !may_refuse_update && !rows_.may_lack_columns() && !has_keywords(target_, "WITHOUT ROWID");
}

bool RowWriter::may_reject(const SqlError& error) const {
  switch (error.extended_code()) {
    case SQLITE_CONSTRAINT:
    case SQLITE_CONSTRAINT_CHECK:
    case SQLITE_CONSTRAINT_NOTNULL:
    case SQLITE_CONSTRAINT_UNIQUE:
    case SQLITE_CONSTRAINT_PRIMARYKEY:
    case SQLITE_CONSTRAINT_FOREIGNKEY:
      // A trigger's OR ROLLBACK ends the transaction.
      return rejects_on_constraint_ && sqlite3_get_autocommit(db_) == 0;
    default: return false;
  }
}

void RowWriter::fail_to_write(SqlError error, bool is_on_row) const {
  const bool names_row = is_on_row && error.is_about_data();
  error.prepend(fmt::format("{}cannot write to table {}", names_row ? rows_.place().to_text() + ": " : "",
                            quote_name(target_.name.name)));
  throw std::move(error);
}

void RowWriter::write_at_once() {
  feed_.rows = &rows_;
  feed_.counts_updates = !rows_.target().key.empty();
  try {
    execute(db_, statements_.copy_sql(feed_.name(), feed_.counts_updates));
  } catch (const SqlError& error) {
    if (feed_.failure) std::rethrow_exception(feed_.failure);
    fail_to_write(error, feed_.is_on_row);
  }
  counts_ = {static_cast<std::uint64_t>(sqlite3_changes64(db_)), feed_.updates};
}

Attempt& RowWriter::attempt() {
  if (!attempt_) attempt_.emplace(db_, target_.name, quote_name(source_.columns[0].name));
  return *attempt_;
}

std::optional<SqlError> RowWriter::try_row() {
  try {
    const bool is_update = statements_.finds(rows_.values());
    if (is_update) rows_.check_update();
    if (undoes_triggers_) {
      attempt().run([&] { statements_.write(rows_, is_update); });
    } else {
      statements_.write(rows_, is_update);
    }
    ++counts_.written;
    if (is_update) ++counts_.updated;
    return std::nullopt;
  } catch (const SqlError& error) {
    return error;
  }
}

void RowWriter::refuse(const SqlError& error) {
  if (!may_reject(error)) fail_to_write(error, true);
  rows_.reject_for_constraint(error.what());
}

void RowWriter::write_one_by_one() {
  std::optional<SelfReferences> references;
  while (rows_.next()) {
    const auto error = try_row();
    if (!error) continue;
    if (error->extended_code() == SQLITE_CONSTRAINT_FOREIGNKEY) {
      if (!references) references.emplace(db_, target_.name, source_);
      if (!references->is_empty()) return write_in_order(*references);
    }
    refuse(*error);
  }
}

void RowWriter::write_in_order(const SelfReferences& references) {
  Reservation memory(rows_.resources(), "the rows that may refer to later ones");
  std::vector<WaitingRow> held = rows_.hold_the_rest(memory);
  for (const auto& group : references.order(held, rows_.target().columns, rows_.resources())) {
    std::vector<WaitingRow*> left;
    left.reserve(group.size());
    for (const std::size_t position : group) left.push_back(&held[position]);
    if (left.size() > 1) left = insert_together(left);
    for (WaitingRow* row : left) {
      if (!rows_.resume(*row)) continue;
      if (const auto error = try_row()) refuse(*error);
    }
  }
}

std::vector<WaitingRow*> RowWriter::insert_together(const std::vector<WaitingRow*>& circle) {
  std::vector<WaitingRow*> kept;
  std::vector<WaitingRow*> inserts;
  std::vector<WaitingRow*> updates;
  for (WaitingRow* row : circle) {
    if (!rows_.resume(*row)) continue;
    const bool is_update = statements_.finds(rows_.values());
    try {
      statements_.check_not_null(rows_, is_update);
      kept.push_back(row);
      (is_update ? updates : inserts).push_back(row);
    } catch (const SqlError& error) {
      refuse(error);
    }
  }
  if (inserts.empty()) return updates;
  CircleRows stream(inserts);
  feed_.rows = &stream;
  try {
    attempt().run([&] {
      execute(db_, statements_.copy_sql(feed_.name(), false));
      if (std::cmp_less(sqlite3_changes64(db_), inserts.size()))
        throw SqlError(SQLITE_CONSTRAINT, "a row was ignored");
    });
  } catch (const SqlError& error) {
    if (!error.is_about_data() || sqlite3_get_autocommit(db_) != 0) fail_to_write(error, false);
    // One at a time, each gets a reason of its own.
    return kept;
  }
  counts_.written += inserts.size();
  return updates;
}

}  // namespace xlsx
