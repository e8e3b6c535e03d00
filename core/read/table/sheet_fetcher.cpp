#include "core/read/table/sheet_fetcher.h"

#include <algorithm>
#include <utility>

namespace xlsx {
namespace {

/// The sheets of these names, or else the first visible one.
std::vector<const Sheet*> guess_sheets(const Workbook& workbook,
                                       const std::unordered_set<std::string>& names) {
  std::vector<const Sheet*> sheets;
  for (const Sheet& sheet : workbook.sheets()) {
    if (sheet.is_worksheet() && names.contains(sheet.name)) sheets.push_back(&sheet);
  }
  const auto first = std::ranges::find_if(workbook.sheets(), &Sheet::is_visible_worksheet);
  if (sheets.empty() && first != workbook.sheets().end()) sheets.push_back(&*first);
  return sheets;
}

bool is_large_file(const std::string& path) {
  constexpr std::int64_t kLargest = 16 << 20;
  std::error_code error;
  return os::status_of(path, error).version.size > kLargest;
}

}  // namespace

void SheetFetcher::note_finished(Workbook& workbook, const Sheet& sheet) {
  if (ahead_) return;
  names_read_.insert(sheet.name);
  has_large_sheets_ |= workbook.stored_size(sheet) > ReadAhead::kLargestSheet;
}

void SheetFetcher::start(std::vector<ReadAhead::Task> tasks, std::size_t thread_count) {
  task_count_ = tasks.size();
  const bool has_work =
      std::ranges::any_of(tasks, [](const ReadAhead::Task& task) { return bool(task.choose); });
  ahead_.emplace(std::move(tasks), has_work ? thread_count : 0, workbooks_.resources(), workbooks_.options());
}

std::shared_ptr<PooledWorkbook> SheetFetcher::open(std::span<const Source> rest,
                                                   const SheetPicker::Filter& is_file_wanted,
                                                   const std::optional<SheetChoice>& choice) {
  const std::size_t threads = workbooks_.resources().limits().threads;
  if (!ahead_ && !names_read_.empty() && !has_large_sheets_ && rest.size() > 2 && threads > 1) {
    const auto names = std::make_shared<const std::unordered_set<std::string>>(names_read_);
    const auto choose = [names, choice](const Workbook& workbook) {
      return choice ? chosen_sheets(workbook, *choice, false) : guess_sheets(workbook, *names);
    };
    std::vector<ReadAhead::Task> tasks;
    for (const Source& source : rest) {
      tasks.push_back({source});
      if ((!is_file_wanted || is_file_wanted(source.path)) && !workbooks_.has_cached(source) &&
          !is_large_file(source.path))
        tasks.back().choose = choose;
    }
    start(std::move(tasks), threads - 1);
  }
  if (!ahead_) return workbooks_.open(rest[0]);
  std::optional<FetchedSheets> fetched = ahead_->take(task_count_ - rest.size());
  // The other threads are busy with later files.
  const Resources::OnOneThread alone(workbooks_.resources(), !is_large_file(rest[0].path));
  std::shared_ptr<PooledWorkbook> workbook = workbooks_.open(rest[0]);
  if (fetched) workbook->adopt(std::move(*fetched));
  return workbook;
}

void SheetFetcher::come_to(PooledWorkbook& workbook, std::span<const Sheet* const> rest,
                           const SheetPicker::Filter& is_sheet_wanted) {
  // The workbook has a thread of its own besides the reader's.
  constexpr std::size_t kBusyThreads = 2;
  const std::size_t threads = workbooks_.resources().limits().threads;
  if (!ahead_ && !names_read_.empty() && !has_large_sheets_ && rest.size() > 2 && threads > kBusyThreads) {
    CachedFile* cached = workbook.file().cached.get();
    std::vector<ReadAhead::Task> tasks;
    for (const Sheet* sheet : rest) {
      tasks.push_back({workbook.source()});
      if ((is_sheet_wanted && !is_sheet_wanted(sheet->name)) ||
          (cached != nullptr && cached->find(sheet->position)))
        continue;
      tasks.back().choose = [position = sheet->position](const Workbook& own) {
        return std::vector{&own.sheet_at(position)};
      };
    }
    start(std::move(tasks), threads - kBusyThreads);
  }
  if (auto fetched = ahead_ ? ahead_->take(task_count_ - rest.size()) : std::nullopt)
    workbook.adopt(std::move(*fetched));
}

}  // namespace xlsx
