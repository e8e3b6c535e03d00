#include "core/format/xlsb/sheet_rows.h"

#include "core/base/error.h"

namespace xlsx::xlsb {

SheetRows::SheetRows(Book& book, const Sheet& sheet, SheetOutline::Wanted wanted)
    : RowSource(book.resources(), wanted),
      book_(book),
      sheet_(sheet),
      outline_records_(*outline(), book.package(), book.part_of(sheet).value_or("")),
      builder_(book, sheet, wanted),
      held_memory_(book.resources(), "the rows, which are out of order") {
  // Only a pass tells whether rows are in order, as the format demands. A large sheet is spared that pass.
  constexpr std::uint64_t kLargestChecked = 4 << 20;
  const std::optional<std::string>& part = book.part_of(sheet);
  if (!part) return;
  records_.emplace(book.package(), *part, "sheet " + sheet.name, RecordType::kEndSheet, &book.worker());
  needs_sorting_ = book.stored_size(sheet) <= kLargestChecked && !are_rows_in_order(*part);
}

SheetRows::Head SheetRows::read_head(Record record) const {
  constexpr std::uint16_t kHidden = 0x1000;
  constexpr std::uint16_t kHasOwnHeight = 0x2000;
  const std::uint32_t index = record.u32();
  if (index >= kLastRow) {
    fail("{}, {}: the workbook is damaged: impossible address: a row lies outside the sheet", book_.label(),
         sheet_.name);
  }
  record.u32();  // the style
  const std::uint16_t height = record.u16();
  const std::uint16_t flags = record.u16();
  return {index + 1, (flags & kHidden) != 0 || (height == 0 && (flags & kHasOwnHeight) != 0),
          static_cast<std::uint8_t>(flags >> 8U & 7U)};
}

bool SheetRows::are_rows_in_order(const std::string& part) const {
  bool is_in_order = true;
  std::uint32_t last = 0;
  RecordStream(book_.package(), part, "sheet " + sheet_.name, RecordType::kEndSheet)
      .for_each([&](Record& record) {
        if (record.type() != RecordType::kRowHdr) return;
        const std::uint32_t index = record.u32();
        is_in_order &= index >= last;
        last = index;
      });
  return is_in_order;
}

const Row* SheetRows::next_stored() {
  if (!records_) return nullptr;
  builder_.begin(next_head_.number);
  builder_.mark(next_head_.is_hidden, next_head_.outline_level);
  for (RecordStream& records = *records_;;) {
    const Record record = builder_.read_cells(records);
    if (record.type() == RecordType::kRowHdr) {
      next_head_ = read_head(record);
      if (next_head_.number != builder_.number()) break;
      builder_.mark(next_head_.is_hidden, next_head_.outline_level);
    } else if (record.type() == RecordType::kEndSheet) {
      records_.reset();
      break;
    } else {
      outline_records_.read(record);
    }
  }
  return &builder_.finish();
}

const Row* SheetRows::next_sorted() {
  while (const Row* row = next_stored()) {
    if (row->cells.empty() && !row->is_hidden) continue;
    held_memory_.add(2 * row->bytes());
    held_.emplace(row->number, *row);
  }
  book_.resources().check_interrupt();
  auto piece = held_.upper_bound(last_given_);
  if (piece == held_.end()) return nullptr;
  last_given_ = piece->first;
  builder_.begin(last_given_);
  for (; piece != held_.end() && piece->first == last_given_; ++piece) builder_.add(piece->second.row());
  return &builder_.finish();
}

const Row* SheetRows::next() {
  if (needs_sorting_) return next_sorted();
  while (const Row* row = next_stored()) {
    if (row->cells.empty() && (!row->is_hidden || row->number <= last_given_)) continue;
    if (row->number <= last_given_) {
      builder_.fail_at(
          row->cells.front().column,
          fmt::format("the workbook is damaged: impossible address: the row follows row {}", last_given_));
    }
    last_given_ = row->number;
    return row;
  }
  return nullptr;
}

void SheetRows::skip_rest() {
  if (records_) records_->for_each([&](Record& record) { outline_records_.read(record); });
  records_.reset();
  held_.clear();
}

}  // namespace xlsx::xlsb
