#include "core/write/edit/row_groups.h"

#include <cmath>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "core/base/address.h"
#include "core/base/error.h"
#include "core/write/edit/workbook_edit.h"

namespace xlsx {

namespace {

template <typename Plain>
std::string_view bytes_of_object(const Plain& object) {
  return {reinterpret_cast<const char*>(&object), sizeof object};
}

/// Its kind, and then its number, or its size and bytes.
void pack_value(std::string& out, const Value& value) {
  out += static_cast<char>(value.kind);
  if (kKindsWithBytes.has(value.kind)) {
    out.append(bytes_of_object(value.size)).append(value.text());
  } else if (value.kind == Kind::kReal) {
    out += bytes_of_object(value.real);
  } else if (!value.is_blank()) {
    out += bytes_of_object(value.integer);
  }
}

template <typename Plain>
Plain unpack_object(const char*& in) {
  Plain object;
  std::memcpy(&object, in, sizeof object);
  in += sizeof object;
  return object;
}

Value unpack_value(const char*& in) {
  const auto kind = unpack_object<Kind>(in);
  if (kind == Kind::kBlank) return {};
  if (kind == Kind::kReal) return Value::of_real(unpack_object<double>(in));
  if (!kKindsWithBytes.has(kind)) return Value::of(kind, unpack_object<std::int64_t>(in));
  const auto size = unpack_object<std::uint32_t>(in);
  return Value::of(kind, std::string_view(std::exchange(in, in + size), size));
}

/// 1 and 1.0 are one group, as in SQL.
Value group_key_of(const Value& value) {
  const bool is_whole =
      value.kind == Kind::kReal && std::abs(value.real) < 1e18 && value.real == std::trunc(value.real);
  return is_whole ? Value::of_integer(static_cast<std::int64_t>(value.real)) : value;
}

}  // namespace

RowGroups::RowGroups(ExportRows& rows, std::size_t column_count, std::optional<std::size_t> key_column,
                     Output& output, Resources& resources)
    : spool_(output),
      resources_(resources),
      memory_(resources, "the groups of split_by"),
      row_(column_count) {
  constexpr std::size_t kMostHeld = 4 << 20;
  constexpr std::size_t kBytesPerSheet = 2 << 10;
  std::unordered_map<std::string, std::size_t> by_key;
  std::string key;
  std::size_t held = 0;
  while (const Value* row = rows.next()) {
    const Value value = key_column ? group_key_of(row[*key_column]) : Value();
    key.clear();
    pack_value(key, value);
    const auto [found, is_new] = by_key.try_emplace(key, groups_.size());
    if (is_new) {
      if (groups_.size() == kMostSheets)
        fail("split_by finds more than {} values, which is all the sheets that a workbook can have",
             kMostSheets);
      memory_.add(kBytesPerSheet + 2 * key.size());
      groups_.push_back({value});
    }
    std::string& out = groups_[found->second].held;
    const std::size_t size = out.size();
    for (std::size_t i = 0; i < column_count; ++i) pack_value(out, row[i]);
    held += out.size() - size;
    if (++groups_[found->second].row_count > kLastRow && !key_column) break;
    if (held < kMostHeld) continue;
    spill();
    held = 0;
  }
}

void RowGroups::spill() {
  for (Group& group : groups_) {
    if (group.held.empty()) continue;
    memory_.add(sizeof(Spool::Span));
    group.chunks.push_back({spool_.size(), group.held.size()});
    spool_.append(std::exchange(group.held, {}));
  }
}

void RowGroups::open(std::size_t group) {
  open_ = group < groups_.size() ? &groups_[group] : nullptr;
  next_chunk_ = 0;
  position_ = loaded_.size();
}

bool RowGroups::load_more() {
  resources_.check_interrupt();
  position_ = 0;
  loaded_.clear();
  if (next_chunk_ == open_->chunks.size()) {
    loaded_ = std::exchange(open_->held, {});
  } else {
    for (Spool::Span span = open_->chunks[next_chunk_++]; span.size > 0;) loaded_ += spool_.take(span);
  }
  return !loaded_.empty();
}

const Value* RowGroups::next() {
  if (open_ == nullptr || (position_ == loaded_.size() && !load_more())) return nullptr;
  const char* in = loaded_.data() + position_;
  for (Value& value : row_) value = unpack_value(in);
  position_ = static_cast<std::size_t>(in - loaded_.data());
  return row_.data();
}

}  // namespace xlsx
