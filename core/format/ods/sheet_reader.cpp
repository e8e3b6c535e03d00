#include "core/format/ods/sheet_reader.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/formula/open_document.h"

namespace xlsx::ods {

namespace {

/// LibreOffice writes a relative path as seen from inside the package.
std::string_view link_target(std::string_view address) {
  consume(address, "../");
  return address;
}

/// With an `end` of 0 it is all the rest, and the cursor is of no use to a later reader.
PartSlice slice_up_to(ContentStreams::Cursor& cursor, std::uint64_t end) {
  if (end != 0) return {*cursor.stream, cursor.position, end};
  cursor.position = UINT64_MAX;
  return *cursor.stream;
}

}  // namespace

SheetReader::SheetReader(OdsWorkbook& workbook, const Sheet& sheet, SheetOutline::Wanted wanted,
                         Comments* comments, ListWatch* watch)
    : RowSource(workbook.resources(), wanted),
      workbook_(workbook),
      subject_(workbook.label() + ", " + sheet.name),
      classes_(workbook.styles().classes()),
      typer_(classes_, workbook.date_system()),
      first_serial_day_(
          from_serial(workbook.date_system() == DateSystem::k1904 ? 0 : 61 * kDay, workbook.date_system())
              .value_or(0)),
      comments_(comments),
      parser_(*workbook.style_sheet_, *outline(), workbook.resources(), subject_),
      cursor_(workbook.streams_.open_at(workbook.place_of(sheet).start)),
      reader_(workbook.resources(), slice_up_to(*cursor_, workbook.place_of(sheet).end),
              workbook.index_.declaration, workbook.place_of(sheet).prefix, subject_, parser_,
              workbook.worker_, workbook.scanning_, watch) {
  outline()->freeze_rows(workbook.frozen_rows(sheet));
  has_frozen_pane_ = outline()->basics().frozen_rows > 0;
  if (!wanted.page_texts) return;
  const StyleSheet::Page page = workbook.style_sheet_->page(workbook.place_of(sheet).style);
  outline()->set_page_header(page.header);
  outline()->set_page_footer(page.footer);
}

const Row* SheetReader::next() {
  if (repeats_left_ == 0) return next_run() ? &row_ : nullptr;
  if (repeats_left_-- % 64 == 0) workbook_.resources().check_interrupt();
  ++row_.number;
  return &row_;
}

void SheetReader::skip_rest() {
  while (next_run()) {
  }
}

bool SheetReader::next_run() {
  for (repeats_left_ = 0;;) {
    while (list_ == nullptr || next_run_ == list_->rows.size()) {
      list_ = nullptr;
      Batch* batch = reader_.next();
      if (batch == nullptr) return false;
      list_ = &static_cast<RowScanner*>(batch)->list;
      next_run_ = 0;
    }
    const RowRun before = next_run_ == 0 ? RowRun() : list_->rows[next_run_ - 1];
    const RowRun& run = list_->rows[next_run_++];
    const std::span<const CellRun> cells(list_->cells.all().data() + before.end_of_cells,
                                         run.end_of_cells - before.end_of_cells);
    row_.number = next_number_;
    row_.is_hidden = run.is_hidden;
    next_number_ = advance(next_number_, run.count);
    if (!cells.empty() && next_number_ > kLastRow + 1) {
      fail_at(cells.front().column,
              fmt::format("the workbook is damaged: impossible address: the rows go past row {}", kLastRow));
    }
    // Empty rows may run past the end, since other programs have larger sheets.
    if (row_.number > kLastRow) continue;
    const std::uint32_t count = std::min(next_number_, kLastRow + 1) - row_.number;
    const Nesting nesting = run.nesting.value_or(parser_.nesting());
    row_.outline_level = nesting.outline_level;
    // No name lists the print titles of an ods. They stay in view on paper, so they count as frozen.
    if (nesting.is_print_title && !has_frozen_pane_) outline()->freeze_rows(row_.number + count - 1);
    spread_cells(run, cells);
    for (std::size_t i = before.end_of_marks; i < run.end_of_marks; ++i) take_mark(list_->marks[i], count);
    if (cells.empty() && !run.is_hidden) continue;
    repeats_left_ = count - 1;
    return true;
  }
}

void SheetReader::spread_cells(const RowRun& run, std::span<const CellRun> cells) {
  const std::span<const std::uint32_t> column_styles = parser_.column_styles();
  const std::uint32_t max_text = workbook_.resources().limits().max_text;
  const std::uint32_t end = cells.empty() ? 0 : cells.back().column + cells.back().count;
  if (end > kLastColumn + 1) {
    fail_at(cells.back().column,
            fmt::format("the workbook is damaged: impossible address: the cells go past column {}",
                        column_letters(kLastColumn)));
  }
  if (cells_.size() < end) cells_.resize(end);
  formulas_.clear();
  array_areas_.clear();
  Cell* cell = cells_.data();
  for (const CellRun& stored : cells) {
    if (stored.value.size > max_text) {
      fail_at(stored.column,
              fmt::format("the cell's text is longer than SQLite's length limit ({} bytes)", max_text));
    }
    if (stored.formula != 0)
      formulas_.push_back(
          {.speller = workbook_.formula_speller(), .encoded = list_->formulas[stored.formula - 1]});
    const auto formula = static_cast<std::uint16_t>(stored.formula != 0 ? formulas_.size() : 0);
    const std::uint32_t own = stored.style != kInheritedStyle ? stored.style : run.style;
    for (std::uint32_t column = stored.column; column < stored.column + stored.count; ++column, ++cell) {
      const std::uint32_t style = own != kInheritedStyle           ? own
                                  : column <= column_styles.size() ? column_styles[column - 1]
                                                                   : 0;
      *cell = {stored.value, style, static_cast<std::uint16_t>(column), formula};
      if (stored.value.kind != Kind::kText) apply_style(cell->value, style);
    }
  }
  row_.cells = {cells_.data(), cell};
  row_.formulas = formulas_;
}

void SheetReader::apply_to_number(Value& number, std::uint32_t style) const {
  const double days = number.kind == Kind::kInteger ? static_cast<double>(number.integer) : number.real;
  const Value plain = number;
  typer_.apply_style(number, style);
  if (!kCalendarKinds.has(number.kind)) return;
  // Days count from the document's own day 0, and there is no 29 February 1900.
  number.integer = workbook_.null_date() + to_milliseconds(days, kDay).value_or(0);
  if (!is_in_calendar(number.integer)) number = plain;
}

void SheetReader::apply_style(Value& value, std::uint32_t style) const {
  FormatClass format = classes_[style].common;
  if (value.kind == Kind::kInteger || value.kind == Kind::kReal) {
    if (format != FormatClass::kNumber) apply_to_number(value, style);
  } else if (value.kind == Kind::kDate || value.kind == Kind::kTimestamp) {
    if (format == FormatClass::kBySection)
      format = classes_[style].of(static_cast<double>(value.integer - workbook_.null_date()) / kDay);
    if (format == FormatClass::kDate && time_of_day(value.integer) == 0) value.kind = Kind::kDate;
    if (format == FormatClass::kDateTime || format == FormatClass::kTime) value.kind = Kind::kTimestamp;
    if (value.integer < first_serial_day_) value.flags = Value::kFromIso;
  } else if (value.kind == Kind::kDuration) {
    Value number = Value::of_real(static_cast<double>(value.integer) / kDay);
    format = classes_[style].of(number.real);
    if (format != FormatClass::kElapsed && value.integer >= 0 && value.integer < kDay)
      value.kind = Kind::kTime;
    // A timestamp that shows only its time is stored as the hours since day 0.
    if (format == FormatClass::kTime && value.integer >= kDay) apply_to_number(number, style);
    if (number.kind == Kind::kTimestamp) value = number;
  }
}

void SheetReader::take_mark(const CellMark& mark, std::uint32_t row_count) {
  if (mark.column > kLastColumn) return;
  const SheetOutline::Wanted& wanted = outline()->wanted();
  const bool is_wanted = mark.is == CellMark::Is::kMerge ? wanted.merges
                         : mark.is == CellMark::Is::kLink
                             ? wanted.links
                             : mark.is == CellMark::Is::kComment && comments_ != nullptr;
  const std::uint32_t right = std::min(mark.column + mark.count - 1, kLastColumn);
  if (mark.is == CellMark::Is::kLink) {
    const Area area{row_.number, mark.column, row_.number + row_count - 1, right};
    const bool is_inner = mark.text.starts_with('#');
    outline()->add_link(area, is_inner ? "" : link_target(mark.text),
                        is_inner && is_wanted ? syntax::from_open_address(mark.text.substr(1)) : "", "");
  } else if (mark.is == CellMark::Is::kArray) {
    if (row_count == 1 && mark.count == 1) note_mark(mark, {row_.number, mark.column});
  } else if (is_wanted) {
    for (std::uint32_t row = row_.number; row < row_.number + row_count; ++row) {
      if ((row - row_.number) % 64 == 63) workbook_.resources().check_interrupt();
      for (std::uint32_t column = mark.column; column <= right; ++column) note_mark(mark, {row, column});
    }
  }
}

void SheetReader::note_mark(const CellMark& mark, Address address) {
  const Area area{address.row, address.column, std::min(address.row + mark.rows - 1, kLastRow),
                  std::min(address.column + mark.columns - 1, kLastColumn)};
  if (mark.is == CellMark::Is::kMerge) {
    outline()->add_merge(area);
  } else if (mark.is == CellMark::Is::kComment) {
    comments_->begin(address, mark.name);
    comments_->append(mark.text);
  } else if (const Cell* cell = row_.find(address.column); cell != nullptr && cell->formula != 0) {
    Formula& formula = formulas_[cell->formula - 1U];
    if (formula.speller == nullptr) return;
    formula = {.text = array_areas_.copy(syntax::from_open_formula(formula.encoded)),
               .array_area = array_areas_.copy(to_text(area))};
  }
}

void SheetReader::fail_at(std::uint32_t column, std::string_view why) const {
  fail("{}!{}: {}", subject_,
       to_text(Address{std::min(row_.number, kLastRow), std::min(column, kLastColumn)}), why);
}

}  // namespace xlsx::ods
