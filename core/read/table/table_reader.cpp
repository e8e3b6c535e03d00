#include "core/read/table/table_reader.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "core/base/error.h"
#include "core/infer/column_advice.h"
#include "core/infer/column_tally.h"
#include "core/model/cell_values.h"

namespace xlsx {
namespace {

/// With a key, the rows of one sheet decide which of another are repeats, so none may go unread.
Scope scope_for(const Definition& definition, Scope scope) {
  return definition.key.empty() ? std::move(scope) : Scope{std::move(scope.source), std::move(scope.sheet)};
}

}  // namespace

TableReader::TableReader(Request request, WorkbookPool& workbooks, Reporter& reporter)
    : definition_(std::move(request.definition)),
      inherited_(definition_->settings.over(request.connection)),
      used_(request.used),
      last_row_(request.last_row),
      reporter_(reporter),
      on_rejected_(std::move(request.on_rejected)),
      on_sheet_(std::move(request.on_sheet)),
      keys_(workbooks.resources()),
      sheets_(*definition_, scope_for(*definition_, std::move(request.scope)), Rules(inherited_), workbooks,
              reporter),
      binder_(*definition_, sheets_.matcher(), inherited_),
      padded_(definition_->columns.size()) {
  const std::vector<Column>& columns = definition_->columns;
  values_.resize(kFirstColumn + columns.size());
  for (std::size_t i = columns.size(); i-- > 0;) {
    if (columns[i].source.is_unpivoted()) unpivoted_columns_.insert(unpivoted_columns_.begin(), i);
    if (columns[i].source.origin == Origin::kUnpivotValue) value_column_ = i;
  }
  policies_.reserve(columns.size());
  for (const Column& column : columns) {
    about("column " + quote_name(column.name), [&] {
      const Rules rules = column.rules(inherited_);
      Policy& policy = policies_.emplace_back(definition_->demands(column), rules,
                                              Provenance{true, std::nullopt, column.is_strict(),
                                                         column.source.origin == Origin::kCustomProperty});
      if (SpellingWatch::is_needed(column.type.value(), rules))
        policy.watch_spellings([this, index = policies_.size() - 1] { return place(index); });
    });
    policies_.back().set_advisor(cell_advisor(*definition_, column, inherited_));
  }
  for (const std::string& name : definition_->key) {
    key_columns_.push_back(static_cast<std::size_t>(definition_->find(name) - columns.data()));
  }
  if (!key_columns_.empty() && !sheets_.is_single_sheet()) last_row_ = kLastTextRow;
}

TableReader::~TableReader() {
  if (has_failed_) return;
  try {
    for (Policy& policy : policies_) policy.leave_sheet(reporter_);
  } catch (const std::exception&) {
    return;  // The rows have been given, so nothing is left to fail.
  }
}

bool TableReader::begin_sheet() {
  bound_.reset();
  plain_.reset();
  const bool is_form = definition_->options.is_form;
  table_ = sheets_.next([&](SheetTable& table) {
    if (!is_form) table.begin(reporter_);
    bound_.emplace(binder_.bind(table, reporter_, sheets_.may_skip()));
  });
  if (table_ == nullptr) return false;
  if (!is_form && (sheets_.matcher().wanted() > 0 || !table_->has_rows())) sheets_.warn_of_rival_sheets();
  extras_.emplace(*definition_, *bound_, *table_, reporter_);
  long_records_.emplace(*definition_, *bound_, *table_, reporter_);
  results_.emplace(table_->workbook(), table_->sheet());

  slots_.clear();
  filled_slots_.clear();
  labels_.clear();
  detail_columns_.clear();
  for (std::size_t index = 0; index < bound_->columns.size(); ++index) plan_column(index);
  std::stable_sort(slots_.begin(), slots_.end(),
                   [](const Slot& a, const Slot& b) { return a.sheet_column < b.sheet_column; });
  for (std::size_t i = 1; i < slots_.size(); ++i)
    slots_[i - 1].step = slots_[i - 1].sheet_column == slots_[i].sheet_column ? 0 : 1;

  // Text may have more rows, but it has one sheet, so the rowids of all that a file could have are its own.
  constexpr std::int64_t kRowidsOfASheet = 2 * std::int64_t{kLastRow};
  first_rowid_ = bound_->unpivot ? sheets_.first_rowid_of_cells() : sheets_.ordinal() * kRowidsOfASheet;
  values_[kFile] = text_or_blank(table_->workbook().source().path);
  values_[kSheet] = Value::of_text(table_->sheet().name);
  if (!is_form) plan_replay();
  if (on_sheet_) on_sheet_(*this);
  return true;
}

void TableReader::plan_replay() {
  if (bound_->unpivot || !filled_slots_.empty() || !detail_columns_.empty() || !key_columns_.empty()) return;
  replay_ = table_->replay(reporter_);
  if (!replay_) return;
  std::vector<PlainColumns::Target> targets;
  for (const Slot& slot : slots_) {
    targets.push_back({slot.sheet_column, slot.shortcuts, &policies_[slot.index],
                       &values_[kFirstColumn + slot.index], uses(slot.index)});
  }
  if (3 * std::ranges::count(targets, true, &PlainColumns::Target::is_used) >= table_->last_column())
    replay_->prefetch_blocks();
  // A body is known only if none of its formulas had to be calculated.
  const bool trusts_results = table_->workbook().file().options.calculate != Calculate::kNever;
  plain_.emplace(PlainColumns::Setup{
      std::move(targets), replay_->area(), trusts_results,
      [this](std::uint32_t column) { return extras_->watches(column) || long_records_->watches(column); }});
}

void TableReader::finish_sheet() {
  sheets_.reach(Visit::kEnd);
  table_->finish(reporter_);
}

/// Whether a detail can be left unread: nothing looks at it, and nothing it holds could be a problem.
bool TableReader::is_idle(std::size_t index) const {
  const Column& column = definition_->columns[index];
  const KindSet unchanged = policies_[index].shortcuts().unchanged;
  return !used_.has(kFirstColumn + index) && column.source.natural_type() == TypeId::kText &&
         unchanged.has(Kind::kText) && unchanged.has(Kind::kBlank);
}

void TableReader::plan_column(std::size_t index) {
  const Column& column = definition_->columns[index];
  if (column.reads_value() && bound_->columns[index] == 0 && !definition_->is_not_null(column)) {
    // A missing column has the same value on every row, and nothing to report.
    values_[kFirstColumn + index] = policies_[index].fill(findings_);
    return;
  }
  policies_[index].set_workbook_system(table_->workbook().date_system());
  if (column.reads_value() && bound_->columns[index] > 0) {
    const Slot slot{bound_->columns[index], static_cast<std::uint32_t>(index), policies_[index].shortcuts()};
    if (!column.fills_down()) return slots_.push_back(slot);
    filled_slots_.push_back({slot, {*table_, slot.sheet_column, policies_[index]}});
  } else if (!column.source.is_unpivoted() && !is_idle(index)) {
    detail_columns_.push_back(
        {index, column.source.is_constant() ? bound_->details->read(column) : OwnedValue(),
         policies_[index].shortcuts().unchanged.has(Kind::kText) && column.type->family() == Family::kText});
  }
}

bool TableReader::next() {
  try {
    return next_row();
  } catch (const Error& error) {
    has_failed_ = true;
    if (!std::exchange(is_telling_of_rejection_, false)) sheets_.log_failure(error);
    throw;
  }
}

[[gnu::always_inline]] inline bool TableReader::next_row() {
  if (definition_->options.is_form) return next_form();
  if (bound_ && bound_->unpivot && next_cell()) return true;
  while (table_ != nullptr || begin_sheet()) {
    if (replay_ ? next_of_replay() : next_of_table()) return true;
    replay_.reset();
    for (Policy& policy : policies_) policy.end_sheet(reporter_);
    table_ = nullptr;
    values_[kRow] = {};
  }
  return false;
}

[[gnu::always_inline]] inline void TableReader::move_to(std::uint32_t row) {
  values_[kRow] = Value::of_integer(row);
  rowid_ = first_rowid_ + row;
  sheets_.reach(Visit::reach_of(row));
}

[[gnu::always_inline]] inline bool TableReader::next_of_table() {
  while (wants_more()) {
    const Row* row = table_->next();
    if (row == nullptr) finish_sheet();
    if (row == nullptr || row->number > last_row_) break;
    if (take(*row)) return true;
  }
  return false;
}

[[gnu::always_inline]] inline bool TableReader::next_of_replay() {
  while (wants_more()) {
    const bool has_row = replay_->next();
    if (!has_row) finish_sheet();
    if (!has_row || replay_->number() > last_row_) break;
    if (plain_->take(replay_->block(), replay_->index())) {
      row_ = nullptr;
      move_to(replay_->number());
      return true;
    }
    if (take(replay_->row())) return true;
  }
  return false;
}

bool TableReader::next_form() {
  for (;;) {
    if (table_ != nullptr) finish_sheet();
    for (Policy& policy : policies_) policy.end_sheet(reporter_);
    if (!begin_sheet()) return false;
    rowid_ = first_rowid_ + 1;
    take_details({});
    if (settle_row()) return true;
  }
}

[[gnu::always_inline]] inline bool TableReader::take(const Row& row) {
  row_ = &row;
  move_to(row.number);
  long_records_->check(row);
  for (FilledSlot& filled : filled_slots_) filled.cells.note(row);
  if (bound_->unpivot) return take_cells(row);
  take_shared(row);
  return settle_row();
}

void TableReader::take_shared(const Row& row) {
  if (take_values(row) && extras_->is_watching()) extras_->check(row);
  for (const auto& [slot, cells] : filled_slots_) {
    const Cell* own = row.find(slot.sheet_column);
    const Cell above = cells.above();
    values_[kFirstColumn + slot.index] = judge_cell(slot, row, cells.fills(own) ? &above : own);
  }
  if (!detail_columns_.empty()) take_details(row);
}

bool TableReader::settle_row() {
  if (!key_columns_.empty() && !findings_.drops_row()) claim_key();
  if (findings_.is_empty() || settle_findings()) return true;
  note_rejected();
  return false;
}

bool TableReader::makes_a_row(const Cell& cell) {
  if (!policies_[value_column_].is_blank(cell.value)) return true;
  if (auto problem = results_->check(row_->number, cell)) {
    unpivoted_column_ = cell.column;
    problem->place = place(value_column_);
    problem->is_warning = true;
    reporter_.report(std::move(*problem));
  }
  return false;
}

bool TableReader::take_cells(const Row& row) {
  bound_->unpivot->begin_row(row, [this](const Cell& cell) { return makes_a_row(cell); });
  if (!bound_->unpivot->has_cell()) {
    if (extras_->is_watching()) extras_->check(row);
    return false;
  }
  take_shared(row);
  if (settle_findings()) return next_cell();
  const std::string shared_reasons = reasons_;
  while (bound_->unpivot->has_cell()) {
    const Cell& cell = take_waiting_cell();
    if (on_rejected_) {
      judge_unpivoted(cell);
      const std::string own = std::exchange(findings_, {}).reasons();
      reasons_ = own.empty() ? shared_reasons : fmt::format("{}\n{}", shared_reasons, own);
    }
    note_rejected();
  }
  return false;
}

const Cell& TableReader::take_waiting_cell() {
  const Cell& cell = bound_->unpivot->next_cell();
  unpivoted_column_ = cell.column;
  sheets_.reach(Visit::reach_of(row_->number, cell.column));
  rowid_ = first_rowid_ + std::int64_t{row_->number - 1} * kLastColumn + cell.column;
  return cell;
}

void TableReader::judge_unpivoted(const Cell& cell) {
  for (const std::size_t index : unpivoted_columns_) {
    const ColumnSource& source = definition_->columns[index].source;
    Value& out = values_[kFirstColumn + index];
    if (source.origin == Origin::kUnpivotValue) {
      out = judge_cell({cell.column, static_cast<std::uint32_t>(index), {}}, *row_, &cell);
      continue;
    }
    const std::size_t first_finding = findings_.size();
    out = policies_[index].apply(label_for(index), findings_);
    if (findings_.size() > first_finding) findings_.locate(first_finding, place(index));
  }
}

bool TableReader::next_cell() {
  while (bound_->unpivot->has_cell()) {
    judge_unpivoted(take_waiting_cell());
    if (settle_row()) return true;
  }
  return false;
}

Value TableReader::label_for(std::size_t index) {
  const auto [label, is_new] = labels_.try_emplace(index * (kLastColumn + 1) + unpivoted_column_);
  if (is_new) label->second = bound_->unpivot->label(definition_->columns[index].source, unpivoted_column_);
  return label->second.get();
}

bool TableReader::take_values(const Row& row) {
  Value* out = values_.data() + kFirstColumn;
  const Cell* cell = row.cells.data();
  const Cell* end = cell + row.cells.size();
  Policy* const policies = policies_.data();
  bool has_skipped = false;
  for (const Slot& slot : slots_) {
    Value& result = out[slot.index];
    if (cell == end || cell->column != slot.sheet_column) [[unlikely]] {
      for (; cell != end && cell->column < slot.sheet_column; ++cell) has_skipped = true;
      if (cell == end || cell->column != slot.sheet_column) {
        result = slot.shortcuts.unchanged.has(Kind::kBlank) ? Value() : judge_cell(slot, row, nullptr);
        continue;
      }
    }
    const Cell* const own = std::exchange(cell, cell + slot.step);
    const Value& value = own->value;
    if ((value.flags | own->formula) == 0) [[likely]] {
      if (slot.shortcuts.unchanged.has(value.kind)) [[likely]] {
        result = value;
        continue;
      }
      if (value.kind == Kind::kText && slot.shortcuts.reads_plain_text &&
          policies[slot.index].apply_plainly(value.text(), result))
        continue;
      if (value.kind == Kind::kInteger && slot.shortcuts.widens_integers && fits_a_double(value.integer)) {
        result = Value::of_real(static_cast<double>(value.integer));
        continue;
      }
    }
    result = judge_cell(slot, row, own);
  }
  return has_skipped || cell != end;
}

Value TableReader::judge_cell(const Slot& slot, const Row& row, const Cell* cell) {
  Policy& policy = policies_[slot.index];
  const std::size_t first_finding = findings_.size();
  Value value = cell != nullptr ? cell->value : Value();
  if (cell != nullptr && (cell->formula != 0 || value.kind == Kind::kError)) {
    if (auto problem = results_->check(row_->number, *cell))
      policy.warn(problem->code, problem->action, value, std::move(problem->message), findings_);
  }
  const bool is_unchanged = value.flags == 0 && !value.is_blank() && slot.shortcuts.unchanged.has(value.kind);
  if (is_unchanged && findings_.size() == first_finding) return value;
  if (value.has(Value::kZeroPadded)) {
    const Column& column = definition_->columns[slot.index];
    const bool is_text = column.type->family() == Family::kText;
    const auto format = column.keys.find(ColumnKey::kFormat);
    const bool shows_zeros =
        is_text ? format == column.keys.end() || !has_digit_place(format->second) : column.is_strict();
    if (auto padded = shows_zeros ? padded_text(*cell, table_->workbook().styles()) : std::nullopt) {
      value = Value::of_text(padded_[slot.index] = std::move(*padded));
    }
  }
  const bool is_past_end = (cell == nullptr || !is_filled(*cell)) && !value.has(Value::kCopied) &&
                           first_filled(row.clipped(slot.sheet_column, kLastColumn)) == nullptr;
  value =
      is_past_end && value.is_blank() ? policy.apply_past_row_end(findings_) : policy.apply(value, findings_);
  if (findings_.size() > first_finding) findings_.locate(first_finding, place(slot.index));
  return value;
}

Value TableReader::judge_detail(std::size_t index, const Value& detail) {
  const Column& column = definition_->columns[index];
  Policy& policy = policies_[index];
  if (policy.profile() == Profile::kDatastage && !detail.is_blank()) {
    const auto targets = datastage_targets(column.source, detail.kind);
    if (targets && !targets->has(column.type->family()))
      return policy.refuse(detail, {Code::kNotAllowed, "the profile does not allow it for this source"},
                           findings_);
  }
  return policy.apply(detail, findings_);
}

void TableReader::take_details(const Row& row) {
  for (DetailColumn& detail : detail_columns_) {
    const Column& column = definition_->columns[detail.index];
    const std::size_t first_finding = findings_.size();
    const bool is_missing =
        bound_->is_missing[detail.index] ||
        (column.source.scope() == SourceScope::kCell && bound_->columns[detail.index] == 0);
    if (!is_missing && !column.source.is_constant())
      detail.input = bound_->details->read(column, row, bound_->columns[detail.index]);
    if (const Value input = detail.input.get(); !is_missing && detail.takes_trimmed_text &&
                                                input.kind == Kind::kText &&
                                                text_cell(input.text()).flags == 0) {
      values_[kFirstColumn + detail.index] = input;
      continue;
    }
    Policy& policy = policies_[detail.index];
    values_[kFirstColumn + detail.index] =
        is_missing ? policy.fill(findings_) : judge_detail(detail.index, detail.input.get());
    if (findings_.size() > first_finding) findings_.locate(first_finding, place(detail.index));
  }
}

void TableReader::claim_key() {
  key_.clear();
  for (const std::size_t index : key_columns_) key_.push_back(values_[kFirstColumn + index]);
  const auto earlier = keys_.add(key_, static_cast<std::uint32_t>(values_[kRow].integer));
  if (!earlier) return;
  std::vector<std::string> parts;
  for (const Value& part : key_) parts.push_back(describe(part));
  const std::size_t first_finding = findings_.size();
  policies_[key_columns_[0]].refuse_duplicate(
      key_[0],
      fmt::format("duplicate PRIMARY KEY: row {}{} already has {}", *earlier,
                  sheets_.is_single_sheet() ? "" : " of this or an earlier sheet", join(parts, ", ")),
      findings_);
  findings_.locate(first_finding, place(key_columns_[0]));
}

bool TableReader::settle_findings() {
  if (findings_.is_empty()) return true;
  if (on_rejected_) reasons_ = findings_.reasons();
  return findings_.settle(reporter_);
}

void TableReader::note_rejected() {
  ++rejected_rows_;
  if (!on_rejected_) return;
  is_telling_of_rejection_ = true;
  on_rejected_(*this, reasons_);
  is_telling_of_rejection_ = false;
}

Cell TableReader::cell_read_by(std::size_t index) {
  if (row_ == nullptr && replay_) row_ = &replay_->row();
  const ColumnSource& source = definition_->columns[index].source;
  if (source.is_unpivoted() && source.origin != Origin::kUnpivotValue) return {label_for(index)};
  for (const DetailColumn& detail : detail_columns_) {
    if (detail.index == index) return {detail.input.get()};
  }
  const std::uint32_t column = source.is_unpivoted() ? unpivoted_column_ : bound_->columns[index];
  const bool reads_cell = source.is_unpivoted() || definition_->columns[index].reads_value();
  const Cell* own = reads_cell && row_ != nullptr ? row_->find(column) : nullptr;
  for (const auto& [slot, cells] : filled_slots_) {
    if (slot.index == index && !cells.above().value.is_blank()) return cells.above();
  }
  return own != nullptr ? *own : Cell();
}

std::vector<OwnedValue> TableReader::cells_as_any() {
  if (!any_policy_) {
    Settings settings = inherited_;
    settings.set(Setting::kErrorCells, "convert");
    settings.set(Setting::kOnError, "keep");
    any_policy_.emplace(Demands{Type()}, Rules(settings), Provenance{true});
  }
  any_policy_->set_workbook_system(table_->workbook().date_system());
  std::vector<OwnedValue> cells;
  cells.reserve(definition_->columns.size());
  for (const Column& column : definition_->columns) {
    const Cell cell = cell_read_by(cells.size());
    // A code must keep its zeros, since the row may be corrected and loaded again.
    const bool is_code = cell.value.has(Value::kZeroPadded) && column.type->family() == Family::kText;
    const auto padded = is_code ? padded_text(cell, table_->workbook().styles()) : std::nullopt;
    Findings ignored;
    cells.emplace_back(padded ? Value::of_text(*padded) : any_policy_->apply(cell.value, ignored));
  }
  return cells;
}

Place TableReader::place() const {
  Place place = table_->place();
  place.row = static_cast<std::uint64_t>(values_[kRow].integer);
  return place;
}

Place TableReader::place(std::size_t column) const {
  const ColumnSource& source = definition_->columns[column].source;
  Place where = place();
  where.column = bound_->columns[column];
  where.column_name = definition_->columns[column].name;
  // A constant is the same on every row, so it is logged once.
  if (source.is_constant()) {
    const auto found =
        source.is_fixed_cell() ? bound_->details->locate(definition_->columns[column]) : std::nullopt;
    if (found) where.sheet = found->sheet->name;
    where.row = found ? found->address.row : 0;
    where.column = found ? found->address.column : 0;
  } else if (source.is_unpivoted()) {
    where.column = unpivoted_column_;
    if (source.origin != Origin::kUnpivotValue) where.row = bound_->unpivot->label_row(source);
  }
  return where;
}

}  // namespace xlsx
