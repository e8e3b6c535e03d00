#include "core/write/sheet/row_splice.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/text.h"
#include "core/write/edit/cell_xml.h"
#include "core/write/edit/elements.h"

namespace xlsx {
namespace {

std::vector<std::uint32_t> styles_of_columns(Node& sheet) {
  std::vector<std::uint32_t> styles;
  for (Node* list : sheet.children("cols")) {
    // Runs do not overlap, so each column is set once at most.
    std::map<std::uint32_t, const Node*> runs;
    for (const Node* run : list->children("col")) runs.emplace(number_in(*run, "min"), run);
    for (const auto& [first, run] : runs) {
      const std::uint32_t last = std::min(number_in(*run, "max"), kLastColumn);
      const std::uint32_t style = number_in(*run, "style");
      if (style == 0 || first > last || last < styles.size()) continue;
      styles.resize(std::max<std::size_t>(styles.size(), first));
      styles.resize(last + 1, style);
    }
  }
  return styles;
}

/// Appends an element that starts with `tag`, with that as its `r`.
void append_addressed(std::string& out, std::string_view xml, std::string_view tag,
                      std::string_view address) {
  if (const auto old = find_attribute(tag, "r")) {
    const auto start = static_cast<std::size_t>(old->data() - xml.data());
    out.append(xml.substr(0, start)).append(address).append(xml.substr(start + old->size()));
  } else {
    const std::size_t start = 1 + Markup{Markup::Is::kStartTag, tag}.full_name().size();
    out.append(xml.substr(0, start)).append(" r=\"").append(address).append("\"").append(xml.substr(start));
  }
}

std::optional<Area> array_area_of(const StoredCell& cell) {
  const auto type = find_attribute(cell.formula_tag, "t");
  if (type != "array" && type != "dataTable") return std::nullopt;
  return parse_area(find_attribute(cell.formula_tag, "ref").value_or(""));
}

void move_filled_area(Node& formula, const RowMove& move) {
  const std::optional<Area> area = area_in(formula, "ref");
  if (const auto moved = area ? move.moved(*area) : std::nullopt; moved && moved != area)
    formula.set("ref", to_text(*moved));
}

}  // namespace

RowSplice::RowSplice(WorkbookEdit& book, const SheetEntry& sheet, SheetEdit& edit, const RowMove& move,
                     Follow follow)
    : book_(book),
      sheet_(sheet),
      edit_(edit),
      move_(move.moves_whole_rows() ? move : RowMove{}),
      follow_(std::move(follow)),
      column_styles_(styles_of_columns(edit.root())),
      stored_(book.package(), edit.part()),
      shared_(book.package().resources()),
      zip_(edit.begin_rows()),
      needs_order_(move.moves_whole_rows()) {
  book.strings().note_rewritten(edit.part());
  advance();
}

void RowSplice::advance() {
  while ((next_ = stored_.next()) != nullptr) {
    const std::uint32_t number = next_->number;
    if (number <= std::exchange(last_stored_, number) || number > kLastRow) disordered_row_ = number;
    if (next_->has_formulas) {
      shared_.note(*next_);
      for (const StoredCell& cell : next_->cells) {
        if (const auto area = array_area_of(cell); area && !area->is_one_cell()) arrays_.push_back(*area);
      }
    }
    if (move_.distance == 0 || (!move_.removes(number) && move_.row_after(number) <= kLastRow)) return;
    drop_row(*next_);
  }
}

void RowSplice::drop_row(const StoredRow& row) {
  has_changed_ = true;
  for (const StoredCell& cell : row.cells) {
    if (cell.uses_shared_string()) book_.strings().note_dropped();
    if (move_.distance > 0 && cell.is_filled())
      book_.refuse(sheet_, "making room would push this cell off the end of the sheet",
                   {row.number, cell.column});
  }
}

void RowSplice::copy_rows_above(std::uint32_t end) {
  close();
  for (; next_ != nullptr && move_.row_after(next_->number) < end; advance()) copy_row(*next_);
}

void RowSplice::copy_row(const StoredRow& row) {
  old_ = &row;
  number_ = move_.row_after(row.number);
  std::string& out = zip_.buffer();
  const bool is_renumbered = number_ != row.number || !row.is_addressed;
  has_changed_ = has_changed_ || number_ != row.number;
  if (is_renumbered || row.has_formulas) {
    digits_ = std::to_string(number_);
    append_addressed(out, row.tag, row.tag, digits_);
    for (const StoredCell& cell : row.cells) keep(cell, is_renumbered);
    out.append(row.extensions).append(row.end_tag);
  } else {
    out += row.xml;
    for (const StoredCell& cell : row.cells) {
      if (edit_.facts().has_shared_strings && cell.uses_shared_string())
        book_.strings().note_kept(text_of_content(cell.value));
    }
    if (!row.cells.empty()) {
      const auto [first, last] = std::ranges::minmax_element(row.cells, {}, &StoredCell::column);
      edit_.cover({number_, first->column, number_, last->column});
    }
  }
  zip_.flush_if_full();
}

void RowSplice::keep(const StoredCell& cell, bool is_renumbered) {
  if (cell.uses_shared_string()) book_.strings().note_kept(text_of_content(cell.value));
  cover(cell.column);
  if (std::optional<Node> changed = cell.has_formula() ? followed(cell) : std::nullopt) {
    has_changed_ = true;
    changed->set("r", column_letters(cell.column) + digits_);
    changed->write(zip_.buffer());
  } else if (is_renumbered) {
    append_addressed(zip_.buffer(), cell.xml, cell.tag, column_letters(cell.column) + digits_);
  } else {
    zip_.buffer() += cell.xml;
  }
}

/// Nothing if the formula stays as it is.
std::optional<Node> RowSplice::followed(const StoredCell& cell) {
  if (SharedFormulas::Group* group = shared_.group_of(cell)) return followed_shared(cell, *group);
  if (!follow_) return std::nullopt;
  const auto follow = [&](std::string_view text) {
    return follow_(text, {old_->number, cell.column}, {number_, cell.column});
  };
  const std::string old = text_of_content(cell.formula);
  const std::string text = follow(old);
  if (text == old && (move_.distance == 0 || !array_area_of(cell))) return std::nullopt;
  Node changed = Node::parse_element(cell.xml);
  Node& formula = *changed.child("f");
  formula.set_text(text);
  move_filled_area(formula, move_);
  // These are the input cells of a data table.
  for (const char* input : {"r1", "r2"}) {
    if (const auto address = formula.find(input)) formula.set(input, follow(*address));
  }
  return changed;
}

/// A cell goes on sharing its formula only if that still gives it the right one.
std::optional<Node> RowSplice::followed_shared(const StoredCell& cell, SharedFormulas::Group& group) {
  const Address before{old_->number, cell.column};
  const Address after{number_, cell.column};
  const bool is_first = before == group.stored.cell;
  if (!follow_ && group.written) return std::nullopt;
  const std::string old = shared_.text_of(cell, before.row);
  const std::string text = follow_ ? follow_(old, before, after) : old;
  if (is_first) group.written = {text, after};
  const bool is_shared = is_first || (group.written && group.written->at(after) == text);
  if (is_shared && (cell.formula.empty() || text == old) && !(is_first && move_.distance != 0))
    return std::nullopt;
  Node changed = Node::parse_element(cell.xml);
  Node& formula = *changed.child("f");
  if (is_shared) {
    formula.set_text(text);
    move_filled_area(formula, move_);
  } else {
    unshare_formula(formula, text);
  }
  return changed;
}

void RowSplice::open(std::uint32_t number) {
  if (is_open_ && number == number_) return;
  copy_rows_above(number);
  is_open_ = needs_order_ = true;
  number_ = number;
  digits_ = std::to_string(number);
  old_ = next_ != nullptr && move_.row_after(next_->number) == number ? next_ : nullptr;
  tag_ = Node::parse_element(old_ != nullptr ? std::string(old_->tag) += old_->end_tag : R"(<row r="0"/>)");
  tag_.set("r", digits_);
}

std::uint32_t RowSplice::close_and_find_next() {
  close();
  return next_ != nullptr ? move_.row_after(next_->number) : kLastRow + 1;
}

std::span<const StoredCell> RowSplice::stored_cells() const {
  return old_ != nullptr ? old_->cells : std::span<const StoredCell>();
}

const StoredCell* RowSplice::find(std::uint32_t column) const {
  const std::span<const StoredCell> cells = stored_cells();
  const auto sorted = std::ranges::lower_bound(cells, column, {}, &StoredCell::column);
  if (sorted != cells.end() && sorted->column == column && sorted->is_filled()) return &*sorted;
  // Some writers store cells out of order, or an empty one before the real one.
  const StoredCell* found = nullptr;
  for (const StoredCell& cell : cells) {
    if (cell.column == column && (found == nullptr || cell.is_filled())) found = &cell;
  }
  return found;
}

std::uint32_t RowSplice::background_at(std::uint32_t column) const {
  if (is_set(tag_, "customFormat")) return number_in(tag_, "s");
  return column < column_styles_.size() ? column_styles_[column] : 0;
}

std::uint32_t RowSplice::style_at(std::uint32_t column) const {
  const StoredCell* cell = find(column);
  return cell != nullptr ? cell->style() : background_at(column);
}

void RowSplice::put(std::uint32_t column, const Value& value, std::uint32_t style) {
  const std::size_t start = new_cells_.size();
  if (!value.is_blank() || style != background_at(column))
    append_cell(new_cells_, column_letters(column), digits_, value, style, book_.date_system());
  placed_.push_back({.column = column, .start = start, .size = new_cells_.size() - start});
}

void RowSplice::put_xml(std::uint32_t column, std::string_view xml) {
  placed_.push_back({.column = column, .start = new_cells_.size(), .size = xml.size()});
  new_cells_ += xml;
}

Node& RowSplice::change(std::uint32_t column) {
  const StoredCell* stored = find(column);
  Node& cell = changed_cells_.emplace_back(Node::parse_element(stored != nullptr ? stored->xml : "<c/>"));
  cell.set("r", column_letters(column) + digits_);
  if (stored == nullptr && background_at(column) != 0) cell.set("s", std::to_string(background_at(column)));
  if (SharedFormulas::Group* group = stored != nullptr ? shared_.group_of(*stored) : nullptr) {
    if (group->stored.cell == Address{old_->number, column}) group->written = group->stored;
  }
  placed_.push_back({.column = column, .stored = stored, .changed = &cell});
  return cell;
}

void RowSplice::write_placed(const Placed& cell) {
  if (cell.changed != nullptr) {
    SharedFormulas::Group* group = cell.stored != nullptr ? shared_.group_of(*cell.stored) : nullptr;
    if (group != nullptr && !group->written)
      unshare_formula(*cell.changed->child("f"), shared_.text_of(*cell.stored, old_->number));
    if (const Node* index = cell.changed->get("t") == "s" ? cell.changed->child("v") : nullptr) {
      book_.strings().note_kept(index->text());
    } else if (cell.stored != nullptr && cell.stored->uses_shared_string()) {
      book_.strings().note_dropped();
    }
    cover(cell.column);
    cell.changed->write(zip_.buffer());
  } else if (cell.stored != nullptr) {
    keep(*cell.stored, true);
  } else if (cell.size > 0) {
    cover(cell.column);
    zip_.buffer().append(new_cells_, cell.start, cell.size);
  }
}

void RowSplice::close() {
  if (!std::exchange(is_open_, false)) return;
  // The spans are a hint for a whole band of rows, which new cells may make wrong.
  if (!placed_.empty()) tag_.unset("spans");
  has_changed_ = has_changed_ || !placed_.empty();
  const std::size_t new_count = placed_.size();
  for (const StoredCell& cell : stored_cells()) placed_.push_back({.column = cell.column, .stored = &cell});
  std::rotate(placed_.begin(), placed_.begin() + static_cast<std::ptrdiff_t>(new_count), placed_.end());
  if (!std::ranges::is_sorted(placed_, {}, &Placed::column))
    std::ranges::stable_sort(placed_, {}, &Placed::column);

  const auto [start, end] = tag_.xml_around(tag_);
  zip_.buffer() += start;
  for (auto cell = placed_.begin(); cell != placed_.end(); ++cell) {
    const auto last =
        std::find_if(cell, placed_.end(), [&](const Placed& any) { return any.column != cell->column; }) - 1;
    if (cell == last || (last->stored != nullptr && last->changed == nullptr)) {
      write_placed(*cell);
    } else if (cell->stored != nullptr && cell->stored != last->stored &&
               cell->stored->uses_shared_string()) {
      book_.strings().note_dropped();
    }
  }
  if (old_ != nullptr) zip_.buffer() += old_->extensions;
  zip_.buffer() += end;
  zip_.flush_if_full();
  placed_.clear();
  new_cells_.clear();
  changed_cells_.clear();
  if (std::exchange(old_, nullptr) != nullptr) advance();
}

void RowSplice::finish() {
  copy_rows_above(UINT32_MAX);
  if (disordered_row_ != 0 && needs_order_) {
    book_.refuse(
        sheet_,
        fmt::format("row {} is stored out of order; save the workbook with a spreadsheet program first",
                    disordered_row_));
  }
  if (has_changed_ || edit_.has_root_changed()) {
    edit_.finish();
  } else {
    book_.package().drop_stream(edit_.part());
  }
}

}  // namespace xlsx
