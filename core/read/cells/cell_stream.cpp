#include "core/read/cells/cell_stream.h"

#include "core/base/error.h"
#include "core/layout/rows/notes.h"
#include "core/read/cells/single_cell.h"
#include "core/read/cells/text_doubts.h"

namespace xlsx {

CellStream::CellStream(std::shared_ptr<Workbook> workbook, const std::optional<SheetChoice>& sheet,
                       const std::optional<std::string>& range, UsedColumns used, Reporter& reporter)
    : walk_(std::move(workbook), sheet, range, reporter),
      used_(used),
      uses_comments_(used.has(kComment) || used.has(kCommentAuthor)),
      uses_links_(used.has(kLinkType) || used.has(kLinkAddress) || used.has(kLinkLabel)),
      uses_details_(uses_comments_ || uses_links_ || used.has(kFormula) || used.has(kMergedRange)),
      reporter_(reporter) {
  values_.resize(kCount);
}

void CellStream::load_comments() {
  try {
    walk_.workbook().read_comments(*stop_->sheet, comments_.emplace(walk_.workbook().resources()));
  } catch (const Error& error) {
    comments_.reset();
    if (uses_comments_) throw;
    reporter_.warn(
        Code::kAmbiguous, Action::kSkipped, place_of(walk_.workbook(), *stop_->sheet),
        advised("blank cells that have a comment are not listed", fmt::format(": {}", error.what())));
  }
}

void CellStream::load_outline() {
  const auto outline =
      walk_.workbook().read_outline(*stop_->sheet, {.merges = used_.has(kMergedRange), .links = true});
  merges_ = AreaFinder(outline->merges());
  if (outline->has_links() || uses_links_) links_.emplace(outline);
}

bool CellStream::begin_pass() {
  constexpr std::uint64_t kSizeWorthOnePass = 1 << 20;
  is_second_pass_ = cursor_ && !links_ && cursor_->outline().has_links();
  cursor_.reset();
  links_.reset();
  if (!is_second_pass_) {
    comments_.reset();
    if ((stop_ = walk_.next()) == nullptr) return false;
    values_[kSheet] = Value::of_text(stop_->sheet->name);
    load_comments();
  }
  if (is_second_pass_ || uses_links_ || used_.has(kMergedRange) ||
      walk_.workbook().stored_size(*stop_->sheet) < kSizeWorthOnePass) {
    load_outline();
  }
  cursor_.emplace(walk_.workbook(), *stop_->sheet, stop_->area, comments_ ? &*comments_ : nullptr,
                  links_ ? &links_->areas() : nullptr, uses_links_ || used_.has(kFormula));
  return true;
}

bool CellStream::was_listed() const {
  return cursor_->cell() != nullptr ||
         (comments_ && comments_->find({cursor_->row().number, cursor_->column()}) != nullptr);
}

bool CellStream::next() {
  do {
    while (!cursor_ || !cursor_->next()) {
      if (!begin_pass()) return false;
    }
  } while (is_second_pass_ && was_listed());
  ++rowid_;
  describe_cell();
  if (uses_details_) describe_details();
  return true;
}

void CellStream::describe_cell() {
  const Row& row = cursor_->row();
  const std::uint32_t column = cursor_->column();
  const Cell* cell = cursor_->cell();
  const Value value = cell != nullptr ? cell->value : Value();
  values_[kRowNumber] = Value::of_integer(row.number);
  values_[kColumnNumber] = Value::of_integer(column);
  values_[kValue] = value.kind == Kind::kDecimal ? as_stored(value) : value;
  if (cell != nullptr && cell->formula != 0)
    ResultChecker(walk_.workbook(), *stop_->sheet).warn(row, *cell, reporter_);
  if (used_.has(kCalculated))
    values_[kCalculated] = cell != nullptr
                               ? as_stored(walk_.workbook().recalculated(*stop_->sheet, row.number, *cell))
                               : Value();
  if (used_.has(kType)) values_[kType] = Value::of_text(kind_name(value.kind));
  if (used_.has(kIsHidden))
    values_[kIsHidden] = Value::of_boolean(row.is_hidden || cursor_->outline().is_column_hidden(column));
  if (used_.has(kNumberFormat)) {
    values_[kNumberFormat] =
        cell != nullptr ? Value::of_text(walk_.workbook().styles().format_code(cell->style)) : Value();
  }
  if (used_.has(kAddress) || used_.has(kColumnLetter)) {
    address_ = to_text(Address{row.number, column});
    values_[kAddress] = Value::of_text(address_);
    values_[kColumnLetter] =
        Value::of_text(std::string_view(address_).substr(0, address_.find_first_of("123456789")));
  }
}

void CellStream::describe_details() {
  const Row& row = cursor_->row();
  const std::uint32_t column = cursor_->column();
  if (uses_links_ || used_.has(kFormula)) {
    auto text = cursor_->formulas().text(row, column);
    if (!text && used_.has(kFormula))
      warn_of_undecodable_formula(walk_.workbook(), *stop_->sheet, {row.number, column}, reporter_);
    values_[kFormula] = text_or_blank(formula_ = std::move(text).value_or(""));
  }
  if (uses_comments_) {
    const Comment* comment = comments_->find({row.number, column});
    if (comment != nullptr) warn_of_guessed_text(walk_.workbook(), *stop_->sheet, comment->text, reporter_);
    values_[kComment] = comment != nullptr ? Value::of_text(comment->text) : Value();
    values_[kCommentAuthor] = comment != nullptr ? text_or_blank(comment->author) : Value();
  }
  if (uses_links_) {
    link_ = links_->find(row, column, formula_);
    values_[kLinkType] = link_ ? Value::of_text(link_type_name(link_->type)) : Value();
    values_[kLinkAddress] = link_ ? text_or_blank(link_->address) : Value();
    values_[kLinkLabel] = link_ ? text_or_blank(link_->label) : Value();
  }
  if (used_.has(kMergedRange)) {
    merges_.move_to(row.number);
    const AreaFinder::Entry* merge = merges_.find(column);
    values_[kMergedRange] = text_or_blank(merged_range_ = merge != nullptr ? to_text(merge->area) : "");
  }
}

}  // namespace xlsx
