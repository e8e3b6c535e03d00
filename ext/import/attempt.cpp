#include "ext/import/attempt.h"

#include <utility>

namespace xlsx {
namespace {

constexpr const char* kAttemptPointer = "xlsx_attempt";

}  // namespace

Attempt::Attempt(sqlite3* db, const TableName& table, const std::string& column)
    : frame_(db, fmt::format("INSERT INTO {}({}) SELECT NULL WHERE xlsx_import(?, NULL)", table.to_sql(),
                             column)) {
  check(db, sqlite3_bind_pointer(frame_.handle(), 1, this, kAttemptPointer, nullptr));
  // The first run makes the rows that sqlite_sequence lacks. Around an action, it would make them twice.
  run([] {});
}

void Attempt::run(const std::function<void()>& action) {
  action_ = &action;
  try {
    frame_.step();
  } catch (const SqlError&) {
    sqlite3_reset(frame_.handle());
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    throw;
  }
}

bool Attempt::serve(const Call& call) {
  auto* attempt = static_cast<Attempt*>(sqlite3_value_pointer(call.arguments[0], kAttemptPointer));
  if (attempt == nullptr) return false;
  try {
    (*attempt->action_)();
  } catch (const Error&) {
    attempt->failure_ = std::current_exception();
    throw;
  }
  return true;
}

}  // namespace xlsx
