#include "core/format/held/held_sheet.h"

#include "core/base/error.h"

namespace xlsx {

class HeldSheet::Rows final : public RowSource {
 public:
  Rows(const HeldSheet& sheet, const CellTyper& typer, SheetOutline::Wanted wanted)
      : RowSource(sheet.resources_, wanted), sheet_(sheet), typer_(typer) {
    outline()->set_basics(sheet.basics_);
    for (const Area& merge : sheet.merges_) outline()->add_merge(merge);
    for (const HeldLink& link : sheet.links_) outline()->add_link(link.area, link.address, "", "");
    outline()->set_page_header(sheet.page_header_);
    outline()->set_page_footer(sheet.page_footer_);
  }

  const Row* next() override {
    constexpr std::size_t kRowsBetweenChecks = 256;
    while (next_row_ < sheet_.rows_.size()) {
      const StoredRow& stored = sheet_.rows_[next_row_++];
      if (next_row_ % kRowsBetweenChecks == 0) sheet_.resources_.check_interrupt();
      if (stored.cell_count == 0 && !stored.is_hidden) continue;
      cells_.assign(next_cell_, next_cell_ + stored.cell_count);
      next_cell_ += stored.cell_count;
      formulas_.assign(next_formula_, next_formula_ + stored.formula_count);
      next_formula_ += stored.formula_count;
      for (Cell& cell : cells_) {
        if (kNumberKinds.has(cell.value.kind)) typer_.apply_style(cell.value, cell.style);
      }
      row_ = {stored.number, stored.is_hidden, cells_, formulas_};
      return &row_;
    }
    return nullptr;
  }
  void skip_rest() override { next_row_ = sheet_.rows_.size(); }

 private:
  const HeldSheet& sheet_;
  CellTyper typer_;
  std::size_t next_row_ = 0;
  std::deque<Cell>::const_iterator next_cell_ = sheet_.cells_.begin();
  std::deque<Formula>::const_iterator next_formula_ = sheet_.formulas_.begin();
  std::vector<Cell> cells_;
  std::vector<Formula> formulas_;
  Row row_;
};

std::string_view HeldSheet::keep(std::string_view text) {
  memory_.add(text.size());
  return texts_.copy(text);
}

void HeldSheet::begin_row(std::uint32_t number, bool is_hidden) { add(rows_, {number, is_hidden}); }

void HeldSheet::add_cell(std::uint32_t column, const Value& value, std::uint32_t style,
                         const Formula* formula) {
  StoredRow& row = rows_.back();
  Cell cell{value, style, static_cast<std::uint16_t>(column)};
  if (kKindsWithBytes.has(value.kind)) {
    if (const std::uint32_t most = resources_.limits().max_text; value.size > most) {
      fail("{}!{}: the cell's text is longer than SQLite's length limit ({} bytes)", subject_,
           to_text(Address{row.number, column}), most);
    }
    cell.value.chars = keep(value.text()).data();
  }
  if (formula != nullptr) {
    add(formulas_, {.text = keep(formula->text), .array_area = keep(formula->array_area)});
    cell.formula = ++row.formula_count;
  }
  add(cells_, cell);
  ++row.cell_count;
}

void HeldSheet::style_cell(std::uint32_t column, std::uint32_t style, RunTraits runs) {
  const std::uint32_t row = rows_.back().number;
  StyledCells* last = styled_cells_.empty() ? nullptr : &styled_cells_.back();
  if (last != nullptr && last->row == row && last->columns.last + 1 == column &&
      last->columns.style == style && last->runs == runs) {
    last->columns.last = column;
  } else {
    add(styled_cells_, {row, {column, column, style}, runs});
  }
}

std::unique_ptr<RowSource> HeldSheet::open_rows(const CellTyper& typer, SheetOutline::Wanted wanted) const {
  return std::make_unique<Rows>(*this, typer, wanted);
}

void HeldSheet::read_looks(SheetLooks& looks) const {
  for (const Styled& columns : styled_columns_)
    looks.style_columns(columns.first, columns.last, columns.style);
  for (const Styled& rows : styled_rows_) looks.style_rows(rows.first, rows.last, rows.style);
  for (const auto& [row, columns, runs] : styled_cells_)
    looks.add_cells({row, columns.first, row, columns.last}, columns.style, runs);
  for (const Area& area : conditional_areas_) looks.add_conditional_area(area);
}

void HeldSheet::read_comments(Comments& comments) const {
  for (const HeldComment& comment : comments_) {
    comments.begin(comment.address, comment.author);
    comments.append(comment.text);
  }
}

std::optional<std::uint32_t> parse_web_color(std::string_view text) {
  return consume(text, "#") && text.size() == 6 ? parse_integer<std::uint32_t>(text, 16) : std::nullopt;
}

}  // namespace xlsx
