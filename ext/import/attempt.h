#pragma once

#include <exception>
#include <functional>
#include <string>

#include "ext/function/function.h"
#include "ext/host/statement.h"

namespace xlsx {

/// Undoes the writes of an action that throws, with all that their triggers did.
///
/// A savepoint would not do: after a change of schema, ROLLBACK TO aborts every statement that is reading,
/// the caller's among them. So the action runs within an INSERT of no rows, whose failure SQLite rolls back
/// alone. That statement reaches the action by passing a pointer to `xlsx_import`, which SQL cannot forge.
class Attempt {
 public:
  /// `column` is any that the table takes values for, in quotes.
  Attempt(sqlite3* db, const TableName& table, const std::string& column);
  Attempt(const Attempt&) = delete;
  Attempt& operator=(const Attempt&) = delete;

  void run(const std::function<void()>& action);
  /// If `call` comes from an Attempt, runs its action and returns true.
  static bool serve(const Call& call);

 private:
  Statement frame_;
  const std::function<void()>* action_ = nullptr;
  std::exception_ptr failure_;
};

}  // namespace xlsx
