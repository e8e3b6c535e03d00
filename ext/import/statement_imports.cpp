#include "ext/import/statement_imports.h"

#include <new>

namespace xlsx {

StatementImports& StatementImports::of(const Call& call) {
  // Data under a negative number belongs to the whole statement. SQLite's JSON functions rely on that too.
  constexpr int kSlot = -0x786C'7378;
  if (sqlite3_get_auxdata(call.context, kSlot) == nullptr) {
    sqlite3_set_auxdata(call.context, kSlot, new StatementImports,
                        [](void* imports) { delete static_cast<StatementImports*>(imports); });
  }
  void* imports = sqlite3_get_auxdata(call.context, kSlot);
  if (imports == nullptr) throw std::bad_alloc();
  return *static_cast<StatementImports*>(imports);
}

void StatementImports::make_way_in(const std::shared_ptr<ProblemList>& problems, ProblemList::Phase phase) {
  if (reads_.contains(problems)) {
    problems->set_aside(phase);
  } else if (phase == ProblemList::Phase::kCreate) {
    problems->restart(phase);
  }
}

}  // namespace xlsx
