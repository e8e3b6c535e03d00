#include "ext/function/open_workbooks.h"

#include <algorithm>
#include <cstdint>
#include <list>
#include <memory>

#include "ext/function/auxiliary_data.h"

namespace xlsx {
namespace {

/// The one that was used last comes first.
using KeptWorkbooks = std::list<KeptWorkbook>;

/// SQLite keeps an argument's data while the argument is constant, so a BLOB is copied only once.
const Source& source_of_call(const Call& call) {
  auto& source = auxiliary_data<Source>(call.context, 0);
  if (!source.is_blob()) source = to_source(call.value(0));
  return source;
}

bool is_same_source(const Source& a, const Source& b) {
  return a.path == b.path && (a.bytes == b.bytes || (a.is_blob() && b.is_blob() && *a.bytes == *b.bytes));
}

}  // namespace

KeptWorkbook::KeptWorkbook(const Call& call, Source given)
    : source(std::move(given)),
      settings_version(call.connection.settings_version()),
      job(call.connection, call.problems(), {}, ProblemList::Phase::kRead, statement_start(call.context)) {}

OwnedValue with_workbook(const Call& call, const std::function<OwnedValue(Workbook&, KeptWorkbook&)>& read) {
  constexpr std::size_t kMostKept = 4;
  auto& kept = auxiliary_data<KeptWorkbooks>(call.context, kOpenWorkbooks);
  const Source& source = source_of_call(call);
  const auto found = std::ranges::find_if(
      kept, [&](const KeptWorkbook& each) { return is_same_source(each.source, source); });
  if (found != kept.end() && found->settings_version == call.connection.settings_version() &&
      found->job.workbooks.are_files_unchanged()) {
    kept.splice(kept.begin(), kept, found);
  } else {
    if (found != kept.end()) kept.erase(found);
    if (kept.size() == kMostKept) kept.pop_back();
    kept.emplace_front(call, source);
  }
  Job& job = kept.front().job;
  job.reporter = logging_reporter(call.problems(), ProblemList::Phase::kRead, job.rules);
  job.show_progress();
  OwnedValue result = read(*job.workbooks.open(kept.front().source), kept.front());
  job.hide_progress();
  return result;
}

}  // namespace xlsx
