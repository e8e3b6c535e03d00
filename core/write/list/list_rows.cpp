#include "core/write/list/list_rows.h"

#include <algorithm>
#include <map>

#include "core/base/decimal.h"
#include "core/formula/idioms.h"
#include "core/formula/rewrite.h"
#include "core/write/edit/cell_styles.h"
#include "core/write/edit/cell_xml.h"
#include "core/write/edit/elements.h"
#include "core/write/report/report_style.h"
#include "core/write/sheet/row_splice.h"
#include "core/write/sheet/sheet_objects.h"

namespace xlsx {
namespace {

/// The cells of an Excel table's totals row, by column, with formulas that they do not share.
std::map<std::uint32_t, Node> read_totals_row(const FillSite& site, const Area& table) {
  std::map<std::uint32_t, Node> cells;
  SharedFormulas shared(site.workbook().resources());
  StoredRows rows(site.book.package(), site.sheet.part);
  for (const StoredRow* row = rows.next(); row != nullptr && row->number <= table.bottom; row = rows.next()) {
    shared.note(*row);
    for (const StoredCell& cell : row->cells) {
      if (row->number != table.bottom || !table.has_column(cell.column)) continue;
      Node& copy = cells[cell.column] = Node::parse_element(cell.xml);
      if (cell.has_formula()) unshare_formula(*copy.child("f"), shared.text_of(cell, row->number));
      if (cell.uses_shared_string()) site.book.strings().note_kept(text_of_content(cell.value));
    }
  }
  return cells;
}

class ListWriter {
 public:
  ListWriter(const FillSite& site, const List& list, const Room& room, Follower& follower)
      : site_(site),
        list_(list),
        room_(room),
        body_(list.body),
        move_(room.change.move),
        right_(std::max(body_.right, list.new_right())),
        follow_(follower.for_cells_of(site.sheet)),
        totals_(moves_totals_row() ? read_totals_row(site, list.table->area)
                                   : std::map<std::uint32_t, Node>()),
        splice_(site.book, site.sheet, site.edit, move_, follow_),
        styles_(site.book.styles(), site.request.columns),
        sources_(right_ + 1 - body_.left, kNoSource),
        model_styles_(sources_.size()) {
    for (std::size_t i = 0; i < list.columns.size(); ++i) sources_[list.columns[i] - body_.left] = i;
  }

  void run(ExportRows& rows) {
    if (list_.writes_header) write_header();
    if (room_.first_written > body_.top) {
      splice_.open(room_.first_written - 1);
      take_as_model(room_.first_written - 1);
    }
    for (std::uint32_t row = room_.first_written; row <= room_.last_emptied; ++row)
      write_row(row, row <= room_.last_written ? rows.next() : nullptr);
    if (moves_totals_row()) write_totals_row();
    clear_rows_that_leave();
    for (const auto& [source, value] : styles_.lengthened()) {
      ColumnFit fit(site_.request.columns[source], site_.book.date_system());
      fit.add(value);
      widen_column(site_.edit.root(), list_.columns[source], fit.width());
    }
    splice_.finish();
    refuse_cut_arrays(site_, move_, splice_.arrays());
    const std::uint32_t last =
        std::max(room_.change.before.records.bottom, std::min(room_.last_written, body_.bottom));
    for (const Area& array : splice_.arrays())
      keep_off(site_.book, site_.sheet, {body_.top, body_.left, last, right_},
               {{array, "the array formula at " + to_text(array)}});
  }

 private:
  static constexpr std::size_t kNoSource = SIZE_MAX;

  [[nodiscard]] bool moves_totals_row() const { return move_.distance != 0 && !move_.moves_whole_rows(); }

  /// A list that gets more columns takes only empty cells.
  void require_free(std::uint32_t row, std::uint32_t column) const {
    const StoredCell* cell = column > body_.right ? splice_.find(column) : nullptr;
    if (cell != nullptr && cell->is_filled())
      site_.refuse(list_.title + " would grow over this cell, which is not empty", {row, column});
  }

  void write_header() {
    const std::uint32_t row = list_.header.last_row;
    splice_.open(row);
    std::uint32_t style = 0;
    for (std::uint32_t column = body_.left; column <= right_; ++column) {
      require_free(row, column);
      if (column <= body_.right || splice_.style_at(column) != 0) style = splice_.style_at(column);
      const std::size_t source = sources_[column - body_.left];
      splice_.put(column, source != kNoSource ? Value::of_text(site_.request.columns[source].name) : Value(),
                  style);
    }
  }

  /// A place with no style at all takes that of the row above.
  void take_as_model(std::uint32_t row) {
    for (std::uint32_t column = body_.left; column <= right_; ++column) {
      const std::uint32_t style = splice_.style_at(column);
      if (style != 0 || splice_.find(column) != nullptr) model_styles_[column - body_.left] = style;
    }
    if (row != body_.bottom) return;
    const Node& own = splice_.row();
    // A height that was not set by hand was fitted to that row's own text.
    if (is_set(own, "customHeight") && parse_double(own.get("ht")).value_or(0) > 0)
      model_attributes_ = {{"ht", own.get("ht")}, {"customHeight", "1"}};
    if (!move_.moves_whole_rows()) return;
    for (const char* attribute : {"s", "customFormat", "outlineLevel"}) {
      if (const auto value = own.find(attribute)) model_attributes_.emplace_back(attribute, *value);
    }
    for (const StoredCell& cell : splice_.stored_cells()) {
      if (cell.column < body_.left || cell.column > right_)
        styles_beside_.emplace_back(cell.column, cell.style());
    }
  }

  void show_row() {
    Node& row = splice_.row();
    row.unset("hidden");
    if (row.find("ht") && parse_double(row.get("ht")) == 0) {
      row.unset("ht");
      row.unset("customHeight");
    }
  }

  /// `values` is null for a row that is emptied.
  void write_row(std::uint32_t row, const Value* values) {
    splice_.open(row);
    show_row();
    const bool is_new = row > body_.bottom;
    if (!is_new) {
      take_as_model(row);
    } else if (!is_set(splice_.row(), "customHeight")) {
      for (const auto& [attribute, value] : model_attributes_) splice_.row().set(attribute, value);
      for (const auto& [column, style] : styles_beside_) splice_.put(column, {}, style);
    }
    for (std::uint32_t column = body_.left; column <= right_; ++column) {
      require_free(row, column);
      const std::size_t source = sources_[column - body_.left];
      const std::uint32_t model = model_styles_[column - body_.left];
      const std::uint32_t style = model == 0 && body_.bottom < body_.top ? splice_.style_at(column) : model;
      if (source != kNoSource) {
        const Value value = values != nullptr ? values[source] : Value();
        splice_.put(column, value, styles_.style_for(source, value, style));
      } else {
        write_other_cell({row, column}, style, is_new);
      }
    }
  }

  /// For a column that the source lacks.
  void write_other_cell(Address cell, std::uint32_t style, bool is_new) {
    const StoredCell* old = is_new ? nullptr : splice_.find(cell.column);
    if (old != nullptr && old->has_formula() && !is_typed_arithmetic(old->formula) && !list_.writes_header)
      return;
    const auto calculated = list_.survey.body.formulas.find(cell.column);
    if (calculated == list_.survey.body.formulas.end()) return splice_.put(cell.column, {}, style);
    const ColumnFormula& model = calculated->second;
    // A rolling sum starts only where it has enough rows above it.
    const std::uint32_t least_row = old != nullptr && old->is_filled() ? 1 : body_.top;
    if (cell.row < model.row && cell.row < least_row + rows_read_above(model))
      return splice_.put(cell.column, {}, style);
    const std::string address = to_text(cell);
    splice_.put_xml(cell.column,
                    fmt::format(R"(<c r="{}" s="{}"{}><f{}>{}</f></c>)", address, style,
                                model.is_dynamic ? R"( cm="1")" : "",
                                model.is_array ? fmt::format(R"( t="array" ref="{}")", address) : "",
                                escape_string(formula_for(model, cell))));
  }

  /// A new row gets the formula that the body's last row has once the rows are there.
  std::string formula_for(const ColumnFormula& model, Address cell) {
    const auto followed_in = [&](std::uint32_t row) {
      const Address own{row, cell.column};
      return follow_(shift_formula(model.formula.text(), static_cast<int>(row - model.row), 0), own, own);
    };
    if (cell.row <= body_.bottom) return followed_in(cell.row);
    const auto [last, is_first] = last_formulas_.try_emplace(cell.column);
    if (body_.bottom < body_.top)
      return shift_formula(model.formula.text(), static_cast<int>(cell.row - model.row), 0);
    if (is_first) last->second = followed_in(body_.bottom);
    return shift_formula(last->second, static_cast<int>(cell.row - body_.bottom), 0);
  }

  void write_totals_row() {
    const std::uint32_t row = room_.bottom + 1;
    splice_.open(row);
    for (std::uint32_t column = body_.left; column <= body_.right; ++column) {
      const auto found = totals_.find(column);
      if (found == totals_.end()) {
        splice_.remove(column);
        continue;
      }
      Node& cell = found->second;
      const Address own{row, column};
      cell.set("r", to_text(own));
      if (Node* formula = cell.child("f")) {
        formula->set_text(follow_(formula->text(), {body_.bottom + 1, column}, own));
        if (formula->find("ref")) formula->set("ref", to_text(own));
      }
      splice_.put_xml(column, cell.to_xml());
    }
  }

  void clear_rows_that_leave() {
    const std::uint32_t first = room_.last_emptied + (moves_totals_row() ? 2 : 1);
    for (std::uint32_t row = 0;
         (row = std::max(first, splice_.close_and_find_next())) <= room_.last_cleared;) {
      splice_.open(row);
      show_row();
      for (const StoredCell& cell : splice_.stored_cells()) {
        if (!body_.has_column(cell.column)) continue;
        row > room_.bottom ? splice_.remove(cell.column) : splice_.put(cell.column, {}, cell.style());
      }
    }
  }

  const FillSite& site_;
  const List& list_;
  const Room& room_;
  const Area& body_;
  const RowMove& move_;
  /// The last column that the list had or will have.
  std::uint32_t right_;
  RowSplice::Follow follow_;
  std::map<std::uint32_t, Node> totals_;
  RowSplice splice_;
  CellStyles styles_;
  /// For each column of the list, that of the source.
  std::vector<std::size_t> sources_;
  /// What new rows take.
  std::vector<std::uint32_t> model_styles_;
  std::vector<std::pair<const char*, std::string>> model_attributes_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> styles_beside_;
  std::map<std::uint32_t, std::string> last_formulas_;
};

}  // namespace

void write_list_rows(const FillSite& site, const List& list, const Room& room, ExportRows& rows,
                     Follower& follower) {
  ListWriter(site, list, room, follower).run(rows);
}

}  // namespace xlsx
