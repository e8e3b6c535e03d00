#include "core/write/export.h"

#include "core/base/error.h"
#include "core/write/edit/document_properties.h"
#include "core/write/edit/row_groups.h"
#include "core/write/edit/sheet_names.h"
#include "core/write/edit/split_sheets.h"
#include "core/write/edit/workbook_kind.h"
#include "core/write/follow/refresh.h"
#include "core/write/list/fill.h"
#include "core/write/placement.h"
#include "core/write/report/clear_sheet.h"
#include "core/write/report/whole_sheet.h"

namespace xlsx {

namespace {

/// Writes the sheets of one export, and remembers what they changed.
class SheetExporter {
 public:
  SheetExporter(WorkbookEdit& book, const ExportRequest& request) : book_(book), request_(request) {}

  void write(const std::string& name, ExportRows& rows) {
    const WorkbookEdit::SheetEntry* sheet = book_.find_sheet(name);
    names_.push_back(sheet != nullptr ? sheet->name : name);
    if (sheet == nullptr) {
      check_sheet_name(name);
      return create(book_.add_sheet(name), rows);
    }
    const Placement placement = placement_in(book_, *sheet, request_);
    if (placement == Placement::kWholeSheet) return replace(*sheet, rows);
    if (placement == Placement::kNewPart) {
      book_.renew_sheet(*sheet);
      changes_.push_back({sheet, Area{}});
      return create(*sheet, rows);
    }
    ExportRequest request = request_;
    if (placement == Placement::kAtFirstCell) {
      request.range = "A1";
      request.if_exists = ExportRequest::IfExists::kFail;
    }
    changes_.push_back(fill_sheet(book_, *sheet, request, rows));
  }

  void write_groups(std::size_t key_column, ExportRows& rows) {
    RowGroups groups(rows, request_.columns.size(), key_column, book_.package().output(),
                     book_.package().resources());
    if (groups.count() == 0) write(distinct_sheet_name(request_.default_sheet), groups);
    const std::vector<std::string> names = name_split_sheets(book_, groups);
    for (std::size_t group = 0; group < groups.count(); ++group) {
      groups.open(group);
      write(names[group], groups);
      record_split(book_, *book_.find_sheet(names[group]), groups.key_of(group));
    }
  }

  /// Returns the names of the sheets.
  std::vector<std::string> finish() {
    if (!changes_.empty()) refresh_dependents(book_, changes_);
    return std::move(names_);
  }

 private:
  void create(const WorkbookEdit::SheetEntry& sheet, ExportRows& rows) {
    const std::string_view view =
        sheet.index == 0 && sheet.is_new
            ? R"(<sheetViews><sheetView tabSelected="1" workbookViewId="0"/></sheetViews>)"
            : "";
    SheetEdit edit(book_.package(), sheet.part,
                   fmt::format(R"(<worksheet xmlns="{}" xmlns:r="{}">{})"
                               R"(<sheetFormatPr defaultRowHeight="15"/><sheetData/></worksheet>)",
                               book_.dialect().main, book_.dialect().relationships, view));
    write_whole_sheet(book_, sheet, edit, request_, rows, corner_for(request_));
  }

  void replace(const WorkbookEdit::SheetEntry& sheet, ExportRows& rows) {
    SheetEdit edit(book_.package(), sheet.part);
    clear_sheet(book_, sheet, edit);
    write_whole_sheet(book_, sheet, edit, request_, rows, {1, 1});
    changes_.push_back({&sheet, Area{}});
  }

  WorkbookEdit& book_;
  const ExportRequest& request_;
  std::vector<std::string> names_;
  std::vector<SheetChange> changes_;
};

}  // namespace

std::vector<std::string> write_workbook(const ExportTarget& target, const ExportRequest& request,
                                        ExportRows& rows, Reporter& reporter, Resources& resources) {
  const OriginalWorkbook original =
      target.original ? open_original(*target.original, resources) : OriginalWorkbook();
  PackageEdit package(original.package.get(), target.output, resources);
  WorkbookEdit book(package, original.workbook.get(), reporter, target.path);
  set_workbook_kind(book);
  if (!target.original) add_document_properties(package);
  if (!package.linked_part("", "origin").empty()) {
    reporter.warn(Code::kAmbiguous, Action::kChanged, {target.path},
                  "the workbook was signed, and any change makes its digital signature invalid");
  }
  std::string properties = package.linked_part("", "extended-properties");
  if (properties.empty()) properties = package.linked_part("", "extendedProperties");

  rows.begin(book.date_system());
  SheetExporter sheets(book, request);
  if (request.split_by) {
    sheets.write_groups(*request.split_by, rows);
  } else {
    sheets.write(sheet_name_for(book, request), rows);
  }
  std::vector<std::string> names = sheets.finish();
  list_new_sheets(book, properties);
  book.finish();
  return names;
}

}  // namespace xlsx
