#include "core/container/byte_stream.h"

namespace xlsx {

std::string ByteStream::take(std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(read(bytes.data(), count));
  return bytes;
}

std::string ByteStream::take_rest(const Resources& resources, Reservation& memory) {
  constexpr std::size_t kPieceSize = 64 << 10;
  std::string all;
  while (!at_end()) {
    resources.check_interrupt();
    const std::string piece = take(kPieceSize);
    // A string that grows takes up to twice its size.
    memory.add(2 * piece.size());
    all += piece;
  }
  all.shrink_to_fit();
  memory.remove(all.size());
  return all;
}

}  // namespace xlsx
