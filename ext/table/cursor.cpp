#include "ext/table/cursor.h"

#include <utility>

namespace xlsx {
namespace {

/// Comparing a whole BLOB for each outer row would make a join quadratic. So once the same one has come
/// many times, only its end is compared, where a zip lists the CRC of every part.
bool is_same_value(const Value& a, const Value& b, std::uint64_t repeats) {
  constexpr std::uint64_t kMostWholeComparisons = 100;
  constexpr std::size_t kEndOfZip = 64 << 10;
  if (a.kind != b.kind || a.size != b.size) return false;
  if (!kKindsWithBytes.has(a.kind)) return a.integer == b.integer;
  const std::size_t skipped = repeats > kMostWholeComparisons && a.size > kEndOfZip ? a.size - kEndOfZip : 0;
  return a.text().substr(skipped) == b.text().substr(skipped);
}

}  // namespace

bool Scan::has_arguments(std::span<sqlite3_value*> values) const {
  for (std::size_t i = 0; i < plan_.terms.size(); ++i) {
    const Term& term = plan_.terms[i];
    if (term.is_argument && !is_same_value(request_.argument(static_cast<std::size_t>(term.column)),
                                           to_value(values[i]), repeats_))
      return false;
  }
  return true;
}

void Scan::take_arguments(std::span<sqlite3_value*> values) {
  request_ = {std::vector<std::optional<OwnedValue>>(table_.arguments().size()), plan_.used};
  for (std::size_t i = 0; i < plan_.terms.size(); ++i) {
    const Term& term = plan_.terms[i];
    if (term.is_argument) request_.arguments[static_cast<std::size_t>(term.column)] = to_value(values[i]);
  }
}

void Scan::open(const Narrowing& narrowing) {
  index_.reset();
  stream_.reset();
  narrowing.apply_to(request_);
  Connection& connection = table_.connection();
  job_.emplace(connection, connection.problems_of(table_.name()), table_.settings());
  stream_ = table_.open(request_, *job_);
}

RowStream* Scan::start(std::span<sqlite3_value*> values) {
  if (!stream_ || !has_arguments(values)) {
    index_.reset();
    stream_.reset();
    take_arguments(values);
    if (!request_.arguments.empty() && request_.arguments[0] && request_.argument(0).is_blank())
      return nullptr;
    is_narrowed_ = true;
    repeats_ = 0;
    open(narrowing_ = Narrowing(plan_, values));
    return stream_.get();
  }
  ++repeats_;
  // A bound that follows the outer row would mean a read for each, so it is dropped.
  const bool outgrows_narrowing = is_narrowed_ && Narrowing(plan_, values) != narrowing_;
  if (!index_ || outgrows_narrowing) {
    is_narrowed_ = !outgrows_narrowing;
    open(is_narrowed_ ? narrowing_ : Narrowing());
    index_.emplace(*stream_, plan_, job_->resources);
  }
  index_->seek(values);
  return &*index_;
}

Cursor::Cursor(Table& table)
    : sqlite3_vtab_cursor(), argument_count_(table.arguments().size()), table_(table) {
  table.unused_cursor = this;
}

Cursor::~Cursor() {
  Cursor* heir = std::exchange(table_.unused_cursor, nullptr);
  if (heir == nullptr || heir == this) return;
  heir->scans_.swap(scans_);
  heir->open_read_.swap(open_read_);
}

void Cursor::filter(int plan_number, const char* plan_text, std::span<sqlite3_value*> values) {
  is_at_end_ = true;
  table_.unused_cursor = nullptr;
  if (!open_read_) open_read_ = table_.connection().problems_of(table_.name())->begin_read();
  scan_ = &scans_.try_emplace(plan_number, table_, plan_text).first->second;
  stream_ = scan_->start(values);
  if (stream_ == nullptr) return;
  values_ = stream_->values().data();
  next();
}

[[gnu::noinline]] void Cursor::argument(sqlite3_context* context, std::size_t index) const {
  set_result(context, scan_->request().argument(index));
}

}  // namespace xlsx
