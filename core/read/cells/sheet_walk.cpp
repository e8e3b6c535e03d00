#include "core/read/cells/sheet_walk.h"

#include "core/layout/sheet_picker.h"
#include "core/read/cells/text_doubts.h"

namespace xlsx {

SheetWalk::SheetWalk(std::shared_ptr<Workbook> workbook, const std::optional<SheetChoice>& sheet,
                     const std::optional<std::string>& range, Reporter& reporter)
    : workbook_(std::move(workbook)), reporter_(reporter) {
  Workbook& book = *workbook_;
  if (sheet) {
    for (const Sheet* chosen : chosen_sheets(book, *sheet, true))
      stops_.push_back({chosen, range_in(book, range, chosen).area});
    return;
  }
  const Target target = range_in(book, range, nullptr);
  for (const Sheet& any : book.sheets()) {
    if (target.sheet != nullptr ? &any == target.sheet : any.is_worksheet())
      stops_.push_back({&any, target.area});
  }
}

const SheetWalk::Stop* SheetWalk::next() {
  if (next_ < stops_.size()) {
    const Stop& stop = stops_[next_++];
    warn_of_guessed_reading(*workbook_, *stop.sheet, stop.area, reporter_);
    return &stop;
  }
  if (workbook_) workbook_->verify_shared_parts();
  workbook_.reset();
  return nullptr;
}

}  // namespace xlsx
