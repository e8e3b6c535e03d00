#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "core/policy/column_fix.h"

namespace xlsx {

/// What a user can add to a table's arguments about a problem: the column `_fix`, and the words around it.
struct Advice {
  enum class Is : std::uint8_t {
    kOwn,     ///< `fix` is the text
    kVoted,   ///< the text is what every sheet has voted for on `subject`; failing that, `fix`
    kListed,  ///< the text is `fix` and then a JSON array of the subjects of all advice with that `fix`
    kColumn,  ///< the text is what `column` and all other advice on the column `subject` add up to
  };

  /// Empty if nothing can be added.
  std::string fix;
  /// What adding it does, as in "confirms this".
  std::string effect;
  /// How to settle it the other way, with its code between backticks. It may be empty.
  std::string alternative{};
  Is is = Is::kOwn;
  std::string subject{};
  std::optional<ColumnFix> column{};
  /// Whether `fix` takes columns from the table, so that no column's definition can be added beside it.
  bool drops_columns = false;

  /// For advice that is kOwn. Empty if it has nothing to say.
  [[nodiscard]] std::string to_text() const;
};

/// It ignores letter case, as patterns do.
std::size_t subject_hash(std::string_view subject);

/// Makes the advice of one table agree, so that it holds for every file and sheet that was read.
class AdviceBook {
 public:
  /// `fix` is what is right for one sheet; empty if nothing is.
  void vote(const std::string& subject, const std::string& fix);
  /// No vote counts while some read has sheets left that may vote otherwise.
  void open_ballot() { ++open_ballots_; }
  void close_ballot() { open_ballots_ -= open_ballots_ > 0 ? 1 : 0; }
  /// Adds advice that is kListed to its list, and advice that is kColumn to its column.
  void enter(const Advice& advice);
  /// Keeps subjects out of every list, by their subject_hash.
  void bar(const std::vector<std::size_t>& hashes);
  /// The same advice as kOwn.
  [[nodiscard]] Advice resolve(Advice advice) const;

 private:
  /// Empty where the votes differ.
  std::map<std::string, std::string> votes_;
  std::map<std::string, std::vector<std::string>> lists_;
  std::unordered_set<std::size_t> barred_;
  std::map<std::string, ColumnFix> columns_;
  bool may_drop_columns_ = false;
  std::size_t open_ballots_ = 0;
};

}  // namespace xlsx
