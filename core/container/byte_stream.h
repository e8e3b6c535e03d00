#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "core/base/resources.h"

namespace xlsx {

/// Bytes that are read once, from their start. Any thread may read, one at a time.
class ByteStream {
 public:
  ByteStream() = default;
  ByteStream(const ByteStream&) = delete;
  ByteStream& operator=(const ByteStream&) = delete;
  virtual ~ByteStream() = default;

  /// Fills `out`, or as much of it as is left.
  virtual std::size_t read(char* out, std::size_t capacity) = 0;
  /// It may stay false until a read has come up short.
  [[nodiscard]] virtual bool at_end() const = 0;
  /// A hint, never a bound.
  [[nodiscard]] virtual std::uint64_t claimed_size() const = 0;
  /// What a message starts with.
  [[nodiscard]] virtual const std::string& subject() const = 0;

  /// The next bytes, up to `count` of them.
  std::string take(std::size_t count);
  /// All that is left, which is added to `memory`.
  std::string take_rest(const Resources& resources, Reservation& memory);
};

/// Gives the same bytes anew at each call. It must outlive the streams.
using OpenStream = std::function<std::unique_ptr<ByteStream>()>;

}  // namespace xlsx
