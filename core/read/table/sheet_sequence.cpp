#include "core/read/table/sheet_sequence.h"

#include <algorithm>
#include <utility>

#include "core/definition/printer.h"
#include "core/read/cells/text_doubts.h"
#include "core/read/table/cell_finder.h"
#include "core/read/table/unreadable.h"

namespace xlsx {
namespace {

std::unordered_set<std::string_view> paths_of(const std::vector<Source>& files) {
  std::unordered_set<std::string_view> paths;
  for (const Source& file : files) paths.insert(file.path);
  return paths;
}

std::string stamp_of(const FileVersion& version) {
  return fmt::format("{} {} {} {}.{}", version.device, version.number, version.size, version.modified.seconds,
                     version.modified.nanoseconds);
}

/// How many different values in a row may have to be gone through to find one that is not blank.
std::size_t values_to_fill(const Definition& definition, const Rules& inherited) {
  std::size_t most = 0;
  for (const Column& column : definition.columns) {
    // Each of `null_values` may be a text or a number, and padding alone is blank too.
    if (column.fills_down())
      most = std::max(most, 2 * column.rules(inherited.users()).list(Setting::kNullValues).size() + 2);
  }
  return most;
}

}  // namespace

SheetSequence::SheetSequence(const Definition& definition, Scope scope, const Rules& rules,
                             WorkbookPool& workbooks, Reporter& reporter)
    : definition_(definition),
      scope_(std::move(scope)),
      workbooks_(workbooks),
      reporter_(reporter),
      matcher_(definition),
      request_{definition.options, matcher_, rules.is_on(Setting::kTrim), definition.options.sections},
      history_(reporter.history()) {
  if (history_ != nullptr) source_name_ = history_->begin_source(scope_.source.path, scope_.source.bytes);
  if (!scope_.source.is_blob()) path_ = scope_.source.path;
  begin_visit("");
  try {
    sources_ = workbooks.expand(scope_.source);
  } catch (const Error& error) {
    if (history_ != nullptr) history_->finish_source(source_name_);
    log_failure(error);
    throw;
  }
  if (history_ != nullptr) history_->keep_only(source_name_, paths_of(sources_));
  skips_bad_files_ = rules.skips_bad_files() && sources_[0].path != scope_.source.path;
  if (!scope_.sheet) scope_.sheet = definition.options.sheet;
  if (definition.has_source(Origin::kSection)) request_.has_sections = true;
  request_.values_to_fill = values_to_fill(definition, rules);
  request_.is_one_of_many = is_ballot_whole_ = !is_single_sheet();
  if (is_ballot_whole_) reporter.open_ballot();
}

void SheetSequence::begin_visit(std::string sheet) {
  Visit::Key key{source_name_, path_.value_or(""), std::move(sheet)};
  visit_ = history_ != nullptr ? history_->begin_visit(std::move(key)) : std::make_shared<Visit>();
  if (history_ != nullptr) reporter_.follow(visit_);
}

void SheetSequence::open_file(std::span<const Source> rest) {
  if (!rest[0].is_blob()) path_ = rest[0].path;
  begin_visit("");
  try {
    workbook_ =
        fetcher_.open(rest, scope_.is_file_wanted, scope_.is_sheet_wanted ? std::nullopt : scope_.sheet);
  } catch (const Error&) {
    if (history_ != nullptr) history_->note_version(visit_->key, std::nullopt);
    throw;
  }
  if (history_ != nullptr) history_->note_version(visit_->key, stamp_of(workbook_->file().version));
}

void SheetSequence::log_failure(const Error& error) {
  if (dynamic_cast<const ReportedError*>(&error) == nullptr)
    reporter_.record(unreadable(error, table_ ? table_->place() : Place{path_}));
}

bool SheetSequence::is_wanted(const SheetPicker::Filter& filter, const std::string& name) {
  const bool passes = !filter || filter(name);
  is_ballot_whole_ = is_ballot_whole_ && passes;
  is_whole_ = is_whole_ && passes;
  return passes;
}

std::optional<SheetChoice> SheetSequence::sheet_choice() const {
  if (scope_.sheet || !definition_.options.is_form || definition_.options.range) return scope_.sheet;
  const Sheet* sheet = find_form_sheet(*workbook_, definition_);
  return sheet != nullptr ? std::optional(SheetChoice{"", sheet->position}) : std::nullopt;
}

SheetTable* SheetSequence::next(const std::function<void(SheetTable&)>& prepare) {
  while (skipped_count_ < sources_.size()) {
    try {
      SheetTable* table = next_table();
      if (table != nullptr) prepare(*table);
      has_file_begun_ = true;
      return table;
    } catch (const ReportedError&) {
      throw;
    } catch (const Error& error) {
      if (!may_skip()) throw;
      skip_file(error);
    }
  }
  path_ = scope_.source.path;
  fail("{}: every file of this pattern is bad, such as {}", scope_.source.path, first_fault_);
}

void SheetSequence::skip_file(const Error& error) {
  Problem problem = unreadable(error, Place{path_});
  problem.action = Action::kSkipped;
  reporter_.record(std::move(problem));
  workbooks_.skipped_files().insert(path_.value_or(""));
  if (skipped_count_++ == 0) first_fault_ = error.what();
  reach(Visit::kEnd);
  table_.reset();
  picker_.reset();
}

SheetTable* SheetSequence::next_table() {
  for (;;) {
    if (table_ && visit_->reach != Visit::kEnd) is_whole_ = false;
    if (table_ && table_->is_finished() && !is_single_sheet())
      fetcher_.note_finished(*workbook_, table_->sheet());
    table_.reset();
    if (picker_ && sources_.size() == 1 && !picker_->rest().empty())
      fetcher_.come_to(*workbook_, picker_->rest(), scope_.is_sheet_wanted);
    if (picker_ && (table_ = picker_->next())) {
      begin_visit(table_->sheet().name);
      warn_of_guessed_reading(*workbook_, table_->sheet(), {}, reporter_);
      return table_.get();
    }
    picker_.reset();
    workbook_.reset();
    if (next_source_ == sources_.size()) {
      if (std::exchange(is_ballot_whole_, false)) reporter_.close_ballot();
      if (is_whole_ && history_ != nullptr) history_->finish_source(source_name_);
      return nullptr;
    }
    const Source& source = sources_[next_source_++];
    workbooks_.resources().check_interrupt();
    if (!source.is_blob() && !is_wanted(scope_.is_file_wanted, source.path)) continue;
    has_file_begun_ = false;
    open_file(std::span(sources_).subspan(next_source_ - 1));
    picker_.emplace(*workbook_, request_, sheet_choice(),
                    [this](const std::string& name) { return is_wanted(scope_.is_sheet_wanted, name); });
  }
}

void SheetSequence::warn_of_rival_sheets() {
  picker_->warn_of_rivals(
      *table_, [this] { return to_stored_text(definition_); }, reporter_);
}

std::int64_t SheetSequence::first_rowid_of_cells() const {
  // Fixed fields for the file, the sheet, the row and the column would not fit in a rowid, so the files share
  // its range equally.
  const std::uint64_t of_a_file = (std::uint64_t{1} << 62U) / sources_.size();
  return static_cast<std::int64_t>((next_source_ - 1) * of_a_file +
                                   picker_->position() * (of_a_file / workbook_->sheets().size()));
}

std::int64_t SheetSequence::ordinal() const {
  constexpr std::size_t kSheetsInAFile = 1 << 20;
  return static_cast<std::int64_t>((next_source_ - 1) * kSheetsInAFile + picker_->position());
}

}  // namespace xlsx
