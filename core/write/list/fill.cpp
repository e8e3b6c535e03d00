#include "core/write/list/fill.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/formula/sheets.h"
#include "core/opc/escapes.h"
#include "core/write/edit/elements.h"
#include "core/write/follow/sheet_references.h"
#include "core/write/list/block.h"
#include "core/write/list/list_rows.h"
#include "core/write/list/old_records.h"
#include "core/write/list/report_block.h"
#include "core/write/sheet/sheet_objects.h"

namespace xlsx {
namespace {

void end_reference_at(Node& element, std::uint32_t bottom) {
  std::optional<Area> area = area_in(element, "ref");
  if (!area || area->bottom == bottom) return;
  area->bottom = std::max(bottom, area->top);
  element.set("ref", to_text(*area));
}

}  // namespace

SheetFill::SheetFill(WorkbookEdit& book, const SheetEntry& sheet, ExportRequest request)
    : request_(std::move(request)),
      edit_(book.package(), sheet.part),
      site_{book, sheet, request_, edit_},
      destination_(find_destination(site_)) {
  if (is_list() && !request_.shaping_key.empty()) {
    site_.refuse(fmt::format(
        "{} shapes a whole sheet or a block in empty cells, so it can't be used with {} that is there",
        request_.shaping_key, destination_.list->title));
  }
  // Finding a list reads the sheet, which checks it.
  if (!is_list()) site_.workbook().open_stored_rows(site_.original(), {})->skip_rest();
}

void SheetFill::aim(ExportRows& rows) const {
  rows.aim_at(site_.sheet.name, first_row_to_write(site_, *destination_.list), destination_.list->columns);
}

void SheetFill::plan(std::uint64_t row_count, Follower& follower) {
  if (!is_list()) return;
  room_ = make_room(site_, *destination_.list, row_count);
  follower.add(room_->change);
}

void SheetFill::write(ExportRows& rows, Follower& follower, Edits& edits) {
  edits.note_rows(site_.sheet, edit_.facts());
  LegacyDrawing boxes(site_.book, edit_);
  if (is_list() && site_.replaces()) forget_old_records(site_, *destination_.list, boxes);
  follow_in_sheet(site_.book, site_.sheet, edit_, follower);
  follow_legacy_shapes(site_.book, site_.sheet, edit_, boxes, follower);
  boxes.save();
  if (!is_list() && (request_.has_header || !request_.shaping_key.empty()))
    return write_report_block(site_, destination_.corner, rows, follower, edits);
  if (!is_list()) return write_block(site_, destination_.corner, rows, follower, edits);

  const List& list = *destination_.list;
  const Room& room = *room_;
  if (site_.replaces())
    edits.protect_given(site_.book, site_.sheet,
                        {list.body.top, list.body.left, list.survey.body.last_record(), list.body.right});
  repeat_merges(list, room);
  refuse_obstacles(list, room);
  resize_owner(list, room);
  tell_doubts(list, room);
  edits.note_move(site_.sheet, room.change.move);
  edits.note_rows(site_.sheet, {.has_formulas = !list.survey.body.formulas.empty()});
  const Area written{list.writes_header ? list.header.last_row : room.first_written, list.body.left,
                     std::max(room.last_emptied, room.last_cleared),
                     std::max(list.body.right, list.new_right())};
  site_.replaces() ? edits.note_replaced(site_.sheet, written) : edits.note_changed(site_.sheet, written);
  if (list.table && room.bottom != list.body.bottom && list.table->has_totals)
    edits.note_changed(site_.sheet, {room.bottom + 1, list.body.left, room.bottom + 1, list.body.right});
  // SUBTOTAL heeds which rows are shown, in any column.
  if (list.survey.has_hidden_rows)
    edits.note_changed(site_.sheet, {written.top, 1, written.bottom, kLastColumn});
  write_list_rows(site_, list, room, rows, follower);
}

void SheetFill::resize_owner(const List& list, const Room& room) {
  if (list.table_root != nullptr) {
    Node& root = *list.table_root;
    end_reference_at(root, list.table->has_totals ? room.bottom + 1 : room.bottom);
    for (const char* name : {"autoFilter", "sortState", "sortCondition"}) {
      for (Node* element : root.descendants(name)) {
        const std::uint32_t old = area_in(*element, "ref").value_or(Area{}).bottom;
        // Excel's filter takes in the totals row in some files.
        if (room.bottom != list.body.bottom && old >= std::min(list.body.bottom, list.table->area.bottom))
          end_reference_at(*element,
                           room.bottom + (old > list.body.bottom && list.table->has_totals ? 1 : 0));
      }
    }
    // This marks a table whose one row is only a place to type in.
    if (room.last_written >= room.first_written) root.unset("insertRow");
  }
  const std::optional<Reference> named =
      list.name != nullptr ? parse_reference(unescaped(list.name->text())) : std::nullopt;
  if (!named) return;
  // Following has done all but this, unless the name has a total too.
  Area area = named->area;
  area.bottom = std::max(area.bottom, room.bottom);
  area.right = list.new_right();
  if (area != named->area) list.name->set_text(absolute_reference(site_.sheet.name, area));
}

void SheetFill::repeat_merges(const List& list, const Room& room) {
  Node* merge_list = edit_.root().child("mergeCells");
  if (merge_list == nullptr) return;
  const std::size_t old_count = merge_list->children().size();
  const Area leaving{room.bottom + 1, list.body.left, room.last_cleared, list.body.right};
  merge_list->remove_if(
      [&](const Node& merge) { return leaving.holds(area_in(merge, "ref").value_or(Area{})); });
  const std::vector<Area> merges = merges_of(edit_);
  std::set<Address> corners;
  for (const Area& merge : merges) corners.insert(merge.corner());
  Reservation memory(site_.workbook().resources(), "the merges of new rows");
  const std::vector<Area> usual = merges_in_row(merges, list.body, list.body.bottom);
  for (std::uint32_t row = list.body.bottom + 1; !usual.empty() && row <= room.last_written; ++row) {
    for (const Area& merge : usual) {
      if (corners.contains({row, merge.left})) continue;
      memory.add(sizeof(Node) + sizeof(std::string));
      merge_list->append(
          fmt::format(R"(<mergeCell ref="{}"/>)", to_text(Area{row, merge.left, row, merge.right})));
    }
  }
  if (merge_list->children().size() != old_count) recount(*merge_list);
}

void SheetFill::refuse_obstacles(const List& list, const Room& room) {
  const std::uint32_t top = list.writes_header ? list.header.last_row : room.first_written;
  refuse_hiding_merges(site_, top, room.last_written, list.columns);
  // These have not moved yet, and rows that are inserted are free of them.
  const std::uint32_t bottom = std::max(room.last_emptied, room.change.before.records.bottom);
  const Area written{top, list.body.left,
                     room.change.move.moves_whole_rows() ? std::min(bottom, list.body.bottom) : bottom,
                     std::max(list.body.right, list.new_right())};
  if (written.bottom < written.top) return;
  std::vector<Obstacle> frames = table_frames(site_.book, site_.sheet);
  std::erase_if(frames,
                [&](const Obstacle& frame) { return list.table && list.table->area.holds(frame.area); });
  keep_off(site_.book, site_.sheet, written, frames);
  keep_off(site_.book, site_.sheet, written, pivot_obstacles(site_.book, site_.sheet));
}

void SheetFill::tell_doubts(const List& list, const Room& room) const {
  const BodySurvey& survey = list.survey;
  const auto moved = [&](Address cell) { return Address{room.change.move.row_after(cell.row), cell.column}; };
  if (list.writes_header && !list.header.names.empty()) {
    std::vector<std::string> names;
    for (const HeaderName& old : list.header.names) names.push_back(old.name);
    site_.warn(Action::kChanged, {list.header.last_row, list.body.left},
               "the source has other columns, so the header is written anew; it was " +
                   shorten(join(names, ", "), 300));
  }
  if (survey.typed_total.row != 0)
    site_.warn(Action::kKept, moved(survey.typed_total),
               "this total is typed and is no formula, so it does not follow the records");
  if (survey.doubtful_row.row != 0) {
    site_.warn(Action::kKept, moved(survey.doubtful_row),
               advised("the list is taken to end above this row, though it may be a record",
                       "; if it is, give the list's area as range"));
  }
  if (survey.subtotal.row != 0) {
    site_.warn(Action::kKept, moved(survey.subtotal),
               site_.replaces() ? "the list ends at this subtotal, so the other groups keep their records"
                                : "the new rows stand above this subtotal; check that it is their group's, "
                                  "and that it covers them");
  }
  if (!site_.replaces()) return;
  for (const auto& [column, model] : survey.body.formulas) {
    const auto first = survey.first_formulas.find(column);
    const bool is_left_alone = room.bottom == list.body.top && list.body.bottom > list.body.top;
    if (first == survey.first_formulas.end()) {
      if (model.row > list.body.top && survey.first_constants.contains(column) &&
          rows_read_above(model) > 0) {
        site_.warn(
            Action::kChanged, {list.body.top, column},
            "this cell had no formula, and now has that of its column, which reads the row above the list");
      }
    } else if (is_left_alone &&
               !model.formula.has_copy(first->second, static_cast<int>(list.body.top - model.row), 0)) {
      site_.warn(Action::kKept, {list.body.top, column},
                 "the one row that is left has another formula than the last row had, and new rows will take "
                 "this one");
    }
  }
}

}  // namespace xlsx
