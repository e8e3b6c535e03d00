#include "core/format/xls/sheet_survey.h"

#include <algorithm>

namespace xlsx {

SheetSurvey::SheetSurvey(const RecordStream& stream, const Globals& globals, const SheetEntry& sheet)
    : stream_(stream),
      globals_(globals),
      sheet_(sheet),
      memory_(stream.resources, "the hidden rows and shared formulas") {
  if (!sheet.start || sheet.kind == SheetKind::kChart) return;
  if (sheet.first_name > 0) own_context();
  RecordReader reader = open();
  std::uint32_t last_row = 0;
  bool has_end = false;
  const auto note_row = [&](std::uint32_t index) {
    are_rows_in_order_ &= index + 1 >= std::exchange(last_row, index + 1);
  };
  while (!has_end && reader.next_of_sheet(sheet.next_start)) {
    if (record::is_cell(reader.id())) {
      note_row(reader.get<std::uint16_t>(0));
      if (record::is_formula(reader.id())) last_formula_ = {last_row, reader.get<std::uint16_t>(2) + 1U};
      reader.skip_common_cells(sheet.next_start, note_row);
    } else {
      has_end = reader.id() == record::kEof;
      read_record(reader);
    }
  }
  // Some writers forget the EOF record. Only its stated size can then show that the last sheet is whole.
  const bool is_last = sheet.next_start == UINT64_MAX;
  const bool is_whole = is_last ? stream.has_known_size && stated_rows_ && last_row >= *stated_rows_
                                : reader.next_offset() == sheet.next_start;
  if (!has_end && !is_whole) reader.fail_damaged("the sheet is cut short");
  end_ = reader.next_offset();
  std::ranges::sort(hidden_rows_);
  hidden_rows_.erase(std::unique(hidden_rows_.begin(), hidden_rows_.end()), hidden_rows_.end());
}

RecordReader SheetSurvey::open() const {
  RecordReader reader(stream_, sheet_.start.value_or(0), stream_.label + ", " + sheet_.name);
  reader.next();
  return reader;
}

void SheetSurvey::read_record(RecordReader& reader) {
  const bool is_biff8 = stream_.version == BiffVersion::k8;
  switch (reader.id()) {
    case record::kRow2:
    case record::kRow3: read_row(reader); break;
    case record::kColumnInfo:
      if (reader.get<std::uint16_t>(4) == 0 || (reader.get<std::uint8_t>(8) & 1U) != 0)
        hide_columns(reader.get<std::uint16_t>(0), reader.get<std::uint16_t>(2));
      break;
    case record::kColumnWidth2:
      if (reader.get<std::uint16_t>(2) == 0)
        hide_columns(reader.get<std::uint8_t>(0), reader.get<std::uint8_t>(1));
      break;
    case record::kDimensions3:
      if (reader.data().size() >= 8)
        stated_rows_ = is_biff8 ? reader.get<std::uint32_t>(4) : reader.get<std::uint16_t>(2);
      break;
    case record::kSharedFormula: read_group(reader, FormulaGroup::Is::kShared); break;
    case record::kArray2:
    case record::kArray3: read_group(reader, FormulaGroup::Is::kArray); break;
    case record::kDataTable2:
    case record::kTwoWayDataTable2:
    case record::kDataTable3: read_group(reader, FormulaGroup::Is::kDataTable); break;
    case record::kSheetFlags:
    case record::kWindow3:
    case record::kPane: read_view_record(reader); break;
    case record::kLink: has_links_ = true; break;
    case record::kExternSheet:
    case record::kExternName:
    case record::kExternName3:
      if (!is_biff8) read_reference_record(reader, own_context(), memory_);
      break;
    default: break;
  }
}

void SheetSurvey::read_row(const RecordReader& reader) {
  constexpr unsigned kIsHidden = 0x20;
  constexpr unsigned kHasOwnHeight = 0x40;
  const bool has_flags = reader.id() == record::kRow3;
  if (reader.data().size() < (has_flags ? 13U : 8U)) return;
  const unsigned flags = has_flags ? reader.get<std::uint8_t>(12) : kHasOwnHeight;
  if (const auto level = static_cast<std::uint8_t>(flags & 7U); level > 0) {
    const std::size_t row = reader.get<std::uint16_t>(0) + 1U;
    if (row >= outline_levels_.size()) {
      memory_.add(2 * (row + 1 - outline_levels_.size()));
      outline_levels_.resize(row + 1);
    }
    outline_levels_[row] = level;
  }
  if ((flags & kIsHidden) == 0 && ((flags & kHasOwnHeight) == 0 || reader.get<std::uint16_t>(6) != 0)) return;
  memory_.add(2 * sizeof(std::uint32_t));
  hidden_rows_.push_back(reader.get<std::uint16_t>(0) + 1U);
}

void SheetSurvey::read_view_record(const RecordReader& reader) {
  constexpr unsigned kHasSumsBelow = 0x40;
  constexpr unsigned kIsFrozen = 0x08;
  if (reader.data().size() < (reader.id() == record::kSheetFlags ? 2U : 4U)) return;
  const auto word = [&](std::size_t at) -> unsigned { return reader.get<std::uint16_t>(at); };
  if (reader.id() == record::kSheetFlags) {
    has_summaries_above_ = (word(0) & kHasSumsBelow) == 0;
  } else if (reader.id() == record::kWindow3) {
    rows_above_frozen_ = (word(0) & kIsFrozen) != 0 ? std::optional(word(2)) : std::nullopt;
  } else if (rows_above_frozen_ && word(2) > 0) {
    frozen_rows_ = *rows_above_frozen_ + word(2);
  }
}

void SheetSurvey::hide_columns(std::uint32_t first, std::uint32_t last) {
  memory_.add(4 * sizeof first);
  hidden_columns_.emplace_back(first + 1, last + 1);
}

/// The record follows the formula of the cell that the others point at.
void SheetSurvey::read_group(RecordReader& reader, FormulaGroup::Is is) {
  const bool is_biff2 = reader.id() == record::kArray2;
  Fields fields(reader);
  FormulaGroup group;
  group.is = is;
  group.area.top = fields.word() + 1U;
  group.area.bottom = fields.word() + 1U;
  group.area.left = fields.byte() + 1U;
  group.area.right = fields.byte() + 1U;
  if (is != FormulaGroup::Is::kDataTable) {
    const bool has_chain = is == FormulaGroup::Is::kArray && stream_.version >= BiffVersion::k5;
    fields.skip(is_biff2 ? 1 : has_chain ? 6 : 2);
    const std::size_t size = is_biff2 ? fields.byte() : fields.word();
    std::string formula;
    fields.take_rest(formula);
    group.tokens = formula.substr(0, size);
    group.extra = formula.substr(group.tokens.size());
  }
  memory_.add(2 * (2 * sizeof group + group.tokens.size() + group.extra.size()));
  // Some writers point at the area's first cell instead.
  if (const Address corner{group.area.top, group.area.left}; corner != last_formula_)
    groups_.try_emplace(corner, group);
  groups_.insert_or_assign(groups_.end(), last_formula_, std::move(group));
}

const FormulaGroup* SheetSurvey::GroupFinder::find(Address anchor) {
  // Cells mostly point at the same group as the one before them, or at the next.
  const auto is_wanted = [&](Groups::const_iterator group) {
    return group != groups_.end() && group->first == anchor;
  };
  if (!is_wanted(last_) && (last_ == groups_.end() || !is_wanted(++last_))) last_ = groups_.find(anchor);
  return last_ != groups_.end() ? &last_->second : nullptr;
}

FormulaContext& SheetSurvey::own_context() {
  if (own_context_) return *own_context_;
  const FormulaContext& shared = globals_.formula_context();
  FormulaContext& context = own_context_.emplace();
  context.version = shared.version;
  context.encoding = shared.encoding;
  context.sheets = shared.sheets;
  context.names.assign(shared.names.begin() + static_cast<std::ptrdiff_t>(sheet_.first_name),
                       shared.names.end());
  return context;
}

}  // namespace xlsx
