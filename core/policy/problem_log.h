#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "core/base/error.h"
#include "core/policy/problem.h"
#include "core/policy/read_history.h"
#include "core/settings/rules.h"

namespace xlsx {

/// An Error that the log knows of.
class ReportedError : public Error {
 public:
  using Error::Error;
};

/// The problems of one table or function. Each is listed once, however often it is found.
class ProblemList {
 public:
  /// Problems from CREATE stay until the next CREATE, and those from a read until a read passes them.
  enum class Phase : std::uint8_t { kCreate, kRead };

  explicit ProblemList(std::string table_name) : table_name_(std::move(table_name)) {}

  [[nodiscard]] const std::string& table_name() const { return table_name_; }
  void rename(std::string table_name) { table_name_ = std::move(table_name); }
  /// Starts a read. The problems of earlier ones are forgotten, except where it stops short of them in the
  /// same source. While the returned token lives, further reads add to the list and do not clear it.
  std::shared_ptr<void> begin_read();
  /// Forgets the problems of reads, and for kCreate those of CREATE too.
  void restart(Phase phase);
  /// Like restart(), but what it forgets stays listed, ahead of what follows, until reads begin anew.
  void set_aside(Phase phase);
  /// How many problems were met, listed or not, apart from those that are set aside.
  [[nodiscard]] std::uint64_t count() const;
  /// The entries, and a last one that counts those beyond `max_problems`.
  [[nodiscard]] std::vector<Problem> entries() const;
  [[nodiscard]] bool is_empty() const;

 private:
  friend class Reporter;

  struct Entries {
    std::vector<Problem> problems;
    /// One for each of `problems`.
    std::vector<ReadHistory::Origin> origins;
    std::unordered_set<std::size_t> fingerprints;
    /// The files that `problems` are about.
    std::unordered_set<std::string> files;
    /// For each file, the largest number of problems that one read left out because the list was full.
    std::map<std::string, std::uint64_t> left_out;
  };

  struct Listing {
    std::vector<Problem> problems;
    std::uint64_t unlisted = 0;
  };

  /// All but what is set aside, starting with the entries of CREATE.
  [[nodiscard]] Listing listing() const;
  /// How many entries of reads fit beside those of CREATE.
  [[nodiscard]] std::size_t room() const;

  std::string table_name_;
  Listing aside_;
  Entries at_create_;
  Entries at_reads_;
  ReadHistory history_;
  /// That of the latest read.
  std::uint64_t max_problems_ = 0;
  /// What CREATE put in, and that with what the reads since have added.
  AdviceBook advice_at_create_;
  AdviceBook advice_;
  std::weak_ptr<void> open_reads_;
};

/// The problems of a connection.
class ProblemLog {
 public:
  /// `key` tells tables of one name apart.
  std::shared_ptr<ProblemList> list(const std::string& key, const std::string& table_name);
  void rename(const std::string& key, const std::string& new_key, const std::string& new_table_name);
  /// Every table's list, in the order of first use.
  [[nodiscard]] const std::vector<std::shared_ptr<ProblemList>>& lists() const { return in_order_; }
  /// Whether enough lists were added since the last prune() to make another worth its cost.
  [[nodiscard]] bool is_due_for_pruning() const;
  /// Forgets the tables that are gone, except for the latest few that have entries.
  void prune(const std::function<bool(const std::string& key)>& is_gone);
  /// Empties every list, and returns how many entries there were.
  std::size_t clear();

 private:
  std::map<std::string, std::shared_ptr<ProblemList>> by_key_;
  std::vector<std::shared_ptr<ProblemList>> in_order_;
  std::size_t count_after_pruning_ = 0;
};

/// Receives the problems of one read, CREATE or call. It is the one place that applies `on_warning`.
class Reporter {
 public:
  /// `announce` is given each new entry.
  using Announce = std::function<void(const Problem&)>;
  Reporter(std::shared_ptr<ProblemList> list, ProblemList::Phase phase, const Rules& rules,
           Announce announce);
  /// A reporter that logs nothing and lets warnings pass.
  Reporter();

  /// Logs `problem`, and throws it as an Error if it fails the statement.
  void report(Problem problem);
  /// Reports a guess or a doubt, which fails under `on_warning=fail`.
  void warn(Code code, Action action, Place place, Message message, const Value& value = {});
  /// Logs `problem` without throwing, whatever its action is.
  void record(Problem problem);

  /// From now on, report() passes over the problems that `is_moot` accepts.
  void pass_over(std::function<bool(const Problem&)> is_moot) { is_moot_ = std::move(is_moot); }

  /// Null unless this reporter logs a read.
  [[nodiscard]] ReadHistory* history() const;
  /// The problems from now on are met on this visit.
  void follow(std::shared_ptr<Visit> visit) { visit_ = std::move(visit); }

  /// As in AdviceBook.
  void vote(const std::string& subject, const std::string& fix);
  void enter(const Advice& advice);
  void bar(const std::vector<std::size_t>& hashes);
  void open_ballot();
  void close_ballot();

  /// Whether report() would throw for `problem`.
  [[nodiscard]] bool would_fail(const Problem& problem) const;
  /// Turns a warning into a failure if `on_warning=fail` is in force for it.
  void apply_on_warning(Problem& problem) const;

  /// Whether the list is full and has nothing of this file, so that its problems need only be counted.
  [[nodiscard]] bool is_only_counting(const Place& place) const;
  void count_unlisted(const Place& place, std::uint64_t count);
  /// How many problems this reporter was given, whether they were listed or not.
  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  [[nodiscard]] bool refuses_warning(const Problem& problem) const;
  [[nodiscard]] bool is_full() const;
  void change_advice(const std::function<void(AdviceBook&)>& change);
  [[nodiscard]] Problem resolved(Problem problem) const;
  void leave_out(const Place& place, std::uint64_t count);

  std::shared_ptr<ProblemList> list_;
  ProblemList::Phase phase_;
  std::uint64_t max_problems_;
  OnWarning on_warning_;
  Announce announce_;
  std::function<bool(const Problem&)> is_moot_;
  std::shared_ptr<Visit> visit_;
  std::uint64_t count_ = 0;
  std::map<std::string, std::uint64_t> left_out_;
};

}  // namespace xlsx
