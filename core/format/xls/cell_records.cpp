#include "core/format/xls/cell_records.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "core/base/error.h"
#include "core/format/biff/stored_values.h"

namespace xlsx {
namespace {

/// In bytes, well above what 65,535 characters can become.
constexpr std::uint32_t kLongestString = 1 << 24;

Value error_cell(std::uint8_t code) { return Value::of(Kind::kError, stored_error_text(code, "#N/A")); }

/// Of a cell that was written twice the later value stays, as it does in Excel.
[[gnu::noinline]] void put_cells_in_order(OpenList<Cell>& cells) {
  std::ranges::reverse(cells);
  std::ranges::stable_sort(cells, {}, &Cell::column);
  const auto is_same_cell = [](const Cell& a, const Cell& b) { return a.column == b.column; };
  cells.end_at(std::unique(cells.begin(), cells.end(), is_same_cell));
}

[[noreturn, gnu::noinline]] void fail_for_address(const RecordReader& reader, std::uint32_t row) {
  reader.fail_damaged(fmt::format("impossible address in row {}", row));
}

}  // namespace

CellRecords::CellRecords(const SheetSurvey& survey, const StyleRecords& styles, StringTable& strings,
                         CellTyper typer)
    : survey_(survey),
      reader_(survey.open()),
      strings_(strings),
      styles_(styles),
      typer_(typer),
      style_range_(survey.sheet().styles),
      max_text_(reader_.stream().resources.limits().max_text),
      memory_(reader_.stream().resources, "a row") {}

CellRecords::CellRecords(const CellRecords& other, const RecordStream& stream)
    : survey_(other.survey_),
      reader_(stream, other.reader_.offset(), other.reader_.subject()),
      strings_(other.strings_),
      styles_(other.styles_),
      typer_(other.typer_),
      style_range_(other.style_range_),
      max_text_(other.max_text_),
      large_xf_index_(other.large_xf_index_),
      memory_(stream.resources, "a row") {}

bool CellRecords::prepare_to_hand_over() {
  // A cipher has a state, which threads can't share.
  return is_cell_waiting_ && !stream().cipher && strings_.read_all();
}

bool CellRecords::read_stretch() {
  cells_.clear();
  indexed_.clear();
  formulas_.clear();
  guessed_columns_.clear();
  text_.clear();
  memory_.clear();
  are_columns_in_order_ = true;
  has_own_text_ = false;
  while (std::exchange(is_cell_waiting_, false) || survey_.advance(reader_)) {
    const std::uint16_t id = reader_.id();
    if (record::is_cell(id)) {
      awaits_string_ = false;
      const std::uint32_t row = reader_.get<std::uint16_t>(0) + 1U;
      is_cell_waiting_ = row != row_ && !cells_.empty();
      if (is_cell_waiting_) break;
      row_ = row;
      read_cell();
    } else if (id == record::kString3 || id == record::kString2) {
      read_formula_string();
    } else if (id == record::kLargeXfIndex) {
      large_xf_index_ = reader_.get<std::uint16_t>(0);
    }
  }
  put_in_shared_texts();
  if (!are_columns_in_order_) put_cells_in_order(cells_);
  return !cells_.empty();
}

/// It is done for a whole row at once, so that the processor waits for all the strings together.
void CellRecords::put_in_shared_texts() {
  for (const std::size_t position : indexed_) {
    Cell& cell = cells_[position];
    cell.value = *strings_.find(static_cast<std::uint32_t>(cell.value.integer));
    __builtin_prefetch(cell.value.chars);
  }
  indexed_.clear();
}

/// A cell of BIFF 2 has three bytes of attributes where later ones have the index of an XF record.
[[gnu::always_inline]] inline std::uint32_t CellRecords::style_of_cell(bool has_attributes) {
  constexpr std::uint32_t kSixBits = 0x3F;
  if (!has_attributes && reader_.stream().version != BiffVersion::k2)
    return style_range_.first + reader_.get<std::uint16_t>(4);
  if (has_attributes && !style_range_.has_xf_records)
    return style_range_.first + (reader_.get<std::uint8_t>(5) & kSixBits);
  const std::uint32_t index =
      has_attributes ? reader_.get<std::uint8_t>(4) & kSixBits : reader_.get<std::uint16_t>(4);
  return style_range_.first + (index == kSixBits ? large_xf_index_ : index);
}

[[gnu::always_inline]] inline Value& CellRecords::add(std::uint32_t column, std::uint32_t style) {
  if (column > kLastColumn) fail_for_address(reader_, row_);
  if (!cells_.empty() && cells_.back().column >= column) {
    are_columns_in_order_ = false;
    // Only repeats can make a row longer than the sheet is wide, and each stretch of them starts here.
    if (cells_.size() > std::size_t{2} * kLastColumn) {
      put_in_shared_texts();
      put_cells_in_order(cells_);
    }
  }
  Cell& cell = cells_.append();
  cell.style = style;
  cell.column = static_cast<std::uint16_t>(column);
  cell.formula = 0;
  return cell.value;
}

[[gnu::always_inline]] inline void CellRecords::add_number(std::uint32_t column, std::uint32_t style,
                                                           double number) {
  typer_.set_stored_double(add(column, style), number, style);
}

[[gnu::always_inline]] inline void CellRecords::add_rk(std::uint32_t column, std::uint32_t style,
                                                       std::uint32_t rk) {
  if (!is_whole_rk(rk)) return add_number(column, style, rk_number(rk));
  typer_.apply_style(add(column, style) = Value::of_integer(rk_integer(rk)), style);
}

[[gnu::always_inline]] inline void CellRecords::read_cell() {
  const std::uint16_t id = reader_.id();
  const bool has_attributes =
      id < record::kFormula || (id == record::kFormula && reader_.stream().version == BiffVersion::k2);
  const std::size_t place = has_attributes ? 7 : 6;
  std::uint32_t column = reader_.get<std::uint16_t>(2) + 1U;
  const std::uint32_t style = style_of_cell(has_attributes);
  switch (id) {
    case record::kSharedLabel: {
      const auto index = reader_.get<std::uint32_t>(place);
      const Value* text = strings_.find(index);
      if (text == nullptr) fail_at(column, "the workbook is damaged: bad shared string index");
      // No string comes near the usual limit, so it need not be fetched yet.
      if (max_text_ < kLongestString && text->size > max_text_) fail_too_long(column);
      __builtin_prefetch(text);
      add(column, style).integer = index;
      indexed_.append() = cells_.size() - 1;
      break;
    }
    case record::kRk: add_rk(column, style, reader_.get<std::uint32_t>(place)); break;
    case record::kMulRk:
      for (std::size_t at = 4; at + 6 <= reader_.data().size(); at += 6) {
        add_rk(column++, style_range_.first + reader_.get<std::uint16_t>(at),
               reader_.get<std::uint32_t>(at + 2));
      }
      break;
    case record::kNumber2:
    case record::kNumber3: add_number(column, style, reader_.get<double>(place)); break;
    case record::kInteger2: add_number(column, style, reader_.get<std::uint16_t>(place)); break;
    case record::kBoolErr2:
    case record::kBoolErr3: {
      const auto code = reader_.get<std::uint8_t>(place);
      const bool is_error = reader_.get<std::uint8_t>(place + 1) != 0;
      add(column, style) = is_error ? error_cell(code) : Value::of_boolean(code != 0);
      break;
    }
    case record::kLabel2:
    case record::kLabel3:
    case record::kRichLabel: read_text(column, style, place); break;
    default: read_formula(column, style, place);
  }
}

void CellRecords::fail_too_long(std::uint32_t column) const {
  fail_at(column, fmt::format("the cell's text is longer than SQLite's length limit ({} bytes)", max_text_));
}

Value CellRecords::keep_text(std::uint32_t column, const Value& text) {
  if (text.size > max_text_) fail_too_long(column);
  memory_.add(text.size);
  has_own_text_ = true;
  return text_.keep(text);
}

void CellRecords::read_text(std::uint32_t column, std::uint32_t style, std::size_t place) {
  const std::uint16_t id = reader_.id();
  Fields fields(reader_);
  fields.skip(place);
  const Value text = id == record::kRichLabel
                         ? texts_.take_with_runs(fields, style)
                         : texts_.take(fields, id == record::kLabel2 ? fields.byte() : fields.word(), style);
  if (texts_.has_guessed()) guessed_columns_.push_back(column);
  add(column, style) = keep_text(column, text);
}

void CellRecords::read_formula(std::uint32_t column, std::uint32_t style, std::size_t place) {
  // A result that is no number is marked by its last two bytes, and its first says what it is.
  enum Result : std::uint8_t { kString, kBoolean, kError, kEmptyString };
  if (reader_.get<std::uint16_t>(place + 6) != UINT16_MAX) {
    add_number(column, style, reader_.get<double>(place));
  } else {
    const auto type = reader_.get<std::uint8_t>(place);
    const auto code = reader_.get<std::uint8_t>(place + 2);
    Value result;
    if (type == kBoolean) result = Value::of_boolean(code != 0);
    if (type == kError) result = error_cell(code);
    if (type == kEmptyString) result = text_cell("");
    awaits_string_ = type == kString;
    add(column, style) = result;
  }

  const BiffVersion version = reader_.stream().version;
  const bool is_biff2 = place == 7;
  Fields fields(reader_);
  fields.skip(place + sizeof(double) + (is_biff2 ? 1 : version >= BiffVersion::k5 ? 6 : 2));
  const std::size_t size = is_biff2 ? fields.byte() : fields.word();
  fields.take_rest(stored_formula_);
  const std::string_view tokens = std::string_view(stored_formula_).substr(0, size);
  const std::string_view extra = std::string_view(stored_formula_).substr(tokens.size());
  const Address cell{row_, column};
  const std::optional<Address> anchor = formula_anchor(tokens, extra, version);
  const FormulaGroup* group = anchor ? groups_.find(*anchor) : nullptr;
  // As in xlsx, only the first cell of an array or of a data table holds its formula.
  const bool is_filled_in = group != nullptr && group->is != FormulaGroup::Is::kShared &&
                            cell != Address{group->area.top, group->area.left};
  if (is_filled_in && (awaits_string_ || !cells_.back().value.is_blank())) return;
  if (formulas_.size() == UINT16_MAX) fail_at(column, "the workbook is damaged: the cell is repeated");
  formulas_.push_back(keep_formula(tokens, extra, cell, group));
  memory_.add(sizeof(Formula) + formulas_.back().bytes());
  cells_.back().formula = static_cast<std::uint16_t>(formulas_.size());
}

Formula CellRecords::keep_formula(std::string_view tokens, std::string_view extra, Address cell,
                                  const FormulaGroup* group) {
  Formula formula;
  if (group != nullptr) {
    if (group->is != FormulaGroup::Is::kShared) formula.array_area = text_.copy(to_text(group->area));
    if (group->is == FormulaGroup::Is::kDataTable) return formula;
    tokens = group->tokens;
    extra = group->extra;
  }
  const bool is_shared = group != nullptr && group->is == FormulaGroup::Is::kShared;
  const FormulaUse use = is_shared ? FormulaUse::kShared : FormulaUse::kCell;
  const DeferredFormulas* deferred = survey_.deferred_formulas();
  if (deferred != nullptr && formula.array_area.empty())
    return deferred->defer(tokens, extra, cell, use, text_);
  const std::optional<std::string> text = formula_text(tokens, extra, cell, survey_.formula_context(), use);
  if (text) formula.text = text_.copy(*text);
  formula.is_undecodable = !text;
  return formula;
}

void CellRecords::read_formula_string() {
  if (!std::exchange(awaits_string_, false)) return;
  const bool is_short = reader_.id() == record::kString2;
  Fields fields(reader_);
  Cell& cell = cells_.back();
  cell.value =
      keep_text(cell.column, texts_.take(fields, is_short ? fields.byte() : fields.word(), cell.style));
  if (texts_.has_guessed()) guessed_columns_.push_back(cell.column);
}

void CellRecords::fail_at(std::uint32_t column, std::string_view why) const {
  fail("{}!{}: {}", reader_.subject(), to_text(Address{row_, column}), why);
}

}  // namespace xlsx
