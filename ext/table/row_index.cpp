#include "ext/table/row_index.h"

#include <bit>

#include "ext/host/values.h"
#include "ext/table/join_key.h"

namespace xlsx {
namespace {

constexpr unsigned kFirstBucketBits = 6;

std::uint64_t combine(std::uint64_t hash, std::uint64_t part) {
  return std::rotl(hash * 0xFF51AFD7ED558CCDU, 29) ^ part;
}

}  // namespace

RowIndex::RowIndex(RowStream& source, const Plan& plan, Resources& resources)
    : source_(source),
      plan_(plan),
      buckets_(std::size_t{1} << kFirstBucketBits),
      bucket_shift_(64 - kFirstBucketBits),
      memory_(resources, "the rows of a join") {
  values_.resize(source.values().size());
  for (std::size_t column = 0; column < values_.size(); ++column) {
    if (plan.used.has(column)) kept_columns_.push_back(column);
  }
}

void RowIndex::seek(std::span<sqlite3_value*> values) {
  wanted_hash_ = 0;
  wants_all_ = wants_none_ = false;
  current_ = kNone;
  for (std::size_t i = 0; i < plan_.terms.size(); ++i) {
    const Term& term = plan_.terms[i];
    if (!term.is_key) continue;
    const Value value = to_value(values[i]);
    const JoinKey key = join_key(value, term.is_text_key);
    wanted_hash_ = combine(wanted_hash_, key.hash);
    wants_all_ |= key.is_huge && term.is_text_key && value.kind == Kind::kReal;
    wants_none_ |= value.is_blank() && term.op == SQLITE_INDEX_CONSTRAINT_EQ;
  }
}

void RowIndex::link(std::uint32_t row) {
  entries_[row].next = kNone;
  Bucket& bucket = bucket_of(entries_[row].hash);
  (bucket.last == kNone ? bucket.first : entries_[bucket.last].next) = row;
  bucket.last = row;
}

bool RowIndex::take_row() {
  if (is_complete_ || (is_complete_ = !source_.next())) return false;
  const std::vector<Value>& row = source_.values();
  std::uint64_t hash = 0;
  for (const Term& term : plan_.terms) {
    if (!term.is_key) continue;
    const Value value =
        term.column < 0 ? Value::of_integer(source_.rowid()) : row[static_cast<std::size_t>(term.column)];
    hash = combine(hash, join_key(value, term.is_text_key).hash);
  }
  std::size_t bytes = 2 * (sizeof(Entry) + sizeof(Bucket)) + kept_columns_.size() * sizeof(Value);
  for (const std::size_t column : kept_columns_)
    bytes += kKindsWithBytes.has(row[column].kind) ? row[column].size : 0;
  memory_.add(bytes);
  if (entries_.size() == kNone) fail("a join can hold at most {} rows of a table", kNone);

  auto* kept = reinterpret_cast<Value*>(rows_.allocate(kept_columns_.size() * sizeof(Value)));
  for (std::size_t i = 0; i < kept_columns_.size(); ++i)
    new (kept + i) Value(text_.keep(row[kept_columns_[i]]));
  entries_.push_back({kept, source_.rowid(), hash, kNone});
  const auto count = static_cast<std::uint32_t>(entries_.size());
  const bool grows = count > buckets_.size();
  if (grows) {
    buckets_.assign(2 * buckets_.size(), {});
    --bucket_shift_;
  }
  for (std::uint32_t entry = grows ? 0 : count - 1; entry < count; ++entry) link(entry);
  return true;
}

std::uint32_t RowIndex::next_held() {
  if (wants_all_) return current_ + 1 < entries_.size() ? current_ + 1 : kNone;
  std::uint32_t row = current_ == kNone ? bucket_of(wanted_hash_).first : entries_[current_].next;
  while (row != kNone && entries_[row].hash != wanted_hash_) row = entries_[row].next;
  return row;
}

bool RowIndex::next() {
  std::uint32_t row = wants_none_ ? kNone : next_held();
  while (row == kNone) {
    if (wants_none_ || !take_row()) return false;
    if (wants_all_ || entries_.back().hash == wanted_hash_)
      row = static_cast<std::uint32_t>(entries_.size() - 1);
  }
  current_ = row;
  rowid_ = entries_[row].rowid;
  for (std::size_t i = 0; i < kept_columns_.size(); ++i) values_[kept_columns_[i]] = entries_[row].values[i];
  return true;
}

}  // namespace xlsx
