#include "core/format/xlsx/sheet_reader.h"

#include "core/base/error.h"

namespace xlsx {

SheetReader::SheetReader(XlsxWorkbook& workbook, const Sheet& sheet, SheetOutline::Wanted wanted)
    : RowSource(workbook.resources(), wanted),
      workbook_(workbook),
      strings_(workbook.strings_),
      subject_(workbook.label() + ", " + sheet.name),
      max_text_(workbook.resources().limits().max_text),
      outline_parser_(*outline(), workbook.package(), workbook.part_of(sheet).value_or("")),
      parser_(CellTyper(workbook, wanted), outline_parser_, workbook.resources(), subject_),
      joined_memory_(workbook.resources(), "a row") {
  if (const std::optional<std::string>& part = workbook.part_of(sheet))
    reader_.emplace(workbook.package(), *part, "sheet " + sheet.name, parser_, workbook.worker_,
                    workbook.scanning_);
}

bool SheetReader::read_element() {
  if (failure_) std::rethrow_exception(failure_);
  while (list_ == nullptr || next_element_ == list_->heads.size()) {
    list_ = nullptr;
    Batch* batch = reader_ ? reader_->next() : nullptr;
    if (batch == nullptr) return false;
    list_ = &static_cast<RowBatch*>(batch)->list;
    next_element_ = 0;
    style_bits_ |= list_->style_bits;
    ready_cells_ = ready_texts_ = 0;
  }
  return true;
}

std::uint32_t SheetReader::next_number() const {
  const std::uint32_t number = list_->heads[next_element_].number;
  return number != 0 ? number : std::min(row_.number, kLastRow) + 1;
}

[[gnu::always_inline]] inline void SheetReader::take_element() {
  row_.number = next_number();
  const RowList::Head& head = list_->heads[next_element_++];
  row_.is_hidden = head.marks.is_hidden;
  row_.outline_level = head.marks.outline_level;
  row_.cells = {list_->cells.begin() + head.first_cell, head.cell_count};
  row_.formulas = {list_->formulas.data() + head.first_formula, head.formula_count};
  if (head.first_cell + head.cell_count > ready_cells_) prepare_cells(head.first_cell + head.cell_count);
}

void SheetReader::prepare_cells(std::size_t end_of_row) {
  for (prepare_easy_cells(); ready_cells_ < end_of_row; prepare_easy_cells()) {
    const Cell& cell = list_->cells[ready_cells_];
    const auto index = static_cast<std::uint64_t>(cell.value.integer);
    if (cell.value.kind != Kind::kSharedString) {
      fail_at(cell.column,
              fmt::format("the cell's text is longer than SQLite's length limit ({} bytes)", max_text_));
    } else if (!strings_.has(index)) {
      fail_at(cell.column, strings_.is_absent() ? "the workbook is damaged: its shared strings are missing"
                                                : "the workbook is damaged: bad shared string index");
    }
  }
}

/// Goes on to the first cell that needs more strings to be read, or is too long. One loop over
/// many rows lets the processor wait for many strings at once.
void SheetReader::prepare_easy_cells() {
  const SharedStrings::Table strings = strings_.table();
  const std::uint32_t max_text = max_text_;
  Cell* const cells = list_->cells.begin();
  const std::span<const std::uint32_t> texts = list_->texts.all();
  std::size_t next = ready_texts_;
  for (; next < texts.size(); ++next) {
    if (constexpr std::size_t kAhead = 64; next + 2 * kAhead < texts.size()) {
      __builtin_prefetch(cells + texts[next + 2 * kAhead], 1);
      const auto index = static_cast<std::uint64_t>(cells[texts[next + kAhead]].value.integer);
      if (index < strings.count) __builtin_prefetch(strings.entry_at(index));
    }
    Value& value = cells[texts[next]].value;
    if (value.kind == Kind::kSharedString) {
      if (static_cast<std::uint64_t>(value.integer) >= strings.count) break;
      strings.fetch(value);
    } else {
      __builtin_prefetch(value.chars);
    }
    if (value.size > max_text) break;
  }
  ready_texts_ = next;
  ready_cells_ = next < texts.size() ? texts[next] : list_->cells.size();
}

/// Consecutive elements with one number are one row. The next may lie in another block, so the row is copied.
void SheetReader::join_elements() {
  joined_memory_.clear();
  joined_memory_.add(row_.bytes());
  joined_.assign(row_);
  const auto continues = [&] {
    try {
      return has_element() && next_number() == row_.number;
    } catch (const Error&) {
      failure_ = std::current_exception();
      return false;
    }
  };
  while (continues()) {
    take_element();
    if (!row_.cells.empty()) joined_memory_.add(row_.bytes());
    if (const Cell* misplaced = joined_.append(row_)) {
      fail_at(misplaced->column,
              "the workbook is damaged: impossible address: the cell is repeated or out of place");
    }
  }
  row_ = joined_.row();
}

const Row* SheetReader::next() {
  while (has_element()) {
    take_element();
    if (next_element_ == list_->heads.size() || next_number() == row_.number) join_elements();
    const bool is_in_order = row_.number > last_given_ && row_.number <= kLastRow;
    if (!is_in_order && !row_.cells.empty()) {
      fail_at(
          row_.cells.front().column,
          fmt::format("the workbook is damaged: impossible address: the row follows row {}", last_given_));
    }
    if (is_in_order && (row_.is_hidden || !row_.cells.empty())) {
      last_given_ = row_.number;
      return &row_;
    }
  }
  return nullptr;
}

void SheetReader::skip_rest() {
  while (has_element()) next_element_ = list_->heads.size();
}

void SheetReader::fail_at(std::uint32_t column, std::string_view why) const {
  fail("{}!{}: {}", subject_, to_text(Address{row_.number, column}), why);
}

}  // namespace xlsx
