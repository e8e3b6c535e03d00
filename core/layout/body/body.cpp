#include "core/layout/body/body.h"

#include <algorithm>
#include <utility>

#include "core/layout/rows/thresholds.h"

namespace xlsx {

namespace {

constexpr const char* kLeftOutAsSpare = "left out as a spare row, whose formulas have nothing to work on";

TableShape sample_records(RowWindow& rows, Notes& notes) {
  notes.end_run();
  TopRows shapes(rows);
  return {shapes, 0, TableShape::Sample::kRecords};
}

std::optional<SkippedLabels> skipped_labels_for(const Options& options, const Body::Setup& setup,
                                                const Header& header, const std::vector<HeldRow>& header_rows,
                                                const Styles& styles) {
  const SkippedLabels::Wanted wanted{setup.has_sections == true, setup.values_to_fill};
  const bool skips = options.skips_hidden || !options.skip_rows.empty();
  if (!skips || (!wanted.sections && wanted.values == 0)) return std::nullopt;
  return SkippedLabels(wanted, header, header_rows, styles);
}

}  // namespace

Body::Body(Grid& grid, const Options& options, const Setup& setup, const Header& header,
           const std::vector<HeldRow>& header_rows, Notes& notes)
    : grid_(grid),
      notes_(notes),
      skipped_(skipped_labels_for(options, setup, header, header_rows, grid.workbook().styles())),
      rows_(grid, options, setup.bounds, notes, skipped_ ? &*skipped_ : nullptr),
      shape_(sample_records(rows_, notes)),
      describer_(grid, shape_, rows_.ahead(), header, header_rows, setup.totals_row),
      keeps_blank_rows_(options.blank_rows == BlankRows::kKeep),
      judges_rows_(!options.footer),
      keeps_footer_(options.footer == 0U),
      subtotals_(options.subtotals),
      has_sections_(setup.has_sections),
      leaves_other_table_(setup.leaves_other_table),
      last_sure_row_(setup.bounds.table ? setup.bounds.table->area.bottom : kLastTextRow),
      sections_(grid.workbook().styles(), notes) {}

const Row* Body::next_or_blank() {
  if (after_blanks_ == nullptr && (after_blanks_ = next_filled()) == nullptr) return nullptr;
  while (last_given_ != 0 && ++last_given_ < after_blanks_->number) {
    if (rows_.is_blank_row(last_given_))
      return &(blank_ = {last_given_, grid_.is_row_hidden(last_given_), {}, {}});
  }
  last_given_ = after_blanks_->number;
  return std::exchange(after_blanks_, nullptr);
}

const Row* Body::next_filled() {
  for (;;) {
    if (!waiting_.empty()) {
      if (const Row* row = release()) return row;
    } else if (has_planned_end_) {
      notes_.bar_from_skipping(std::exchange(record_labels_, {}));
      for (const Message& what : std::exchange(footer_, {})) notes_.left_out_of_end(*rows_.next(), what);
      notes_.end_run();
      return nullptr;
    } else {
      const bool is_above_group = describer_.sums().has_summaries_above() && heads_group(0);
      const Row* row = rows_.next();
      if (row == nullptr) {
        plan_end({});
      } else if (describer_.is_plainly_record(*row) && !is_above_group && !rows_.follows_gap(row->number)) {
        return give_record(*row);
      } else if (const Row* record = look_closely(*row, is_above_group)) {
        return give_record(*record);
      }
    }
  }
}

bool Body::heads_group(std::size_t index) {
  const Row* next = rows_.peek(index + 1);
  return next != nullptr && next->outline_level > rows_.peek(index)->outline_level;
}

const Row* Body::look_closely(const Row& row, bool is_above_group) {
  const bool follows_gap = rows_.follows_gap(row.number);
  // Reading on would overwrite the row.
  const bool is_held = is_above_group || describer_.sums().looks_below();
  if (is_held) rows_.put_back(row);
  const OddRow odd = is_held ? describer_.judge(*rows_.peek(0), follows_gap, RowsBelow{rows_, 1})
                             : describer_.judge(row, follows_gap, std::nullopt);
  // In a table of text, the header of another table is filled like a record.
  const bool may_be_header = follows_gap && !shape_.has_values();
  if (odd.role == Role::kRecord ? !may_be_header : odd.role == Role::kStray && !follows_gap)
    return is_held ? rows_.next() : &row;
  if (!is_held) rows_.put_back(row);
  survey(odd);
  return nullptr;
}

void Body::survey(const OddRow& first) {
  Stretch stretch{first};
  TopRows shapes(rows_);
  // After a gap or a total, only a row that is filled like the records shows that they go on.
  bool needs_usual_record = false;
  for (std::size_t count = 0;;) {
    const OddRow& last = stretch.back();
    needs_usual_record |= last.traits.follows_gap || last.is_total();
    if (const auto start = judges_rows_ ? find_other_table(stretch, shapes, shape_) : std::nullopt) {
      stretch.resize(*start);
      return plan_end(stretch);
    }
    const bool may_be_note = last.role == Role::kNote || (last.role == Role::kLabel && needs_usual_record);
    count += may_be_note ? 0 : 1;
    const bool is_record = last.role == Role::kRecord ||
                           (last.role == Role::kStray && !needs_usual_record && last.traits.values > 0);
    if (is_record || count > kLongestFooter) {
      plan_within(stretch, stretch.size());
      for (auto row = waiting_.rbegin(); judges_rows_ && row != waiting_.rend() && row->role == Role::kSpare;
           ++row)
        row->fate = Fate::kSpare;
      return;
    }
    const Row* next = rows_.peek(stretch.size());
    if (next == nullptr) return plan_end(stretch);
    describer_.is_plainly_record(*next);
    stretch.push_back(
        describer_.judge(*next, rows_.follows_gap(next->number), RowsBelow{rows_, stretch.size() + 1}));
    take_gathered_as_records(stretch);
  }
}

void Body::plan_within(const Stretch& stretch, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const OddRow& row = stretch[i];
    // A title and then the same header may be the next page, or the next table.
    const bool heads_next_page = row.traits.follows_gap && row.traits.cells == 1 && i + 1 < count &&
                                 stretch[i + 1].role == Role::kRepeatedHeader;
    waiting_.push_back({heads_next_page ? Fate::kBeforeTable : Fate::kWithin, row.role});
  }
}

void Body::plan_end(const Stretch& stretch) {
  has_planned_end_ = true;
  TableEnd end = judge_end(stretch, describer_.width());
  // `footer=0` keeps the closing total, whatever becomes of subtotals.
  const std::size_t first_kept = keeps_footer_ ? end.first_left_out : stretch.size();
  if (!judges_rows_) end = {stretch.size(), stretch.size(), stretch.size()};
  // A label is a section's only if a row with values follows it.
  std::size_t labelled = end.first_left_out;
  while (labelled > 0 &&
         (stretch[labelled - 1].role == Role::kLabel || stretch[labelled - 1].role == Role::kNote))
    --labelled;
  if (has_sections_ == true && end.first_doubted < labelled &&
      stretch[end.first_doubted].role == Role::kLabel)
    end.first_doubted = labelled;
  plan_within(stretch, std::min(labelled, end.first_doubted));
  for (std::size_t i = waiting_.size(); i < end.first_left_out; ++i)
    waiting_.push_back({judges_rows_ ? Fate::kDoubtedEnd : Fate::kGiven, stretch[i].role});
  for (std::size_t i = first_kept; i < stretch.size(); ++i) {
    if (stretch[i].is_total()) waiting_[i].fate = Fate::kGiven;
  }
  if (!judges_rows_) return;

  std::size_t first_note = end.first_note;
  while (first_note > end.first_left_out && !stretch[first_note - 1].is_total() &&
         stretch[first_note - 1].traits.cells == 1)
    --first_note;
  for (std::size_t i = end.first_left_out; i < stretch.size(); ++i) {
    footer_.emplace_back(stretch[i].role == Role::kSpare ? kLeftOutAsSpare
                         : i < first_note                ? "left out as a totals row"
                                                         : "left out as a note below the table");
  }
  if (rows_.peek(stretch.size()) != nullptr) {
    footer_.push_back(
        advised("left out, with all below it, as the start of another table", " (see xlsx_regions)"));
    if (leaves_other_table_) rows_.return_to_grid(stretch.size());
  }
  rows_.count_rest();
  const std::uint64_t left_out = rows_.count_from(end.first_left_out);
  doubted_footer_ = rows_.count_from(end.first_doubted);
  notes_.vote_for_footer(left_out);
  if (end.first_doubted == end.first_left_out) notes_.vote_for_longer_footer(left_out);
}

const Row* Body::release() {
  const Waiting waiting = waiting_.front();
  waiting_.pop_front();
  const Row& row = *rows_.next();
  const bool is_label =
      waiting.role == Role::kLabel || (waiting.role == Role::kNote && count_filled(row) == 1);
  if (waiting.fate == Fate::kSpare || (waiting.fate != Fate::kGiven && leaves_out(waiting.role))) {
    if (waiting.fate == Fate::kSpare) {
      notes_.left_out_of_end(row, kLeftOutAsSpare);
    } else {
      notes_.left_out_as_subtotal(row);
    }
    rows_.mark_left_out(row.number);
    return nullptr;
  }
  notes_.end_run();
  switch (waiting.fate) {
    case Fate::kSpare:
    case Fate::kGiven: break;
    case Fate::kBeforeTable:
      if (judges_rows_ && has_sections_ != true) notes_.doubt_other_table(row, own_label(row));
      [[fallthrough]];
    case Fate::kWithin:
      if (is_label && takes_as_section(row)) return nullptr;
      if (waiting.role == Role::kRecord || waiting.role == Role::kStray || waiting.role == Role::kFigures)
        return waiting.fate == Fate::kWithin ? give_record(row) : &row;
      if (judges_rows_ || (keeps_footer_ && waiting.role == Role::kSubtotal)) doubt_within(row, waiting.role);
      break;
    case Fate::kDoubtedEnd:
      notes_.vote_for_longer_footer(doubted_footer_);
      notes_.doubt_end(
          row,
          is_label ? "may be a note below the table" : "lies at the end, and is filled unlike the records",
          own_label(row));
      break;
  }
  ++given_count_;
  return &row;
}

bool Body::takes_as_section(const Row& row) {
  if (has_sections_ != true) {
    // In a table of text, any cell may be blank.
    const bool is_among_values = shape_.has_values() || (given_count_ == 0 && describer_.width() >= kSeveral);
    if (!has_sections_ && is_among_values) notes_.doubt_section(row);
    return false;
  }
  is_section_empty_ = given_before_section_ == given_count_;
  take_skipped_above(row.number);
  begin_section(section_label_of(row, grid_.workbook().styles()));
  given_before_section_ = given_count_;
  rows_.mark_left_out(row.number);
  return true;
}

void Body::begin_section(SectionLabel label) {
  sections_.begin(std::move(label), is_section_empty_);
  skipped_cells_.clear();
}

void Body::take_skipped_above(std::uint32_t row) {
  while (auto run = skipped_ ? skipped_->take_above(row) : std::nullopt) {
    if (run->label_with_margin && describer_.takes_label_after_margin(run->cells.rbegin()->first)) {
      begin_section(std::move(*run->label_with_margin));
      continue;
    }
    for (SectionLabel& label : run->labels) begin_section(std::move(label));
    for (const auto& [column, cells] : run->cells) {
      std::vector<SkippedLabels::HeldCell>& all = skipped_cells_[column];
      all.insert(all.end(), cells.begin(), cells.end());
    }
  }
}

const Row* Body::next_after_skipped() {
  skipped_cells_.clear();
  const Row* row = next();
  is_section_empty_ = given_before_section_ == given_count_ - 1;
  if (row != nullptr) take_skipped_above(row->number);
  if (row != nullptr && !row->cells.empty()) sections_.enter(*row);
  return row;
}

bool Body::leaves_out(Role role) const {
  if (subtotals_ == Subtotals::kKeep || subtotals_ == Subtotals::kWarn) return false;
  return role == Role::kSubtotal || (role == Role::kNamedSum && subtotals_ == Subtotals::kAll);
}

void Body::doubt_below_table(const Row& row) {
  last_sure_row_ = kLastTextRow;
  if (const std::optional<ExcelTable>& table = rows_.table()) notes_.doubt_below_table(row, *table);
}

void Body::doubt_within(const Row& row, Role role) {
  const auto doubt_sum = [&](std::string_view what) {
    if (subtotals_ != Subtotals::kKeep) notes_.doubt_sum(row, what, own_label(row), role == Role::kNamedSum);
  };
  switch (role) {
    case Role::kSubtotal:
    case Role::kTotals: return doubt_sum("looks like a totals row above the end of the table");
    case Role::kNamedSum:
    case Role::kSum: return doubt_sum("looks like a sum of other rows");
    case Role::kNamesake: return doubt_sum("has a word for a total as its label");
    case Role::kBalance:
      return notes_.doubt_within(row, "looks like the balance of an account", own_label(row));
    case Role::kRepeatedHeader: return notes_.doubt_within(row, "repeats the header", own_label(row));
    case Role::kOtherHeader:
      return given_count_ == 0 ? notes_.doubt_first_record(row)
                               : notes_.doubt_other_table(row, own_label(row));
    case Role::kRecord:
    case Role::kStray:
    case Role::kFigures:
    case Role::kSpare:
    case Role::kLabel:
    case Role::kNote: return;
  }
}

void Body::remember_label(const Row& row) {
  const Cell* first = first_filled(row);
  if (first == nullptr) return;
  const bool is_text = first->value.kind == Kind::kText;
  if (!is_text && given_count_ > kMostHeldRows) return;
  const std::size_t hash =
      is_text ? subject_hash(trim(first->value.text())) : subject_hash(plain_text(first->value));
  if (given_count_ <= kMostHeldRows || advised_labels_.erase(hash) > 0) record_labels_.push_back(hash);
}

std::optional<std::string> Body::own_label(const Row& row) {
  const Cell* first = first_filled(row);
  std::string label = first_text(row);
  // A figure may come again in a record, and a label of nothing but wildcards would match them all.
  const bool is_pattern = first != nullptr && (first->value.kind == Kind::kText || count_filled(row) == 1) &&
                          label.size() <= kLongText && label.find_first_not_of("*?") != std::string::npos &&
                          label.find('\0') == std::string::npos;
  if (!is_pattern ||
      std::find(record_labels_.begin(), record_labels_.end(), subject_hash(label)) != record_labels_.end())
    return std::nullopt;
  advised_labels_.insert(subject_hash(label));
  // A pattern can't escape its wildcards, and `?` matches fewer other labels than `*` does.
  std::replace(label.begin(), label.end(), '*', '?');
  return label;
}

}  // namespace xlsx
