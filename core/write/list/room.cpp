#include "core/write/list/room.h"

#include <algorithm>
#include <iterator>

#include "core/write/edit/elements.h"
#include "core/write/sheet/sheet_objects.h"

namespace xlsx {
namespace {

[[noreturn]] void refuse_cut(const FillSite& site, const Obstacle& obstacle) {
  site.refuse(
      fmt::format(
          "making room for the rows would cut through {}; move it, or leave enough blank rows in the list",
          obstacle.name),
      obstacle.area.corner());
}

/// The first row and the columns of each picture, chart and shape.
std::vector<Area> drawn_areas(const FillSite& site) {
  const auto place = [](Node* corner, std::string_view name) {
    const Node* number = corner != nullptr ? corner->child(name) : nullptr;
    return number != nullptr ? parse_integer<std::uint32_t>(trim(number->text())).value_or(0) + 1 : 0;
  };
  std::vector<Area> areas;
  for (const std::string& part : changeable_parts(site.book.package(), site.sheet.part, "drawing")) {
    for (const std::string_view kind : {"twoCellAnchor", "oneCellAnchor"}) {
      for (Node* anchor : site.book.package().root(part).descendants(kind)) {
        const std::uint32_t top = place(anchor->child("from"), "row");
        const std::uint32_t left = place(anchor->child("from"), "col");
        if (anchor->get("editAs") != "absolute")
          areas.push_back({top, left, top, std::max(left, place(anchor->child("to"), "col"))});
      }
    }
  }
  return areas;
}

class RoomMaker {
 public:
  RoomMaker(const FillSite& site, const List& list)
      : site_(site),
        list_(list),
        body_(list.body),
        survey_(list.survey),
        merges_(merges_of(site.edit)),
        neighbours_(pivot_obstacles(site.book, site.sheet)),
        has_totals_row_(list.table && list.table->has_totals) {
    for (const ExcelTable& table : site.workbook().excel_tables(site.original())) {
      if (list.table && table.area == list.table->area) continue;
      neighbours_.push_back(
          {table.area, fmt::format("the Excel table {} at {}", table.name, to_text(table.area))});
      is_beside_table_ = is_beside_table_ || (list.table && table.area.shares_row(list.table->area));
    }
  }

  Room run(std::uint64_t count) {
    const std::uint32_t first = first_row_to_write(site_, list_);
    if (first + count + (has_totals_row_ ? 1 : 0) > kLastRow + 1) {
      site_.refuse(fmt::format(
          "the rows go beyond row {}, where a sheet ends; split_by can spread them over new sheets",
          kLastRow));
    }
    const auto last = static_cast<std::uint32_t>(first + count - 1);
    const std::uint32_t least = std::min(body_.top, body_.bottom);
    const std::uint32_t old_last = std::max(least, survey_.body.last_record());
    const std::uint32_t new_last = std::max(least, last);
    const std::uint32_t header_row = list_.header.last_row;
    Room room{{.sheet = &site_.sheet,
               .before = {{body_.top, body_.left, old_last, body_.right}, header_row},
               .after = {{body_.top, body_.left, new_last, list_.new_right()}, header_row},
               .had_records = survey_.body.last_record() != 0,
               .was_one_row = body_.top == body_.bottom},
              first,
              last,
              site_.replaces() ? new_last : last,
              0,
              std::max(body_.bottom, new_last)};
    for (const auto& [column, model] : survey_.body.formulas) {
      if (model.is_filled_down && rows_read_below(model) > 0)
        room.change.columns_reading_ahead.insert(column);
    }
    if (new_last > body_.bottom) room.change.move = move_to_grow(new_last);
    if (new_last < old_last) shrink(room, old_last, new_last);
    return room;
  }

 private:
  [[nodiscard]] bool lies_below(const Area& area) const {
    return area.top > body_.bottom && area.shares_column(body_);
  }

  /// Apart from the totals row of its Excel table; beyond the sheet if there is none.
  [[nodiscard]] std::uint32_t first_filled_row_below() const {
    std::uint32_t first = survey_.first_row_below != 0 ? survey_.first_row_below : kLastRow + 1;
    for (const Obstacle& other : neighbours_) {
      if (lies_below(other.area)) first = std::min(first, other.area.top);
    }
    return first;
  }

  [[nodiscard]] std::uint32_t first_drawn_row_below() const {
    std::uint32_t first = kLastRow + 1;
    for (const Area& area : drawn_areas(site_)) {
      if (lies_below(area)) first = std::min(first, area.top);
    }
    return first;
  }

  /// Merges that are as the last row's are ready for more records.
  [[nodiscard]] bool has_merge_in_the_way(std::uint32_t new_last) const {
    const std::vector<Area> usual = merges_in_row(merges_, body_, body_.bottom);
    return std::ranges::any_of(merges_, [&](const Area& merge) {
      const auto is_alike = [&](const Area& own) {
        return own.left == merge.left && own.right == merge.right;
      };
      return lies_below(merge) && merge.top <= new_last &&
             (merge.top != merge.bottom || std::ranges::none_of(usual, is_alike));
    });
  }

  [[nodiscard]] std::optional<Obstacle> cut_by_inserting() const {
    const auto is_cut = [&](const Area& area) {
      return area.top <= body_.bottom && area.bottom > body_.bottom;
    };
    if (const auto other = std::ranges::find_if(neighbours_, is_cut, &Obstacle::area);
        other != neighbours_.end())
      return *other;
    const auto merge = std::ranges::find_if(merges_, is_cut);
    return merge != merges_.end() ? std::optional(Obstacle{*merge, "the merged cells at " + to_text(*merge)})
                                  : std::nullopt;
  }

  [[nodiscard]] RowMove move_of_totals_row(std::uint32_t new_bottom) const {
    if (!has_totals_row_ || new_bottom == body_.bottom) return {};
    return {std::min(new_bottom, body_.bottom) + 1,
            static_cast<int>(new_bottom - body_.bottom),
            {1, body_.left, body_.bottom + 1, body_.right}};
  }

  [[nodiscard]] RowMove move_to_grow(std::uint32_t new_last) const {
    const std::uint32_t first_filled = first_filled_row_below();
    const std::uint32_t needed = new_last + (has_totals_row_ ? 1 : 0);
    const bool has_merge = has_merge_in_the_way(needed);
    const bool has_cells_below = first_filled <= kLastRow || has_merge;
    const std::uint32_t first_drawn = first_drawn_row_below();
    if (!has_cells_below && first_drawn > kLastRow && (!has_totals_row_ || is_beside_table_))
      return move_of_totals_row(new_last);
    if (const std::optional<Obstacle> obstacle = cut_by_inserting()) {
      // Where rows can't be inserted, an Excel table may still use up a gap.
      const bool may_stay = is_beside_table_ || (!has_cells_below && !has_totals_row_);
      if (!may_stay || has_merge || needed >= std::min(first_filled, first_drawn))
        refuse_cut(site_, *obstacle);
      return move_of_totals_row(new_last);
    }
    return {body_.bottom + 1, static_cast<int>(new_last - body_.bottom)};
  }

  [[nodiscard]] bool has_something_beside(const Area& spare) const {
    const auto sticks_out = [&](const Area& area) { return area.shares_row(spare) && !spare.holds(area); };
    Comments comments(site_.workbook().resources());
    site_.workbook().read_comments(site_.original(), comments);
    const auto is_comment_beside = [&](const auto& entry) { return sticks_out(Area::of_cell(entry.first)); };
    return survey_.body.last_flanked_row >= spare.top ||
           std::ranges::any_of(comments.all(), is_comment_beside) ||
           std::ranges::any_of(merges_, sticks_out) ||
           std::ranges::any_of(neighbours_, sticks_out, &Obstacle::area);
  }

  void shrink(Room& room, std::uint32_t old_last, std::uint32_t new_last) const {
    const std::uint32_t spare = old_last - new_last;
    const bool is_flanked = has_something_beside({new_last + 1, body_.left, old_last, body_.right});
    const bool has_something_below = has_totals_row_ || survey_.body.last_filled_row > old_last ||
                                     std::min(first_filled_row_below(), first_drawn_row_below()) <= kLastRow;
    room.change.is_flanked = is_flanked;
    if (list_.table && (is_beside_table_ ? is_flanked || !has_something_below : !has_something_below)) {
      room.last_emptied = room.bottom = body_.bottom - spare;
      room.last_cleared = body_.bottom + (has_totals_row_ ? 1 : 0);
      room.change.move = move_of_totals_row(room.bottom);
    } else if (!has_something_below) {
      room.last_cleared = old_last;
      if (body_.bottom == old_last) room.bottom = new_last;
    } else if (is_flanked) {
      room.last_emptied = old_last;
      room.change.keeps_spare_rows = true;
    } else {
      room.change.move = {new_last + 1, -static_cast<int>(spare)};
      if (body_.bottom < kLastRow) room.bottom -= spare;
    }
  }

  const FillSite& site_;
  const List& list_;
  const Area& body_;
  const BodySurvey& survey_;
  std::vector<Area> merges_;
  /// Pivot tables, and the other Excel tables.
  std::vector<Obstacle> neighbours_;
  bool has_totals_row_;
  /// It is an Excel table, and shares rows with another.
  bool is_beside_table_ = false;
};

}  // namespace

std::uint32_t first_row_to_write(const FillSite& site, const List& list) {
  return site.replaces() ? list.body.top : std::max(list.body.top, list.survey.body.last_record() + 1);
}

Room make_room(const FillSite& site, const List& list, std::uint64_t count) {
  return RoomMaker(site, list).run(count);
}

std::vector<Area> merges_in_row(const std::vector<Area>& merges, const Area& body, std::uint32_t row) {
  std::vector<Area> found;
  if (!body.has_row(row)) return found;
  std::ranges::copy_if(merges, std::back_inserter(found), [&](const Area& merge) {
    return Area{row, body.left, row, body.right}.holds(merge);
  });
  return found;
}

void refuse_cut_arrays(const FillSite& site, const RowMove& move, const std::vector<Area>& arrays) {
  for (const Area& array : arrays) {
    const std::optional<Area> moved = move.moved(array);
    if (moved && moved->bottom - moved->top != array.bottom - array.top)
      refuse_cut(site, {array, "the array formula at " + to_text(array)});
  }
}

}  // namespace xlsx
