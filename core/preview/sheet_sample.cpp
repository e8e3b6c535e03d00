#include "core/preview/sheet_sample.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/layout/rows/notes.h"
#include "core/preview/text_layout.h"
#include "core/read/create/resolve.h"
#include "core/read/table/table_reader.h"

namespace xlsx {
namespace {

void read_records(SheetSample& sample, TableReader& reader) {
  constexpr std::size_t kMostRecords = 10;
  const auto width = std::ssize(sample.definition->columns);
  while (reader.next()) {
    if (++sample.record_count > kMostRecords) continue;
    const auto first = reader.values().begin() + TableReader::kFirstColumn;
    sample.records.push_back(
        {reader.values()[TableReader::kRow].integer, std::vector<OwnedValue>(first, first + width)});
  }
}

bool is_about_end(const Problem& problem) {
  return problem.advice &&
         (problem.advice->subject == kFooterVote || problem.advice->subject == kLongerFooterVote);
}

/// What seemed to be the end of the table is none if it runs right up to the cut.
void forget_false_end(std::vector<Problem>& problems, std::uint32_t last_row) {
  const auto touches_cut = [&](const Problem& problem) {
    return is_about_end(problem) && problem.place.row == last_row;
  };
  if (std::any_of(problems.begin(), problems.end(), touches_cut)) std::erase_if(problems, is_about_end);
}

}  // namespace

Literal sheet_literal(const Workbook& workbook, const Sheet& sheet) {
  const bool is_plain =
      !sheet.name.empty() && printable(sheet.name) == sheet.name && workbook.find_sheet(sheet.name) == &sheet;
  return {is_plain ? sheet.name : std::to_string(sheet.position), is_plain};
}

SheetSample sample_sheet(PooledWorkbook& workbook, const Sheet& sheet, WorkbookPool& workbooks,
                         Definition declared, Settings settings) {
  settings.set(Setting::kOnWarning, "log");
  declared.settings.reset(Setting::kOnWarning);
  const Rules rules(declared.settings.over(settings));
  const auto problems = std::make_shared<ProblemList>(sheet.name);
  Reporter reporter(problems, ProblemList::Phase::kCreate, rules, [](const Problem& /*problem*/) {});
  SheetSample sample;
  try {
    sample.is_empty = Grid(workbook, sheet, {}, false, rules.is_on(Setting::kTrim)).peek(0) == nullptr;
    if (sample.is_empty) return sample;
    declared.options.set("sheet", sheet_literal(workbook, sheet));
    sample.definition = std::make_shared<const Definition>(
        resolve(std::move(declared), workbook.source(), settings, workbooks, reporter));
    TableReader reader({sample.definition, {workbook.source()}, rules.users()}, workbooks, reporter);
    read_records(sample, reader);
  } catch (const Error& error) {
    sample.failure = error.what();
  }
  const std::optional<std::uint32_t> last_row = workbook.row_before_cut(sheet);
  sample.is_cut = last_row.has_value();
  if (last_row) {
    // A count of footer rows would be wrong for the whole sheet.
    reporter.vote(kFooterVote, "");
    reporter.vote(kLongerFooterVote, "");
  }
  sample.problems = problems->entries();
  if (last_row) forget_false_end(sample.problems, *last_row);
  std::erase_if(sample.problems, [](const Problem& problem) {
    const bool is_confirmed_skip =
        problem.code == Code::kLayout && problem.action == Action::kSkipped && !problem.is_warning;
    return problem.action == Action::kFailed || is_confirmed_skip;
  });
  return sample;
}

}  // namespace xlsx
