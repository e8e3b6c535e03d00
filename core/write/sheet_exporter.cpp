#include "core/write/sheet_exporter.h"

#include <deque>
#include <set>
#include <utility>

#include "core/intl/unicode.h"
#include "core/write/edit/row_groups.h"
#include "core/write/edit/sheet_names.h"
#include "core/write/edit/split_sheets.h"
#include "core/write/follow/sheet_references.h"
#include "core/write/follow/workbook_references.h"
#include "core/write/list/fill.h"
#include "core/write/list/list_columns.h"
#include "core/write/placement.h"
#include "core/write/report/clear_sheet.h"
#include "core/write/report/excel_table.h"
#include "core/write/report/report.h"

namespace xlsx {
namespace {

/// A formula in one list may refer to another, so all lists are measured before the first is written. Whole
/// sheets are written in between, since that is how they are measured.
class SheetExporter {
 public:
  SheetExporter(WorkbookEdit& book, const ExportRequest& request, Edits& edits)
      : book_(book), request_(request), edits_(edits), follower_(book, edits) {}

  std::vector<std::string> run(ExportRows& rows) {
    if (request_.split_by) {
      plan_groups(*request_.split_by, rows);
    } else {
      plan_one(rows);
    }
    for (Job& job : jobs_) {
      if (!job.fill) write_whole(job, rows_of(job, rows));
    }
    follower_.follow_names();
    std::set<const Node*> own_tables;
    for (Job& job : jobs_) {
      if (!job.fill) continue;
      job.fill->write(rows_of(job, rows), follower_, edits_);
      own_tables.insert(job.fill->table_root());
    }
    follow_in_other_sheets(book_, follower_, edits_);
    follow_in_other_parts(book_, follower_, own_tables);
    return finish_jobs();
  }

 private:
  struct Job {
    const SheetEntry* sheet = nullptr;
    /// Nothing if the rows come straight from the source. One beyond the last group has no rows.
    std::optional<std::size_t> group{};
    Placement placement = Placement::kNewPart;
    std::optional<SheetFill> fill{};
    /// For a sheet that an earlier split made for a value that is gone.
    std::optional<std::string> old_split{};
    bool had_records = false;
  };

  Job& add_job(const std::string& name) {
    Job& job = jobs_.emplace_back();
    job.sheet = book_.find_sheet(name);
    if (job.sheet == nullptr) {
      check_sheet_name(name);
      job.sheet = &book_.add_sheet(name);
      return job;
    }
    job.placement = placement_in(book_, *job.sheet, request_);
    if (job.placement == Placement::kNewPart) {
      book_.renew_sheet(*job.sheet);
      edits_.note_changed(*job.sheet, {});
    } else if (job.placement != Placement::kWholeSheet) {
      ExportRequest request = request_;
      if (job.placement == Placement::kAtFirstCell) {
        request.range = "A1";
        request.if_exists = ExportRequest::IfExists::kFail;
      }
      job.fill.emplace(book_, *job.sheet, std::move(request));
    }
    return job;
  }

  void take_group(Job& job, std::size_t group) {
    job.group = group;
    if (!job.fill) return;
    job.fill->plan(groups_->row_count(group), follower_);
    const ListChange* change = follower_.change_of(*job.sheet);
    job.had_records = change != nullptr && change->had_records;
  }

  void hold(ExportRows& rows, std::optional<std::size_t> key_column) {
    groups_.emplace(rows, request_.columns.size(), key_column, book_.package().output(),
                    book_.package().resources());
  }

  void plan_one(ExportRows& rows) {
    Job& job = add_job(sheet_name_for(book_, request_));
    if (request_.table)
      check_new_table(book_, request_, job.placement == Placement::kWholeSheet ? job.sheet : nullptr);
    if (!job.fill || !job.fill->is_list()) return;
    job.fill->aim(rows);
    hold(rows, std::nullopt);
    take_group(job, 0);
  }

  void plan_groups(std::size_t key_column, ExportRows& rows) {
    hold(rows, key_column);
    const std::vector<std::string> names = name_split_sheets(book_, *groups_);
    std::set<const SheetEntry*> taken;
    for (std::size_t group = 0; group < names.size(); ++group) {
      take_group(add_job(names[group]), group);
      taken.insert(jobs_.back().sheet);
    }
    for (const SheetEntry& sheet : book_.sheets()) {
      if (request_.if_exists != ExportRequest::IfExists::kReplace || taken.contains(&sheet)) continue;
      if (auto record = split_record_of(book_, sheet, request_.columns[key_column].name)) {
        take_group(add_job(sheet.name), names.size());
        jobs_.back().old_split = std::move(record);
      }
    }
    if (jobs_.empty()) take_group(add_job(distinct_sheet_name(request_.default_sheet)), 0);
  }

  ExportRows& rows_of(const Job& job, ExportRows& source) {
    if (!job.group) return source;
    groups_->open(*job.group);
    return *groups_;
  }

  void write_whole(Job& job, ExportRows& rows) {
    const SheetEntry& sheet = *job.sheet;
    if (job.placement == Placement::kWholeSheet) return replace(job, rows);
    const std::string_view view =
        sheet.index == 0 && sheet.is_new
            ? R"(<sheetViews><sheetView tabSelected="1" workbookViewId="0"/></sheetViews>)"
            : "";
    SheetEdit edit(book_.package(), sheet.part,
                   fmt::format(R"(<worksheet xmlns="{}" xmlns:r="{}">{})"
                               R"(<sheetFormatPr defaultRowHeight="15"/><sheetData/></worksheet>)",
                               book_.dialect().main, book_.dialect().relationships, view));
    note_formulas(sheet, write_whole_sheet(book_, sheet, edit, request_, rows, corner_for(request_)));
  }

  void note_formulas(const SheetEntry& sheet, const WrittenRows& written) {
    if (!written.lacks_results) return;
    edits_.note_rows(sheet, {.has_formulas = true, .lacks_results = true});
    edits_.note_changed(sheet, written.whole);
  }

  void replace(Job& job, ExportRows& rows) {
    const SheetEntry& sheet = *job.sheet;
    SheetEdit edit(book_.package(), sheet.part);
    const std::optional<OldTable> old =
        find_old_table(*book_.original(), book_.original()->sheets()[sheet.index]);
    job.had_records = old && old->has_records;
    edits_.protect_given(book_, sheet, {});
    clear_sheet(book_, sheet, edit);
    old ? edits_.note_replaced(sheet, {}) : edits_.note_changed(sheet, {});
    write_whole_sheet(book_, sheet, edit, request_, rows, {1, 1}, [&](const WrittenRows& written) {
      if (old) follower_.add(change_of(sheet, *old, written));
      follow_in_sheet(book_, sheet, edit, follower_);
      note_formulas(sheet, written);
    });
  }

  [[nodiscard]] ListChange change_of(const SheetEntry& sheet, const OldTable& old,
                                     const WrittenRows& written) const {
    Area records = written.records;
    records.bottom = std::max(records.bottom, records.top);
    ListChange change{.sheet = &sheet,
                      .before = {old.records, old.header.last_row, old.totals_row},
                      .after = {records, written.header_row, written.totals_row},
                      .had_records = old.has_records,
                      .was_one_row = old.records.top == old.records.bottom};
    for (const HeaderName& name : old.header.names) change.lost_headers.emplace(name.column, name.name);
    for (const HeaderMatcher::Match& match : matcher_of(request_.written).match(old.header)) {
      if (match.name->column == records.left + match.index) change.lost_headers.erase(match.name->column);
    }
    if (!request_.has_header) change.lost_headers.clear();
    change.gains_subtotals = !request_.subtotals.empty();
    return change;
  }

  std::vector<std::string> finish_jobs() {
    std::vector<std::string> names;
    for (const Job& job : jobs_) {
      if (job.old_split) {
        restore_split(book_, *job.sheet, *job.old_split);
        if (!job.had_records) continue;
        book_.reporter().warn(
            Code::kAmbiguous, Action::kChanged, book_.place(*job.sheet),
            "no row has this sheet's value any longer, so it is emptied to its header, but its name remains");
        continue;
      }
      if (request_.split_by && *job.group < groups_->count())
        record_split(book_, *job.sheet, request_.columns[*request_.split_by].name,
                     groups_->key_of(*job.group));
      names.push_back(job.sheet->name);
    }
    return names;
  }

  WorkbookEdit& book_;
  const ExportRequest& request_;
  Edits& edits_;
  Follower follower_;
  std::optional<RowGroups> groups_;
  std::deque<Job> jobs_;
};

}  // namespace

std::vector<std::string> write_sheets(WorkbookEdit& book, const ExportRequest& request, ExportRows& rows,
                                      Edits& edits) {
  return SheetExporter(book, request, edits).run(rows);
}

}  // namespace xlsx
