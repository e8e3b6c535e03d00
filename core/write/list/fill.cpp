#include "core/write/list/fill.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formula/sheets.h"
#include "core/intl/unicode.h"
#include "core/model/names.h"
#include "core/opc/escapes.h"
#include "core/write/follow/refresh.h"
#include "core/write/list/fill_append.h"
#include "core/write/list/fill_obstacles.h"
#include "core/write/list/fill_rows.h"
#include "core/write/list/fill_splice.h"
#include "core/write/list/fill_table.h"

namespace xlsx {

namespace {

class SheetFill {
 public:
  SheetFill(const FillSite& site, ExportRows& rows) : site_(site), rows_(rows), change_{&site.sheet, {}} {}

  SheetChange run() {
    const ExportRequest& request = site_.request;
    if (request.range) {
      fill_range(*request.range);
    } else if (appends()) {
      if (!append_within({})) fill_block({1, 1});
    } else {
      const std::vector<ExcelTable> tables = site_.book.original()->excel_tables(site_.original());
      fill_table(tables.at(0));
    }
    return change_;
  }

 private:
  [[nodiscard]] bool appends() const { return site_.request.if_exists == ExportRequest::IfExists::kAppend; }
  [[nodiscard]] bool replaces() const { return site_.request.if_exists == ExportRequest::IfExists::kReplace; }

  void fill_range(const std::string& range) {
    const Target target = resolve_reference(*site_.book.original(), range, &site_.original());
    const Address corner{target.area.top, target.area.left};
    if (target.table) {
      fill_table(*target.table);
    } else if (target.area.is_one_cell()) {
      if (!appends() || !append_within(area_below(site_, corner))) fill_block(corner);
    } else {
      fill_name(range, target.area);
    }
  }

  void fill_block(Address corner) {
    FillPlan plan = plan_block(site_, corner);
    if (!replaces()) plan.if_filled = "this cell is not empty; set if_exists to replace to write over it";
    CountedRows rows(site_, plan, rows_);
    write(plan, rows);
  }

  void fill_table(const ExcelTable& table) {
    TableFill fill(site_, table);
    const FillPlan plan = fill.plan();
    CountedRows rows(site_, plan, rows_);
    note(fill.resize(rows.block().bottom));
    write(plan, rows);
  }

  /// False if the area has no values to go below. `name` is the defined name of the area, if it has one.
  bool append_within(const Area& area, std::string_view name = {}) {
    const AppendPlace place = find_append_place(site_, area);
    if (place.table) fill_table(*place.table);
    if (!place.plan) return place.table.has_value();
    CountedRows rows(site_, *place.plan, rows_);
    if (!name.empty()) resize_name(name, {area, hull_of(area, rows.block()), place.has_header});
    extend_sheet_filter(site_, place, rows.block().bottom);
    write(*place.plan, rows);
    return true;
  }

  void fill_name(const std::string& name, const Area& area) {
    if (appends() && append_within(area, name)) return;
    if (!replaces()) refuse_values_in(area, name);
    FillPlan plan = plan_block(site_, {area.top, area.left});
    plan.cleared = area;
    plan.if_filled = fmt::format("the name {} would grow over this cell, which is not empty", name);
    CountedRows rows(site_, plan, rows_);
    Area after = rows.block();
    after.bottom = std::max(after.bottom, after.top);
    resize_name(name, {area, after, plan.writes_header});
    write(plan, rows);
  }

  void refuse_values_in(const Area& area, const std::string& name) const {
    StoredRows rows(site_.book.package(), site_.sheet.part);
    for (Node* row = rows.next(); row != nullptr && rows.number() <= area.bottom; row = rows.next()) {
      for (Node* cell : rows.number() >= area.top ? row->children("c") : std::vector<Node*>()) {
        if (!area.has_column(stored_column(*cell)) || !is_filled_cell(*cell)) continue;
        site_.refuse(fmt::format("the range {} is not empty; set if_exists to replace or append", name),
                     {rows.number(), stored_column(*cell)});
      }
    }
  }

  void resize_name(std::string_view name, const SheetChange::Resize& resize) {
    if (resize.before == resize.after) return;
    const std::string folded = fold_case(trim(name.substr(name.rfind('!') + 1)));
    for (Node* entry : site_.book.defined_names()) {
      const std::optional<Reference> old = parse_reference(unescaped(entry->text()));
      if (fold_case(unescaped(entry->get("name"))) == folded && old && old->area == resize.before &&
          site_.book.find_sheet(old->sheet.value_or("")) == &site_.sheet)
        entry->set_text(absolute_reference(site_.sheet.name, resize.after));
    }
    note(resize);
  }

  void note(const SheetChange::Resize& resize) {
    if (resize.before != resize.after) change_.resizes.push_back(resize);
  }

  void write(const FillPlan& plan, CountedRows& rows) {
    Area written = rows.block();
    if (plan.totals) ++written.bottom;
    std::vector<Area> touched;
    if (written.bottom >= written.top) touched.push_back(written);
    if (plan.cleared) touched.push_back(*plan.cleared);
    const std::uint32_t top = std::min(plan.top, kLastRow);
    change_.changed = {top, plan.left, top, plan.right};
    for (const Area& area : touched) change_.changed = hull_of(change_.changed, area);
    refuse_obstacles(site_, plan, touched);
    refuse_parted_arrays(site_, touched, splice_rows(site_, plan, change_, rows.rows()));
  }

  const FillSite& site_;
  ExportRows& rows_;
  SheetChange change_;
};

}  // namespace

SheetChange fill_sheet(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet,
                       const ExportRequest& request, ExportRows& rows) {
  SheetEdit edit(book.package(), sheet.part);
  book.strings().note_rewritten(edit);
  const FillSite site{book, sheet, request, edit, BackgroundStyles(edit.root())};
  SheetChange change = SheetFill(site, rows).run();
  follow_resizes_in_sheet(edit.root(), change);
  edit.finish();
  return change;
}

}  // namespace xlsx
