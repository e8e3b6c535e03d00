#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "ext/function/function.h"

namespace xlsx {

/// What the imports of one run of a statement share, so that their logs and their rejects add up.
class StatementImports {
 public:
  /// It lives until the statement that made `call` ends or is reset.
  static StatementImports& of(const Call& call);

  /// Makes way for an import's problems. Those of the statement's earlier imports stay listed.
  void make_way_in(const std::shared_ptr<ProblemList>& problems, ProblemList::Phase phase);
  /// Starts a read that stays open for the rest of the statement.
  void begin_read(const std::shared_ptr<ProblemList>& problems) { reads_[problems] = problems->begin_read(); }
  /// True only the first time that it is asked about a table.
  bool is_first_to_reject_into(const TableName& table) { return rejects_.insert(table.key()).second; }

 private:
  std::map<std::shared_ptr<ProblemList>, std::shared_ptr<void>> reads_;
  std::set<std::string> rejects_;
};

}  // namespace xlsx
