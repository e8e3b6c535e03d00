#include "core/read/table/key_set.h"

#include <cmath>
#include <utility>

#include "core/base/calendar.h"
#include "core/base/iso.h"

namespace xlsx {

/// Parts are equal when SQL would call them so.
void KeySet::encode(const Value& part) {
  const auto append = [&](char tag, const auto& bits) {
    key_.append(1, tag).append(reinterpret_cast<const char*>(&bits), sizeof bits);
  };
  if (part.kind == Kind::kInteger || part.kind == Kind::kBoolean) return append('i', part.integer);
  if (part.kind == Kind::kReal || part.kind == Kind::kDuration) {
    const double real = part.kind == Kind::kReal ? part.real : static_cast<double>(part.integer) / kSecond;
    const bool is_whole = std::abs(real) < 0x1p63 && real == std::trunc(real);
    return is_whole ? append('i', static_cast<std::int64_t>(real)) : append('r', real);
  }
  IsoBuffer buffer;
  const std::string_view text = kKindsWithBytes.has(part.kind) ? part.text() : write_iso(part, buffer);
  append(part.kind == Kind::kBlob ? 'b' : 't', static_cast<std::uint32_t>(text.size()));
  key_ += text;
}

KeySet::Slot& KeySet::find(std::string_view bytes, std::size_t hash) {
  for (std::size_t at = hash;; ++at) {
    Slot& slot = slots_[at & (slots_.size() - 1)];
    if (slot.bytes == nullptr || (slot.hash == hash && std::string_view(slot.bytes, slot.size) == bytes))
      return slot;
  }
}

void KeySet::grow() {
  const std::size_t size = slots_.empty() ? 16 : 2 * slots_.size();
  memory_.add((size - slots_.size()) * sizeof(Slot));
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
    if (slot.bytes != nullptr) find({slot.bytes, slot.size}, slot.hash) = slot;
  }
}

std::optional<std::uint32_t> KeySet::add(std::span<const Value> parts, std::uint32_t row) {
  added_ = nullptr;
  key_.clear();
  for (const Value& part : parts) encode(part);
  if (4 * count_ >= 3 * slots_.size()) grow();
  const std::size_t hash = std::hash<std::string>()(key_);
  Slot& slot = find(key_, hash);
  if (slot.bytes != nullptr) return slot.row;
  memory_.add(key_.size());
  slot = {arena_.copy(key_).data(), static_cast<std::uint32_t>(key_.size()), row, hash};
  ++count_;
  added_ = &slot;
  return std::nullopt;
}

void KeySet::undo_add() {
  if (added_ == nullptr) return;
  *std::exchange(added_, nullptr) = {};
  --count_;
}

}  // namespace xlsx
