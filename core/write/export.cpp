#include "core/write/export.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "core/write/current/settle.h"
#include "core/write/edit/document_properties.h"
#include "core/write/edit/draft.h"
#include "core/write/follow/workbook_references.h"
#include "core/write/sheet_exporter.h"
#include "core/write/single_cells.h"

namespace xlsx {
namespace {

std::vector<std::string> write_rows(WorkbookEdit& book, const ExportRequest& request, ExportRows& rows,
                                    Edits& edits) {
  PackageEdit& package = book.package();
  std::string properties = package.linked_part("", "extended-properties");
  if (properties.empty()) properties = package.linked_part("", "extendedProperties");
  rows.begin(book.date_system());
  std::vector<std::string> names = write_sheets(book, request, rows, edits);
  list_new_sheets(book, properties);
  return names;
}

}  // namespace

std::vector<std::string> write_workbook(const ExportTarget& target, const ExportRequest& request,
                                        ExportRows* rows, Reporter& reporter, Resources& resources) {
  Draft draft(
      target.original ? open_original(*target.original, target.password, resources) : OriginalWorkbook(),
      target.output, target.path, reporter, resources);
  set_workbook_kind(draft.book());
  if (!target.original) add_document_properties(draft.book().package());
  if (!draft.book().package().linked_part("", "origin").empty()) {
    reporter.warn(Code::kAmbiguous, Action::kChanged, {target.path},
                  "the workbook was signed, and any change makes its digital signature invalid");
  }
  Edits edits;
  std::vector<std::string> cell_sheets;
  if ((rows == nullptr && !target.original) || !request.values.empty() || !request.marks.empty()) {
    cell_sheets = write_single_cells(draft.book(), request, edits);
    if (rows != nullptr) draft.begin_step();
  }
  std::vector<std::string> names;
  if (rows != nullptr) {
    names = write_rows(draft.book(), request, *rows, edits);
  } else {
    Follower nothing_to_follow(draft.book(), edits);
    follow_in_other_sheets(draft.book(), nothing_to_follow, edits);
  }
  const std::set<std::string> row_sheets(names.begin(), names.end());
  std::ranges::copy_if(cell_sheets, std::back_inserter(names),
                       [&](const std::string& name) { return !row_sheets.contains(name); });
  if (target.original || edits.lacks_results()) settle(draft, edits, request.surroundings);
  draft.finish();
  return names;
}

}  // namespace xlsx
