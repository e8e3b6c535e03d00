#include "core/read/cells/style_stream.h"

#include <utility>

#include "core/read/cells/text_doubts.h"

namespace xlsx {

StyleStream::StyleStream(std::shared_ptr<Workbook> workbook, const std::optional<SheetChoice>& sheet,
                         const std::optional<std::string>& range, UsedColumns used, Reporter& reporter)
    : walk_(std::move(workbook), sheet, range, reporter), used_(used), reporter_(reporter) {
  values_.resize(kFirstPart + kParts.size());
}

bool StyleStream::begin_sheet() {
  cursor_.reset();
  looks_.reset();
  shower_.reset();
  if ((stop_ = walk_.next()) == nullptr) return false;
  Workbook& workbook = walk_.workbook();
  values_[kSheet] = Value::of_text(stop_->sheet->name);
  shower_.emplace(workbook.styles(), workbook.date_system());
  with_fill_ = looks_.emplace(workbook, *stop_->sheet, reporter_).looks().next_filled({1, 1}, stop_->area);
  cursor_.emplace(workbook, *stop_->sheet, stop_->area, nullptr, nullptr, false);
  find_next_value();
  return true;
}

void StyleStream::find_next_value() {
  with_value_.reset();
  while (!with_value_ && cursor_->next()) {
    if (!cursor_->cell()->value.is_blank()) with_value_ = {cursor_->row().number, cursor_->column()};
  }
}

bool StyleStream::next() {
  if (std::exchange(was_value_given_, false)) find_next_value();
  while (!with_value_ && !with_fill_) {
    if (!begin_sheet()) return false;
  }
  was_value_given_ = with_value_ && (!with_fill_ || *with_value_ <= *with_fill_);
  const Address address = was_value_given_ ? *with_value_ : *with_fill_;
  if (with_fill_ == address)
    with_fill_ = looks_->looks().next_filled({address.row, address.column + 1}, stop_->area);
  ++rowid_;
  describe(address, was_value_given_ ? cursor_->cell() : nullptr);
  return true;
}

void StyleStream::describe(Address address, const Cell* cell) {
  values_[kRowNumber] = Value::of_integer(address.row);
  values_[kColumnNumber] = Value::of_integer(address.column);
  values_[kValue] = cell != nullptr ? as_stored(cell->value) : Value();
  if (used_.has(kShown)) {
    values_[kShown] = cell != nullptr ? shower_->show(*cell) : Value();
    if (cell != nullptr && shower_->lacked_calendar())
      warn_of_missing_calendar(walk_.workbook(), *stop_->sheet, address.row, *cell, reporter_);
  }
  if (used_.has(kAddress) || used_.has(kColumnLetter)) {
    address_ = to_text(address);
    values_[kAddress] = Value::of_text(address_);
    values_[kColumnLetter] =
        Value::of_text(std::string_view(address_).substr(0, address_.find_first_of("123456789")));
  }
  for (std::size_t i = 0; i < kParts.size(); ++i) {
    if (used_.has(kFirstPart + i))
      values_[kFirstPart + i] = (parts_[i] = looks_->read(kParts[i], address)).get();
  }
}

}  // namespace xlsx
