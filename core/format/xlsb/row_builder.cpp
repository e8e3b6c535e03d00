#include "core/format/xlsb/row_builder.h"

#include <algorithm>

#include "core/base/error.h"

namespace xlsx::xlsb {

RowBuilder::RowBuilder(Book& book, const Sheet& sheet, SheetOutline::Wanted wanted)
    : book_(book),
      subject_(book.label() + ", " + sheet.name),
      strings_(book.strings()),
      typer_(book, wanted),
      decoder_(book.style_sheet()),
      max_text_(book.resources().limits().max_text),
      row_memory_(book.resources(), "a row"),
      shared_memory_(book.resources(), "the shared formulas") {}

void RowBuilder::begin(std::uint32_t number) {
  row_ = {number, false, {}, {}};
  cells_.clear();
  formulas_.clear();
  indexed_.clear();
  text_.clear();
  row_memory_.clear();
  is_in_order_ = true;
  column_ = 0;
  anchor_.reset();
}

[[gnu::always_inline]] inline void RowBuilder::read_head(Record& record, bool has_column) {
  const std::uint32_t index = has_column ? record.u32() : column_;
  if (index >= kLastColumn || row_.number == 0)
    fail("{}: the workbook is damaged: impossible address: a cell lies outside the sheet", subject_);
  is_in_order_ &= index >= column_;
  column_ = index + 1;
  style_ = record.u32() & 0xFFFFFFU;
  has_value_metadata_ = next_has_value_metadata_;
  next_has_value_metadata_ = false;
  // This bounds a row that repeats its cells without end.
  if (cells_.size() >= 2 * std::size_t{kLastColumn}) sort_cells();
}

[[gnu::always_inline]] inline Cell& RowBuilder::add_cell(const Value& value) {
  style_bits_ |= style_;
  Cell& cell = cells_.append();
  cell.value = value;
  cell.style = style_;
  cell.column = static_cast<std::uint16_t>(column_);
  cell.formula = 0;
  return cell;
}

[[gnu::always_inline]] inline void RowBuilder::add_number(double number) {
  typer_.set_stored_double(add_cell({}).value, number, style_);
}

[[gnu::always_inline]] inline void RowBuilder::add_rk(std::uint32_t rk) {
  if (is_whole_rk(rk)) {
    typer_.apply_style(add_cell(Value::of_integer(rk_integer(rk))).value, style_);
  } else {
    add_number(rk_number(rk));
  }
}

void RowBuilder::add_error(std::uint8_t code) {
  add_cell(Value::of(Kind::kError, stored_error_text(code, "#UNKNOWN!"))).value.extra =
      has_value_metadata_ ? 1 : 0;
}

[[gnu::always_inline]] inline void RowBuilder::check_length(const Value& text, std::uint32_t column) const {
  if (text.size > max_text_)
    fail_at(column,
            fmt::format("the cell's text is longer than SQLite's length limit ({} bytes)", max_text_));
}

void RowBuilder::add_text(const Value& text) {
  check_length(text, column_);
  row_memory_.add(text.size);
  add_cell(text_.keep(text));
}

[[gnu::always_inline]] inline void RowBuilder::add_shared_text(std::uint32_t index) {
  const Value* text = strings_.find(index);
  if (text == nullptr) {
    fail_at(column_, strings_.is_absent() ? "the workbook is damaged: its shared strings are missing"
                                          : "the workbook is damaged: bad shared string index");
  }
  __builtin_prefetch(text);
  indexed_.append() = cells_.size();
  add_cell(Value::of(Kind::kSharedString, index));
}

/// It is done for a whole row at once, so that the processor waits for all the strings together.
void RowBuilder::put_in_shared_texts() {
  for (const std::size_t position : indexed_) {
    Cell& cell = cells_[position];
    cell.value = *strings_.find(static_cast<std::uint32_t>(cell.value.integer));
    __builtin_prefetch(cell.value.chars);
    check_length(cell.value, cell.column);
  }
  indexed_.clear();
}

[[gnu::always_inline]] inline bool RowBuilder::read(Record& record) {
  using enum RecordType;
  const RecordType type = record.type();
  if (type <= kShortIsst || type == kShortRString || type == kCellRString)
    read_head(record, type < kShortBlank || type == kCellRString);
  switch (type) {
    case kCellBlank:
    case kShortBlank: return true;
    case kCellRk:
    case kShortRk: add_rk(record.u32()); return true;
    case kCellIsst:
    case kShortIsst: add_shared_text(record.u32()); return true;
    case kCellRString:
    case kShortRString: add_text(decoder_.rich(record)); return true;
    case kValueMeta: next_has_value_metadata_ = true; return true;
    case kArrFmla:
    case kShrFmla:
    case kTable: read_formula_group(record); return true;
    case kCellReal:
    case kShortReal:
    case kFmlaNum: add_number(record.take<double>()); break;
    case kCellSt:
    case kShortSt:
    case kFmlaString: add_text(decoder_.plain(record.units())); break;
    case kCellBool:
    case kShortBool:
    case kFmlaBool: add_cell(Value::of_boolean(record.u8() != 0)); break;
    case kCellError:
    case kShortError:
    case kFmlaError: add_error(record.u8()); break;
    default: return false;
  }
  if (type >= kFmlaString && type <= kFmlaError) read_formula(record);
  return true;
}

Record RowBuilder::read_cells(RecordStream& records) {
  for (;;) {
    Record record = records.next();
    if (record.type() == RecordType::kRowHdr || !read(record)) return record;
  }
}

void RowBuilder::read_formula(Record record) {
  record.u16();  // whether it is always recalculated
  const auto [tokens, extra] = record.formula();
  anchor_ = formula_anchor(tokens, extra, BiffVersion::k12);
  if (!anchor_) {
    set_formula(tokens, extra);
  } else if (const auto shared = shared_.find(*anchor_); shared != shared_.end()) {
    // As in xlsx, only the first cell of an array formula or a data table has the formula.
    if (!shared->second.tokens.empty())
      set_formula(shared->second.tokens, shared->second.extra, FormulaUse::kShared);
  } else {
    // It stays undecodable unless what it points at comes next.
    set_formula({}, {});
  }
}

/// A shared formula, an array formula or a data table follows the first cell that points at it.
void RowBuilder::read_formula_group(Record record) {
  if (!anchor_ || cells_.empty()) return;
  shared_memory_.add(2 * sizeof(SharedFormula) + record.size_left());
  SharedFormula& shared = shared_[*anchor_];
  shared = {};
  anchor_.reset();
  const Area area = record.area();
  if (record.type() == RecordType::kTable) {
    if (cells_.back().formula != 0)
      formulas_[cells_.back().formula - 1U] = {.array_area = text_.copy(to_text(area))};
    return;
  }
  if (record.type() == RecordType::kArrFmla) record.u8();  // whether it is always recalculated
  const auto [tokens, extra] = record.formula();
  if (record.type() == RecordType::kArrFmla) {
    set_formula(tokens, extra);
    formulas_[cells_.back().formula - 1U].array_area = text_.copy(to_text(area));
  } else {
    set_formula(tokens, extra, FormulaUse::kShared);
    shared = {std::string(tokens), std::string(extra)};
  }
}

void RowBuilder::set_formula(std::string_view tokens, std::string_view extra, FormulaUse use) {
  Cell& cell = cells_.back();
  const std::optional<std::string> text =
      tokens.empty() ? std::nullopt
                     : formula_text(tokens, extra, {row_.number, cell.column}, book_.formula_context(), use);
  Formula formula;
  formula.is_undecodable = !text;
  if (text) {
    row_memory_.add(text->size());
    formula.text = text_.copy(*text);
  }
  if (cell.formula == 0) {
    formulas_.emplace_back();
    cell.formula = static_cast<std::uint16_t>(formulas_.size());
  }
  formulas_[cell.formula - 1U] = formula;
}

void RowBuilder::add(const Row& piece) {
  mark(piece.is_hidden, piece.outline_level);
  for (Cell cell : piece.cells) {
    if (const Formula* formula = piece.formula_of(cell)) {
      formulas_.push_back(*formula);
      cell.formula = static_cast<std::uint16_t>(formulas_.size());
    }
    cells_.push_back(cell);
  }
  is_in_order_ = false;
  if (cells_.size() >= 2 * std::size_t{kLastColumn}) sort_cells();
}

void RowBuilder::sort_cells() {
  put_in_shared_texts();
  std::stable_sort(cells_.begin(), cells_.end(),
                   [](const Cell& a, const Cell& b) { return a.column < b.column; });
  std::size_t count = 0;
  for (const Cell& cell : cells_) {
    if (count == 0 || cells_[count - 1].column != cell.column) {
      cells_[count++] = cell;
    } else if (cells_[count - 1].is_hollow()) {
      cells_[count - 1] = cell;
    } else if (!cell.is_hollow()) {
      fail_at(cell.column, "the workbook is damaged: impossible address: the cell is repeated");
    }
  }
  cells_.end_at(cells_.begin() + count);
}

const Row& RowBuilder::finish() {
  put_in_shared_texts();
  if (!is_in_order_) sort_cells();
  row_.cells = cells_.all();
  row_.formulas = formulas_;
  return row_;
}

void RowBuilder::fail_at(std::uint32_t column, std::string_view why) const {
  fail("{}!{}: {}", subject_, to_text(Address{row_.number, column}), why);
}

}  // namespace xlsx::xlsb
