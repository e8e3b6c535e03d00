#include "ext/import/carried_rows.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "ext/import/constraint_reason.h"

namespace xlsx {
namespace {

/// Whether one of the lines of `reasons` is about this column.
bool has_reason_for(const std::string& reasons, const Column& column) {
  return ("\n" + reasons).find("\n" + column.name + ": ") != std::string::npos;
}

Transfer transfer_of(const ImportRead& read, std::size_t column, bool is_target_new) {
  if (is_target_new) return Transfer::kCopy;
  if (read.has_target_type(column)) return Transfer::kConverted;
  return read.table().is == SchemaEntry::Is::kXlsx ? Transfer::kConvertTyped : Transfer::kConvertStored;
}

Rules rejecting_rules(Settings settings) {
  settings.set(Setting::kOnError, "reject");
  settings.set(Setting::kOnOverflow, "reject");
  return Rules(settings);
}

}  // namespace

CarriedRows::CarriedRows(ImportRead& read, bool takes_snapshot, Target target, const Settings& settings,
                         RejectedRows& rejected)
    : definition_(read.definition()),
      target_(std::move(target)),
      job_(read.job()),
      rejected_(rejected),
      key_policy_({Type()}, job_.rules, {}) {
  const Rules rules(settings);
  const Rules rejecting = rejecting_rules(settings);
  values_.resize(target_.columns.size());
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const Column& column = definition_.columns[i];
    const Transfer transfer = transfer_of(read, i, target_.is_new);
    columns_.emplace_back(column, target_.columns[i], transfer, rules);
    examiners_.emplace_back(column, target_.columns[i], transfer, rejecting);
    if (target_.key.empty() || !read.may_lack(i)) continue;
    may_lack_columns_ = true;
    if (column.is_not_null && target_.columns[i].is_not_null && !is_in_key(i))
      lifted_.emplace_back(i, read.lift_not_null(i));
  }
  if (!target_.key.empty()) keys_.emplace(target_.key, target_.columns, job_.resources);
  if (keys_ && takes_snapshot && read.table().is == SchemaEntry::Is::kView)
    beneath_.emplace(read.connection());
  source_ = read.open(takes_snapshot, [this](TableReader& reader, const std::string& reasons) {
    take_rejected(reader, reasons);
  });
  if (source_->next()) state_ = State::kHoldingFirstRow;
  if (beneath_) may_lack_columns_ = beneath_->match(definition_);
}

void CarriedRows::check_update() const {
  for (std::size_t i = 0; beneath_ && may_lack_columns_ && i < values_.size(); ++i) {
    const std::string* lacked = is_in_key(i) ? nullptr : beneath_->may_stand_for(i, values_[i]);
    if (lacked == nullptr) continue;
    fail(
        "{}: a sheet beneath the view lacks the column {}, so this update might overwrite a value that the "
        "sheet "
        "does not have; let the view read one sheet and keep that column's name",
        place(i).to_text(), quote_name(*lacked));
  }
}

bool CarriedRows::next() {
  while (advance_source()) {
    ++read_;
    const Value* in = source_->values();
    for (std::size_t i = 0; i < columns_.size(); ++i)
      values_[i] = columns_[i].passes(in[i]) ? in[i] : carry(i, in[i]);
    has_last_claim_ = false;
    if (keys_) {
      check_blanks();
      if (!is_holding_ && !findings_.drops_row()) has_last_claim_ = claim(*keys_);
    }
    if (findings_.is_empty() || settle()) return true;
  }
  return false;
}

/// Whether the source is now on a row that has not been carried. A source that has ended is not asked again,
/// because a statement would start over.
bool CarriedRows::advance_source() {
  switch (state_) {
    case State::kHoldingFirstRow: state_ = State::kReading; break;
    case State::kReading:
      if (!source_->next()) state_ = State::kAtEnd;
      break;
    case State::kAtEnd: break;
  }
  return state_ == State::kReading;
}

Value CarriedRows::carry(std::size_t column, const Value& value) {
  const std::size_t first_finding = findings_.size();
  const Value result = columns_[column].carry(value, findings_);
  if (findings_.size() > first_finding) findings_.locate(first_finding, place(column));
  return result;
}

Place CarriedRows::place(std::size_t column) const {
  if (held_ == nullptr) return source_->place(column);
  Place where = held_->place;
  where.column_name = definition_.columns[column].name;
  return where;
}

std::uint32_t CarriedRows::first_column() const {
  if (held_ != nullptr) return held_->first_column;
  const std::uint64_t row = place().row;
  std::uint32_t first = 0;
  for (std::size_t column = 0; column < values_.size(); ++column) {
    const Place cell = source_->place(column);
    if (cell.row == row && cell.column != 0 && (first == 0 || cell.column < first)) first = cell.column;
  }
  return first;
}

bool CarriedRows::is_in_key(std::size_t column) const {
  return std::ranges::find(target_.key, column, &KeyPart::column) != target_.key.end();
}

void CarriedRows::check_blanks() {
  for (auto& [column, policy] : lifted_) {
    if (!values_[column].is_blank() || lacks(column)) continue;
    const std::size_t first_finding = findings_.size();
    values_[column] = policy.apply({}, findings_);
    findings_.locate(first_finding, place(column));
  }
  for (const KeyPart& part : target_.key) {
    if (!values_[part.column].is_blank() ||
        has_reason_for(findings_.reasons(), definition_.columns[part.column]))
      continue;
    const bool rejects = job_.rules.choice(Setting::kOnError, kRemedyWords) == Remedy::kReject;
    findings_.add(
        {Code::kNull, rejects ? Action::kRejected : Action::kFailed,
         advised(Message::worded("it is blank, and the column is part of the key", "it must not be blank"),
                 rejects ? "" : "; to go on, set `on_error` to reject"),
         place(part.column)});
  }
}

bool CarriedRows::claim(RepeatedKeys& keys) {
  const auto earlier = keys.add(values_, held_ != nullptr ? held_->place.row : source_->row_number());
  if (!earlier) return true;
  const std::size_t first_finding = findings_.size();
  key_policy_.refuse_duplicate(
      values_[keys.first_column()],
      fmt::format("duplicate key: an earlier row ({}) already has {}", *earlier, keys.describe_key(values_)),
      findings_);
  findings_.locate(first_finding, place(keys.first_column()));
  return false;
}

void CarriedRows::free_keys() {
  if (held_ == nullptr) source_->free_key();
  if (!std::exchange(has_last_claim_, false)) return;
  if (keys_) keys_->undo_add();
  if (held_keys_) held_keys_->undo_add();
}

void CarriedRows::explain_blank(std::size_t column, const Place& place, Findings& findings) const {
  const TargetColumn& target = target_.columns[column];
  if (!target.is_not_null && !target.is_rowid && !is_in_key(column)) return;
  findings.add({Code::kNull, Action::kRejected,
                Message::worded(is_in_key(column) ? "it is blank, and the column is part of the key"
                                                  : "it is blank, and the column is NOT NULL",
                                "it must not be blank"),
                place});
}

bool CarriedRows::settle(const std::string& refusal) {
  if (!findings_.drops_row()) return findings_.settle(job_.reporter);
  const std::string known = findings_.reasons();
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const Column& column = definition_.columns[i];
    const bool is_named =
        refusal.starts_with("NOT NULL") && lower_ascii(refusal).ends_with("." + lower_ascii(column.name));
    if (values_[i].is_blank() && !is_named && !(keys_ && lacks(i)) && !has_reason_for(known, column))
      explain_blank(i, place(i), findings_);
  }
  const std::string reasons = findings_.reasons();
  findings_.settle(job_.reporter);
  free_keys();
  if (held_ != nullptr) {
    rejected_.add(held_->cells, place(), reasons);
  } else {
    rejected_.add(rejected_.keeps_cells() ? source_->cells_as_any() : std::vector<OwnedValue>(), place(),
                  reasons);
  }
  return false;
}

void CarriedRows::take_rejected(TableReader& reader, const std::string& reasons) {
  Findings more;
  for (std::size_t i = 0; i < examiners_.size(); ++i) {
    const Value& value = reader.values()[TableReader::kFirstColumn + i];
    const bool is_fine = value.is_blank() ? keys_ && reader.lacks(i) : examiners_[i].passes(value);
    if (is_fine || has_reason_for(reasons, definition_.columns[i])) continue;
    const std::size_t first_finding = more.size();
    if (value.is_blank()) {
      explain_blank(i, {}, more);
    } else {
      examiners_[i].carry(value, more);
    }
    if (more.size() > first_finding) more.locate(first_finding, reader.place(i));
  }
  if (!more.drops_row()) return rejected_.add_from(reader, reasons);
  const std::string all = reasons + "\n" + more.reasons();
  more.settle(job_.reporter);
  rejected_.add_from(reader, all);
}

void CarriedRows::reject_for_constraint(const std::string& words) {
  Place first_cell = place();
  first_cell.column = first_column();
  findings_.add(
      {Code::kConstraint, Action::kRejected, Message::worded(words, constraint_reason(words)), first_cell});
  settle(words);
}

std::vector<WaitingRow> CarriedRows::hold_the_rest(Reservation& memory) {
  is_holding_ = true;
  std::vector<WaitingRow> rows;
  do {
    WaitingRow& row =
        rows.emplace_back(WaitingRow{{values_.begin(), values_.end()}, {}, {}, place(), first_column()});
    if (rejected_.keeps_cells()) row.cells = source_->cells_as_any();
    std::size_t bytes = sizeof row + row.place.to_text().size();
    for (std::size_t i = 0; i < values_.size(); ++i) {
      row.is_lacking.push_back(lacks(i));
      const std::size_t size =
          sizeof(OwnedValue) + (kKindsWithBytes.has(values_[i].kind) ? values_[i].size : 0);
      bytes += row.cells.empty() ? size : 2 * size;
    }
    memory.add(bytes);
    free_keys();
  } while (next());
  if (!source_->gives_stored_values() && !definition_.key.empty()) {
    std::vector<KeyPart> key;
    for (const std::size_t column : key_positions(definition_.key, definition_))
      key.push_back({column, "BINARY"});
    held_keys_.emplace(key, target_.columns, job_.resources);
  }
  return rows;
}

bool CarriedRows::resume(WaitingRow& row) {
  held_ = &row;
  std::ranges::transform(row.values, values_.begin(), &OwnedValue::get);
  has_last_claim_ = false;
  if (std::exchange(row.has_claimed_keys, true)) return true;
  if (held_keys_ && !claim(*held_keys_)) return settle();
  if (keys_ && !claim(*keys_)) {
    if (held_keys_) held_keys_->undo_add();
    return settle();
  }
  has_last_claim_ = true;
  return true;
}

}  // namespace xlsx
