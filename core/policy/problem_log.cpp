#include "core/policy/problem_log.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"

namespace xlsx {
namespace {

/// Keeps the log's memory in proportion to `max_problems`.
constexpr std::size_t kLongestLoggedValue = 4096;

/// A script may drop a table and then look at what was met in it.
constexpr std::size_t kMostDroppedTables = 16;

OwnedValue loggable(const Value& value) {
  if (!kKindsWithBytes.has(value.kind) || value.size <= kLongestLoggedValue) return as_stored(value);
  if (value.kind == Kind::kBlob) return Value::of(Kind::kBlob, value.text().substr(0, kLongestLoggedValue));
  return Value::of_text(shorten(value.text(), kLongestLoggedValue));
}

}  // namespace

std::shared_ptr<void> ProblemList::begin_read() {
  if (std::shared_ptr<void> open = open_reads_.lock()) return open;
  for (Problem& problem : at_reads_.problems) {
    if (problem.advice) problem.advice = advice_.resolve(std::move(*problem.advice));
  }
  history_.close_reads(std::move(at_reads_.problems), at_reads_.origins, room());
  at_reads_ = {};
  aside_ = {};
  advice_ = advice_at_create_;
  std::shared_ptr<void> first = std::make_shared<char>();
  open_reads_ = first;
  return first;
}

void ProblemList::restart(Phase phase) {
  if (phase == Phase::kCreate) {
    at_create_ = {};
    advice_at_create_ = {};
  }
  advice_ = advice_at_create_;
  at_reads_ = {};
  history_ = {};
  aside_ = {};
}

void ProblemList::set_aside(Phase phase) {
  Listing met = listing();
  Listing aside = std::move(aside_);
  const bool keeps_create = phase == Phase::kRead;
  for (std::size_t i = keeps_create ? at_create_.problems.size() : 0; i < met.problems.size(); ++i)
    aside.problems.push_back(std::move(met.problems[i]));
  restart(phase);
  aside.unlisted += met.unlisted - listing().unlisted;
  aside_ = std::move(aside);
}

std::uint64_t ProblemList::count() const {
  const Listing met = listing();
  return met.problems.size() + met.unlisted;
}

std::size_t ProblemList::room() const {
  return static_cast<std::size_t>(max_problems_ -
                                  std::min<std::uint64_t>(max_problems_, at_create_.problems.size()));
}

ProblemList::Listing ProblemList::listing() const {
  std::vector<Problem> all = at_create_.problems;
  all.insert(all.end(), at_reads_.problems.begin(), at_reads_.problems.end());
  for (Problem& problem : all) {
    if (problem.advice) problem.advice = advice_.resolve(std::move(*problem.advice));
  }
  ReadHistory::Remains earlier = history_.remains(at_reads_.problems, room());
  for (ReadHistory::Entry& entry : earlier.entries) all.push_back(std::move(entry.problem));
  std::map<std::string, std::uint64_t> left_by_reads = at_reads_.left_out;
  for (const auto& [key, unlisted] : earlier.unlisted) left_by_reads[key.file] += unlisted.count;
  // A read finds most of CREATE's problems again, so the larger count is taken and not the sum.
  std::map<std::string, std::uint64_t> left_out = at_create_.left_out;
  for (const auto& [file, count] : left_by_reads) left_out[file] = std::max(left_out[file], count);
  std::uint64_t total = 0;
  for (const auto& entry : left_out) total += entry.second;
  return {std::move(all), total};
}

std::vector<Problem> ProblemList::entries() const {
  Listing met = listing();
  std::vector<Problem> all;
  // A file may have been read twice. Two BLOBs have the same place, but are not the same.
  std::unordered_set<std::string> listed;
  const auto is_new = [&](const Problem& problem) {
    return aside_.problems.empty() || !problem.place.file ||
           listed.insert(problem.place.to_text() + problem.message.text()).second;
  };
  for (const Problem& problem : aside_.problems) {
    if (is_new(problem)) all.push_back(problem);
  }
  for (Problem& problem : met.problems) {
    if (is_new(problem)) all.push_back(std::move(problem));
  }
  if (const std::uint64_t total = met.unlisted + aside_.unlisted; total > 0) {
    all.push_back(
        {Code::kTooMany, Action::kSkipped,
         advised(fmt::format("{} more problems are not listed", total), "; raise `max_problems` to see them"),
         Place(), Value::of_integer(static_cast<std::int64_t>(total))});
  }
  return all;
}

bool ProblemList::is_empty() const {
  return at_create_.problems.empty() && at_create_.left_out.empty() && at_reads_.problems.empty() &&
         at_reads_.left_out.empty() && entries().empty();
}

std::shared_ptr<ProblemList> ProblemLog::list(const std::string& key, const std::string& table_name) {
  if (const auto found = by_key_.find(key); found != by_key_.end()) return found->second;
  in_order_.push_back(std::make_shared<ProblemList>(table_name));
  return by_key_[key] = in_order_.back();
}

void ProblemLog::rename(const std::string& key, const std::string& new_key,
                        const std::string& new_table_name) {
  const std::shared_ptr<ProblemList> renamed = list(key, new_table_name);
  renamed->rename(new_table_name);
  by_key_.erase(key);
  std::erase(in_order_, by_key_[new_key]);
  by_key_[new_key] = renamed;
}

bool ProblemLog::is_due_for_pruning() const {
  return in_order_.size() >= count_after_pruning_ + std::max(count_after_pruning_ / 4, kMostDroppedTables);
}

void ProblemLog::prune(const std::function<bool(const std::string& key)>& is_gone) {
  std::unordered_set<const ProblemList*> forgotten;
  for (const auto& [key, list] : by_key_) {
    if (is_gone(key)) forgotten.insert(list.get());
  }
  std::size_t spared = 0;
  for (auto list = in_order_.rbegin(); list != in_order_.rend() && spared < kMostDroppedTables; ++list) {
    if (!(*list)->is_empty()) spared += forgotten.erase(list->get());
  }
  std::erase_if(by_key_, [&](const auto& entry) { return forgotten.contains(entry.second.get()); });
  std::erase_if(in_order_, [&](const auto& list) { return forgotten.contains(list.get()); });
  count_after_pruning_ = in_order_.size();
}

std::size_t ProblemLog::clear() {
  std::size_t count = 0;
  for (const auto& list : in_order_) {
    count += list->entries().size();
    list->restart(ProblemList::Phase::kCreate);
  }
  return count;
}

Reporter::Reporter(std::shared_ptr<ProblemList> list, ProblemList::Phase phase, const Rules& rules,
                   Announce announce)
    : list_(std::move(list)),
      phase_(phase),
      max_problems_(rules.count(Setting::kMaxProblems)),
      on_warning_(rules.on_warning()),
      announce_(std::move(announce)) {}

ReadHistory* Reporter::history() const {
  if (!list_ || phase_ != ProblemList::Phase::kRead) return nullptr;
  list_->max_problems_ = max_problems_;
  return &list_->history_;
}

Reporter::Reporter() : phase_(ProblemList::Phase::kRead), max_problems_(0), on_warning_(OnWarning::kLog) {}

bool Reporter::refuses_warning(const Problem& problem) const {
  return problem.is_warning && problem.on_warning.value_or(on_warning_) == OnWarning::kFail;
}

bool Reporter::would_fail(const Problem& problem) const {
  return problem.action == Action::kFailed || refuses_warning(problem);
}

void Reporter::apply_on_warning(Problem& problem) const {
  if (!refuses_warning(problem)) return;
  problem.is_warning = false;
  problem.action = Action::kFailed;
  problem.message.advise(" (`on_warning=fail`)");
}

void Reporter::warn(Code code, Action action, Place place, Message message, const Value& value) {
  report({code, action, std::move(message), std::move(place), value, true});
}

void Reporter::report(Problem problem) {
  if (is_moot_ && is_moot_(problem)) return;
  apply_on_warning(problem);
  if (problem.action != Action::kFailed) return record(std::move(problem));
  record(problem);
  throw ReportedError(resolved(std::move(problem)).to_text());
}

void Reporter::record(Problem problem) {
  ++count_;
  if (!list_) return;
  ProblemList::Entries& created = list_->at_create_;
  ProblemList::Entries& read = list_->at_reads_;
  const std::size_t fingerprint = std::hash<std::string>()(problem.place.to_text() + problem.message.text()) +
                                  static_cast<std::size_t>(problem.action);
  if (created.fingerprints.contains(fingerprint) || read.fingerprints.contains(fingerprint)) return;

  // A column's advice also covers the cells that are only counted.
  if (problem.advice && (problem.advice->column || !is_full())) enter(*problem.advice);
  if (is_full()) return leave_out(problem.place, 1);
  ProblemList::Entries& met = phase_ == ProblemList::Phase::kCreate ? created : read;
  met.files.insert(problem.place.file.value_or(""));
  problem.value = loggable(problem.value.get());

  met.origins.push_back(list_->history_.meet(visit_, problem.place, 1, true));
  met.problems.push_back(std::move(problem));
  met.fingerprints.insert(fingerprint);
  if (announce_) announce_(resolved(met.problems.back()));
}

void Reporter::change_advice(const std::function<void(AdviceBook&)>& change) {
  if (!list_) return;
  change(list_->advice_);
  if (phase_ == ProblemList::Phase::kCreate) change(list_->advice_at_create_);
}

void Reporter::vote(const std::string& subject, const std::string& fix) {
  change_advice([&](AdviceBook& book) { book.vote(subject, fix); });
}

void Reporter::bar(const std::vector<std::size_t>& hashes) {
  change_advice([&](AdviceBook& book) { book.bar(hashes); });
}

void Reporter::enter(const Advice& advice) {
  change_advice([&](AdviceBook& book) { book.enter(advice); });
}

void Reporter::open_ballot() { change_advice(&AdviceBook::open_ballot); }

void Reporter::close_ballot() { change_advice(&AdviceBook::close_ballot); }

Problem Reporter::resolved(Problem problem) const {
  if (problem.advice)
    problem.advice = list_ ? list_->advice_.resolve(*problem.advice) : AdviceBook().resolve(*problem.advice);
  return problem;
}

bool Reporter::is_full() const {
  return list_->aside_.problems.size() + list_->at_create_.problems.size() +
             list_->at_reads_.problems.size() >=
         max_problems_;
}

bool Reporter::is_only_counting(const Place& place) const {
  const std::string file = place.file.value_or("");
  return list_ && is_full() && !list_->at_create_.files.contains(file) &&
         !list_->at_reads_.files.contains(file);
}

void Reporter::count_unlisted(const Place& place, std::uint64_t count) {
  count_ += count;
  leave_out(place, count);
}

void Reporter::leave_out(const Place& place, std::uint64_t count) {
  ProblemList::Entries& met = phase_ == ProblemList::Phase::kCreate ? list_->at_create_ : list_->at_reads_;
  if (met.left_out.empty() && announce_) {
    announce_({Code::kTooMany, Action::kSkipped,
               "further problems are only counted; raise `max_problems` to see them"});
  }
  const std::string file = place.file.value_or("");
  list_->history_.meet(visit_, place, count, false);
  // A problem with no row or sheet comes from a function call. Each call has its own reporter, so the counts
  // add up.
  const bool is_from_call = place.row == 0 && !place.sheet && !visit_;
  std::uint64_t& most = met.left_out[file];
  most = is_from_call ? most + count : std::max(most, left_out_[file] += count);
}

}  // namespace xlsx
