#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "core/base/error.h"
#include "core/container/part_stream.h"

namespace xlsx {

/// What is left of a part, or a stretch of that. Copies read from the same stream.
class PartSlice {
 public:
  PartSlice(ByteStream& stream) : stream_(stream) {}  // NOLINT(google-explicit-constructor)
  /// Up to the offset `end`. `position` is the stream's offset, which reading advances.
  PartSlice(ByteStream& stream, std::uint64_t& position, std::uint64_t end)
      : stream_(stream), position_(&position), end_(end) {}

  std::size_t read(char* out, std::size_t capacity) {
    if (position_ == nullptr) return stream_.read(out, capacity);
    const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(capacity, end_ - *position_));
    // A stream that fails is left at the greatest offset, so that nobody goes on with it.
    const std::uint64_t start = std::exchange(*position_, UINT64_MAX);
    if (wanted > 0 && stream_.read(out, wanted) < wanted)
      fail("{}: the file changed while it was read", subject());
    *position_ = start + wanted;
    return wanted;
  }

  [[nodiscard]] bool at_end() const { return position_ == nullptr ? stream_.at_end() : *position_ >= end_; }
  [[nodiscard]] std::uint64_t claimed_size() const { return size_; }
  [[nodiscard]] const std::string& subject() const { return stream_.subject(); }

 private:
  ByteStream& stream_;
  std::uint64_t* position_ = nullptr;
  std::uint64_t end_ = 0;
  std::uint64_t size_ = position_ == nullptr ? stream_.claimed_size() : end_ - *position_;
};

}  // namespace xlsx
