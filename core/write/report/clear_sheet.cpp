#include "core/write/report/clear_sheet.h"

#include <algorithm>
#include <optional>
#include <string>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/write/edit/split_sheets.h"
#include "core/write/report/chart.h"
#include "core/write/sheet/sheet_comments.h"

namespace xlsx {

namespace {

void reset_views(Node& root) {
  for (const std::string_view kind : {"sheetView", "customSheetView"}) {
    for (Node* view : root.descendants(kind)) {
      for (const std::string_view name : {"pane", "selection", "pivotSelection", "autoFilter"})
        view->remove(name);
      for (const std::string_view name :
           {"topLeftCell", "filter", "showAutoFilter", "hiddenRows", "hiddenColumns"})
        view->unset(name);
    }
  }
  if (Node* properties = root.child("sheetPr")) properties->unset("filterMode");
  if (Node* format = root.child("sheetFormatPr")) {
    // zeroHeight hides every row that does not say otherwise.
    for (const std::string_view name : {"zeroHeight", "outlineLevelRow", "outlineLevelCol"})
      format->unset(name);
  }
}

}  // namespace

void clear_sheet(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet, SheetEdit& edit) {
  PackageEdit& package = book.package();
  if (!package.linked_part(edit.part(), "pivotTable").empty())
    fail(
        "sheet {} has a pivot table, which replacing the whole sheet would write over; give a range, or "
        "another sheet",
        quote_text(sheet.name));
  Node& root = edit.root();
  for (const std::string_view name : {"dimension", "cols", "autoFilter", "sortState", "mergeCells",
                                      "hyperlinks", "cellWatches", "smartTags", "tableParts"})
    root.remove(name);
  reset_views(root);
  book.set_local_name(sheet, "_xlnm._FilterDatabase", "");
  forget_split(book, sheet);
  book.strings().note_rewritten(edit.part());
  if (edit.facts().has_shared_strings) book.strings().note_dropped();
  package.unlink_all(edit.part(), "hyperlink");
  for (const std::string_view type : {"comments", "threadedComment", "namedSheetView", "table"}) {
    for (const Relationship& link : package.links(edit.part(), type)) book.drop_link(edit.part(), link);
  }
  LegacyDrawing boxes(book, edit);
  move_comments(book, edit, boxes, [](Address) { return std::nullopt; });
  boxes.save();
  remove_own_chart(book, edit);
}

}  // namespace xlsx
