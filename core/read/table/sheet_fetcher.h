#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>

#include "core/layout/sheet_picker.h"
#include "core/source/read_ahead.h"
#include "core/source/workbook_pool.h"

namespace xlsx {

/// Decides what a read of many files, or of many sheets of one file, has fetched ahead. It starts only once a
/// first sheet was read to its end, so that a look at a few rows costs nothing.
class SheetFetcher {
 public:
  explicit SheetFetcher(WorkbookPool& workbooks) : workbooks_(workbooks) {}

  /// Tells of a sheet that was read to its end.
  void note_finished(Workbook& workbook, const Sheet& sheet);

  /// Opens the first of `rest`, which are the files that are left. Without a `choice`, the sheets are guessed
  /// from those that were read so far.
  std::shared_ptr<PooledWorkbook> open(std::span<const Source> rest,
                                       const SheetPicker::Filter& is_file_wanted,
                                       const std::optional<SheetChoice>& choice);
  /// For a read of one file: it is about to open the first of `rest`, which are the sheets that are left.
  void come_to(PooledWorkbook& workbook, std::span<const Sheet* const> rest,
               const SheetPicker::Filter& is_sheet_wanted);

 private:
  void start(std::vector<ReadAhead::Task> tasks, std::size_t thread_count);

  WorkbookPool& workbooks_;
  std::unordered_set<std::string> names_read_;
  bool has_large_sheets_ = false;
  std::optional<ReadAhead> ahead_;
  std::size_t task_count_ = 0;
};

}  // namespace xlsx
