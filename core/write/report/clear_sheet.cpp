#include "core/write/report/clear_sheet.h"

#include <algorithm>
#include <optional>
#include <string>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/write/edit/split_sheets.h"
#include "core/write/report/chart.h"

namespace xlsx {

namespace {

struct LegacyShapes {
  std::string without_notes;
  bool has_notes = false;
  bool has_others = false;
};

/// VML is often not well-formed, so this goes by tags and builds no tree.
LegacyShapes sort_legacy_shapes(std::string_view vml) {
  LegacyShapes shapes;
  std::size_t shape_start = 0;
  std::size_t open_shapes = 0;
  bool is_note = false;
  while (const std::optional<Markup> markup = first_markup(vml)) {
    vml.remove_prefix(markup->bytes.size());
    const bool starts = markup->is == Markup::Is::kStartTag;
    if (starts && markup->name() == "shape" && open_shapes++ == 0) shape_start = shapes.without_notes.size();
    shapes.without_notes += markup->bytes;
    if ((starts || markup->is == Markup::Is::kEmptyTag) && markup->name() == "ClientData") {
      is_note = markup->bytes.find("Note") != std::string_view::npos;
      (is_note ? shapes.has_notes : shapes.has_others) = true;
    }
    if (markup->is != Markup::Is::kEndTag || markup->name() != "shape" || open_shapes == 0 ||
        --open_shapes > 0)
      continue;
    if (is_note) shapes.without_notes.resize(shape_start);
    shapes.has_others = shapes.has_others || !is_note;
    is_note = false;
  }
  shapes.without_notes += vml;
  return shapes;
}

/// The boxes of comments share a part with buttons and other controls.
void remove_comment_boxes(WorkbookEdit& book, SheetEdit& edit) {
  PackageEdit& package = book.package();
  const Node* element = edit.root().child("legacyDrawing");
  if (element == nullptr) return;
  const std::string id = element->get("*:id");
  const std::string part = package.target_of(edit.part(), id);
  if (package.was_streamed(part)) return;
  const LegacyShapes shapes = sort_legacy_shapes(package.has(part) ? package.read_text(part) : "");
  if (!shapes.has_others) {
    edit.root().remove("legacyDrawing");
    book.drop_link(edit.part(), {id, "vmlDrawing", part});
  } else if (shapes.has_notes) {
    ZipWriter& zip = package.stream(part);
    zip.write(shapes.without_notes);
    zip.end_part();
  }
}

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
                                      "hyperlinks", "cellWatches", "smartTags"})
    root.remove(name);
  reset_views(root);
  book.set_local_name(sheet, "_xlnm._FilterDatabase", "");
  forget_split(book, sheet);
  book.strings().note_rewritten(edit);
  package.unlink_all(edit.part(), "hyperlink");
  for (const std::string_view type : {"comments", "threadedComment", "namedSheetView"}) {
    for (const Relationship& link : package.links(edit.part(), type)) book.drop_link(edit.part(), link);
  }
  remove_comment_boxes(book, edit);
  remove_own_chart(book, edit);
}

}  // namespace xlsx
