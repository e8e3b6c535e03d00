#include "ext/table/scan.h"

#include <algorithm>

namespace xlsx {
namespace {

bool is_same_value(const Value& a, const Value& b) {
  return a.kind == b.kind && (kKindsWithBytes.has(a.kind) ? a.text() == b.text() : a.integer == b.integer);
}

std::size_t hash_of(const Value& value) {
  return static_cast<std::size_t>(value.kind) +
         (kKindsWithBytes.has(value.kind) ? std::hash<std::string_view>()(value.text())
                                          : std::hash<std::string>()(std::to_string(value.integer)));
}

}  // namespace

SharedRead::SharedRead(Table& table)
    : open_log(table.connection().problems_of(table.name())->begin_read()),
      job(table.connection(), table.connection().problems_of(table.name()), table.settings()) {
  table.connection().attached_blobs.sweep_between_transactions();
}

Scan::Scan(Table& table, SharedRead& read, int plan_number, const char* plan_text)
    : table_(table),
      read_(read),
      plan_(decode_plan(table, plan_number, plan_text)),
      request_{std::vector<std::optional<OwnedValue>>(table.arguments().size()), plan_.used},
      seen_(table.arguments().size()),
      own_arguments_(table.arguments().size()) {
  ++read.scan_count;
  for (const std::size_t index : plan_.lacking_arguments) own_arguments_[index] = table.own_argument(index);
}

void Scan::park() noexcept {
  if (!stream_) return;
  index_.reset();
  stream_.reset();
  state_ = State::kStreaming;
}

void Scan::take_arguments(std::span<sqlite3_value*> values) {
  for (std::size_t i = 0; i < plan_.terms.size(); ++i) {
    const Term& term = plan_.terms[i];
    if (term.use != Term::Use::kArgument) continue;
    const auto index = static_cast<std::size_t>(term.column);
    std::optional<OwnedValue>& held = request_.arguments[index];
    if (held && term.is_literal) continue;
    const Value value = to_value(values[i]);
    const char* parameter =
        value.kind == Kind::kBlob && sqlite3_value_frombind(values[i]) != 0 ? value.chars : nullptr;
    const bool is_known =
        parameter != nullptr && parameter == seen_[index].parameter && value.size == held->get().size;
    if (!is_known && !(held && is_same_value(held->get(), value))) {
      close();
      held = value;
      seen_[index].hash = hash_of(value);
      if (index == 0) request_.made_source.reset();
    }
    seen_[index].parameter = parameter;
  }
}

void Scan::close() {
  state_ = State::kClosed;
  index_.reset();
  stream_.reset();
}

void Scan::open() {
  close();
  Connection& connection = table_.connection();
  if (!read_.open_log) read_.open_log = connection.problems_of(table_.name())->begin_read();
  read_.job.show_progress();
  narrowing_.value_or(Narrowing()).apply_to(request_, connection.db());
  // Going over the same rows again must not count their problems twice.
  read_.job.reporter =
      logging_reporter(connection.problems_of(table_.name()), ProblemList::Phase::kRead, read_.job.rules);

  // With one plan and no list of arguments there is no OR to merge, and each sheet keeps its row numbers.
  const auto lists_arguments = [](const Term& term) {
    return term.use == Term::Use::kArgument && term.is_list;
  };
  if (read_.scan_count == 1 && std::none_of(plan_.terms.begin(), plan_.terms.end(), lists_arguments))
    read_.rowids.clear();
  std::size_t hash = 0;
  for (const SeenArgument& argument : seen_) hash = hash * 0x9E3779B97F4A7C15U + argument.hash;
  stream_ = read_.rowids.renumber(table_.open(request_, read_.job), hash);
  state_ = State::kStreaming;
}

void Scan::open_index() {
  open();
  index_.emplace(*stream_, plan_, read_.job.resources);
  if (read_.was_parked) {
    index_->complete();
    stream_.reset();
  }
  state_ = State::kIndexed;
}

RowStream* Scan::start(std::span<sqlite3_value*> values) {
  take_arguments(values);
  if (state_ == State::kClosed) {
    if (!request_.arguments.empty() && request_.arguments[0] && request_.argument(0).is_blank())
      return nullptr;
    narrowing_.emplace(plan_, values);
    open();
    return stream_.get();
  }
  const bool narrowing_changed = narrowing_ && Narrowing(plan_, values) != *narrowing_;
  if (narrowing_changed) narrowing_.reset();
  if (narrowing_changed || state_ == State::kStreaming) open_index();
  index_->seek(values);
  return &*index_;
}

}  // namespace xlsx
