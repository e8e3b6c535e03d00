#include "core/container/deflater.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <array>

#include "core/base/error.h"
#include "core/container/vector_state.h"

namespace xlsx {

struct Deflater::State {
  isal_zstream stream;
  std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> tables;
};

Deflater::Deflater() : state_(std::make_unique<State>()) {
  // ISA-L picks its code for this processor on first use, with a write that no other thread may race.
  [[maybe_unused]] static const bool is_dispatched = [&] {
    start();
    return !deflate(std::string(1000, 'x'), true).empty();
  }();
}

Deflater::~Deflater() = default;

void Deflater::start() {
  isal_zstream& stream = state_->stream;
  isal_deflate_init(&stream);
  stream.level = 1;
  stream.level_buf = state_->tables.data();
  stream.level_buf_size = static_cast<std::uint32_t>(state_->tables.size());
  crc_ = 0;
}

std::string_view Deflater::deflate(std::string_view bytes, bool is_last) {
  constexpr std::uint32_t kStep = 256 << 10;
  isal_zstream& stream = state_->stream;
  stream.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data()));
  stream.avail_in = static_cast<std::uint32_t>(bytes.size());
  stream.end_of_stream = is_last ? 1 : 0;
  crc_ = call_isal<crc32_gzip_refl>(crc_, stream.next_in, bytes.size());
  std::size_t size = 0;
  do {
    if (deflated_.size() < size + kStep) deflated_.resize(size + kStep);
    stream.next_out = reinterpret_cast<std::uint8_t*>(deflated_.data() + size);
    stream.avail_out = kStep;
    if (call_isal<isal_deflate>(&stream) != COMP_OK) fail("the workbook could not be compressed");
    size += kStep - stream.avail_out;
  } while (is_last ? stream.internal_state.state != ZSTATE_END
                   : stream.avail_in > 0 || stream.avail_out == 0);
  return {deflated_.data(), size};
}

std::string_view Deflater::deflate_head(std::string_view bytes) {
  start();
  state_->stream.flush = SYNC_FLUSH;
  return deflate(bytes, false);
}

std::uint32_t joined_crc(std::uint32_t first, std::uint32_t second, std::uint64_t second_size) {
  // A CRC is a polynomial whose highest bit stands for 1. Each byte that follows multiplies it by x^8.
  const auto multiply = [](std::uint32_t a, std::uint32_t b) {
    constexpr std::uint32_t kModulus = 0xEDB8'8320;
    std::uint32_t product = 0;
    for (; a != 0; a <<= 1U, b = (b >> 1U) ^ ((b & 1U) * kModulus)) product ^= (a >> 31U) * b;
    return product;
  };
  for (std::uint32_t power = 1U << 23U; second_size != 0;
       second_size >>= 1U, power = multiply(power, power)) {
    if ((second_size & 1U) != 0) first = multiply(first, power);
  }
  return first ^ second;
}

}  // namespace xlsx
