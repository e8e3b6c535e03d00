#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

#include "core/base/value.h"

namespace xlsx {

using Bytes = std::unique_ptr<char[]>;  // NOLINT(*-c-arrays)

/// Uninitialized memory.
inline Bytes allocate_bytes(std::size_t size) { return Bytes(new char[size]); }

/// Holds many small texts. They stay in place until clear(), even if the arena is moved.
class Arena {
 public:
  char* allocate(std::size_t size) {
    if (size > capacity_ - used_ || chunks_.empty()) grow(size);
    char* place = chunks_.back().get() + used_;
    used_ += size;
    return place;
  }

  std::string_view copy(std::string_view text) {
    if (text.empty()) return "";
    return {static_cast<char*>(std::memcpy(allocate(text.size()), text.data(), text.size())), text.size()};
  }

  /// The same value with its bytes, if it has any, in this arena.
  Value keep(Value value) {
    if (kKindsWithBytes.has(value.kind)) value.chars = copy(value.text()).data();
    return value;
  }

  /// Keeps the last chunk for reuse.
  void clear() {
    if (chunks_.size() > 1) chunks_.erase(chunks_.begin(), chunks_.end() - 1);
    used_ = 0;
  }

 private:
  void grow(std::size_t size) {
    constexpr std::size_t kSmallestChunk = 256;
    constexpr std::size_t kLargestChunk = 2 << 20;
    const std::size_t capacity = std::max(size, std::clamp(2 * capacity_, kSmallestChunk, kLargestChunk));
    chunks_.push_back(allocate_bytes(capacity));
    capacity_ = capacity;
    used_ = 0;
  }

  std::vector<Bytes> chunks_;
  std::size_t capacity_ = 0;
  std::size_t used_ = 0;
};

}  // namespace xlsx
