#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/layout/sheet_picker.h"
#include "core/read/table/sheet_fetcher.h"
#include "core/source/workbook_pool.h"

namespace xlsx {

/// Which sheets of which files a read covers.
struct Scope {
  Source source;
  std::optional<SheetChoice> sheet{};
  /// A file or sheet that its filter refuses is left unread. An empty filter refuses nothing.
  SheetPicker::Filter is_file_wanted{};
  SheetPicker::Filter is_sheet_wanted{};
};

/// Walks through the sheets of a scope, in order and with one file open at a time.
class SheetSequence {
 public:
  SheetSequence(const Definition& definition, Scope scope, const Rules& rules, WorkbookPool& workbooks,
                Reporter& reporter);

  /// The next sheet's table, once `prepare` has taken it; null at the end. The one before is destroyed. Where
  /// may_skip(), an Error that the log does not know of leaves the file out.
  SheetTable* next(const std::function<void(SheetTable&)>& prepare);
  /// Whether `bad_files` would leave the current file out, which it does only before the file gives rows.
  [[nodiscard]] bool may_skip() const { return skips_bad_files_ && !has_file_begun_; }

  /// Notes how far the current sheet was read, as in Visit. The log keeps what earlier reads met beyond that.
  void reach(std::uint64_t point) { visit_->reach = point; }
  /// Logs the error that ended the read, unless the log knows of it.
  void log_failure(const Error& error);

  [[nodiscard]] const HeaderMatcher& matcher() const { return matcher_; }
  [[nodiscard]] bool is_single_sheet() const {
    return sources_.size() == 1 && !is_sheet_pattern(scope_.sheet);
  }
  /// A number for the current sheet that no filter changes; 0 for the first.
  [[nodiscard]] std::int64_t ordinal() const;
  /// A number for the current sheet that no filter changes, and that leaves room for one rowid for each of
  /// its cells.
  [[nodiscard]] std::int64_t first_rowid_of_cells() const;
  void warn_of_rival_sheets();

 private:
  bool is_wanted(const SheetPicker::Filter& filter, const std::string& name);
  [[nodiscard]] std::optional<SheetChoice> sheet_choice() const;

  SheetTable* next_table();
  void skip_file(const Error& error);
  void begin_visit(std::string sheet);
  /// Opens the first of the files that are left.
  void open_file(std::span<const Source> rest);

  const Definition& definition_;
  Scope scope_;
  WorkbookPool& workbooks_;
  SheetFetcher fetcher_{workbooks_};
  Reporter& reporter_;
  HeaderMatcher matcher_;
  LayoutRequest request_;
  std::vector<Source> sources_;
  std::size_t next_source_ = 0;
  bool skips_bad_files_ = false;
  bool has_file_begun_ = false;
  std::size_t skipped_count_ = 0;
  /// Why the first file was skipped.
  std::string first_fault_;
  /// Whether every sheet so far could vote on the advice, and more may follow.
  bool is_ballot_whole_ = false;
  ReadHistory* history_;
  std::string source_name_;
  /// The file or the pattern that is being read; nothing for a BLOB.
  std::optional<std::string> path_;
  std::shared_ptr<Visit> visit_;
  /// Whether nothing so far was left unread.
  bool is_whole_ = true;
  std::shared_ptr<PooledWorkbook> workbook_;
  std::optional<SheetPicker> picker_;
  std::unique_ptr<SheetTable> table_;
};

}  // namespace xlsx
