#include "ext/table/parked_reads.h"

#include <algorithm>

namespace xlsx {

void ParkedReads::park(CursorRead& read, const Connection::Turn& turn) {
  constexpr std::size_t kMostParked = 64;
  if (turn != turn_) reads_.clear();
  turn_ = turn;
  if (reads_.size() == kMostParked) reads_.pop_back();
  for (auto& entry : read.scans) entry.second.park();
  SharedRead& shared = *read.shared;
  shared.job.workbooks.close();
  shared.job.hide_progress();
  shared.open_log.reset();
  shared.was_parked = true;
  reads_.emplace_front().swap(read);
}

void ParkedReads::resume(CursorRead& read, int plan_number, const Connection& connection) {
  if (!reads_.empty() && connection.turn() != turn_) reads_.clear();
  const auto found =
      std::ranges::find_if(reads_, [&](const CursorRead& each) { return each.scans.contains(plan_number); });
  if (found == reads_.end()) return;
  if (found->shared->job.workbooks.are_files_unchanged()) read.swap(*found);
  reads_.erase(found);
}

}  // namespace xlsx
