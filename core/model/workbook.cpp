#include "core/model/workbook.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/intl/unicode.h"
#include "core/source/cached_rows.h"
#include "core/source/watched_rows.h"

namespace xlsx {

Workbook::Workbook(WorkbookFile file, Resources& resources)
    : file_(std::move(file)),
      resources_(resources),
      memory_(resources, "the names of the sheets and ranges") {}

void Workbook::add_sheet(std::string name, SheetKind kind, Visibility visibility) {
  memory_.add(4 * sizeof(Sheet) + 3 * name.size());
  by_name_.emplace(name, sheets_.size());
  sheets_.push_back({static_cast<std::uint32_t>(sheets_.size() + 1), std::move(name), kind, visibility});
}

void Workbook::add_defined_name(DefinedName name) {
  memory_.add(2 * sizeof name + name.name.size() + name.formula.size());
  defined_names_.push_back(std::move(name));
}

std::unique_ptr<RowSource> Workbook::open_rows(const Sheet& sheet, SheetOutline::Wanted wanted) {
  const bool wants_rows_only = wanted == SheetOutline::Wanted();
  const auto open_stored = [this, &sheet, wanted] { return open_stored_rows(sheet, wanted); };
  std::unique_ptr<RowSource> rows;
  if (wants_rows_only && fetched_ && fetched_->sheets.contains(sheet.position)) {
    rows = replay_rows(fetched_->sheets.at(sheet.position), resources_, formula_speller());
  } else if (wants_rows_only && file_.cached) {
    rows = open_cached_rows(*file_.cached, sheet.position, resources_, open_stored, formula_speller());
  } else {
    rows = open_stored();
  }
  if (top_rows_ && wants_rows_only) {
    rows = top_of(std::move(rows), *top_rows_,
                  [this, &sheet](std::uint32_t row) { rows_before_cuts_[sheet.position] = row; });
  }
  if (Progress* progress = resources_.progress()) return count_rows_in(*progress, std::move(rows));
  return rows;
}

std::optional<std::uint32_t> Workbook::row_before_cut(const Sheet& sheet) const {
  const auto found = rows_before_cuts_.find(sheet.position);
  return found == rows_before_cuts_.end() ? std::nullopt : std::optional(found->second);
}

void Workbook::adopt(FetchedSheets fetched) {
  if (fetched.version == file_.version && (!file_.cached || file_.cached->adopt(fetched)))
    fetched_ = std::make_shared<const FetchedSheets>(std::move(fetched));
}

void Workbook::verify_shared_parts() {
  if (top_rows_ || fetched_ || (file_.cached && file_.cached->is_verified())) return;
  verify_stored_parts();
  if (file_.cached) file_.cached->note_verified();
}

std::shared_ptr<const SheetOutline> Workbook::read_outline(const Sheet& sheet, SheetOutline::Wanted wanted) {
  Progress* progress = resources_.progress();
  if (progress != nullptr) progress->begin_detour();
  const std::unique_ptr<RowSource> rows = open_rows(sheet, wanted);
  rows->skip_rest();
  if (progress != nullptr) progress->end_detour();
  return rows->outline();
}

const Sheet* Workbook::find_sheet(std::string_view name) const {
  if (const auto exact = by_name_.find(std::string(name)); exact != by_name_.end())
    return &sheets_[exact->second];
  if (by_folded_name_.empty()) {
    std::unordered_map<std::string, std::size_t> places;
    for (const Sheet& sheet : sheets_) places.emplace(fold_case(trim(sheet.name)), sheet.position - 1);
    by_folded_name_ = std::move(places);
  }
  const auto folded = by_folded_name_.find(fold_case(trim(name)));
  return folded == by_folded_name_.end() ? nullptr : &sheets_[folded->second];
}

const Sheet& Workbook::sheet_named(std::string_view name) const {
  const Sheet* sheet = find_sheet(name);
  if (sheet == nullptr) fail_no_sheet("no sheet is named " + quote_text(name));
  return with_cells(*sheet);
}

const Sheet& Workbook::sheet_at(std::int64_t position) const {
  if (position < 1 || position > std::ssize(sheets_))
    fail_no_sheet(fmt::format("there is no sheet {}", position));
  return with_cells(sheets_[static_cast<std::size_t>(position - 1)]);
}

const Sheet& Workbook::with_cells(const Sheet& sheet) const {
  if (sheet.kind == SheetKind::kChart)
    fail_no_sheet(quote_text(sheet.name) + " is a chart sheet, which has no cells");
  return sheet;
}

void Workbook::fail_no_sheet(std::string_view wanted) const {
  constexpr std::size_t kMostListed = 60;
  std::vector<std::string> names;
  for (const Sheet& sheet : sheets_) {
    if (names.size() < kMostListed) names.push_back(quote_text(shorten(sheet.name, 100)));
  }
  if (sheets_.size() > kMostListed) names.emplace_back("and more (see xlsx_sheets)");
  fail("{}: {}; {}{}", label(), wanted, names.empty() ? "the workbook has no sheets" : "the sheets are ",
       join(names, ", "));
}

}  // namespace xlsx
