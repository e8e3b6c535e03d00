#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace xlsx {

/// Deflates one stream after another. Any thread may use it, one at a time.
class Deflater {
 public:
  Deflater();
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;
  ~Deflater();

  void start();
  /// Takes the next bytes of the stream. The result is valid until the next call.
  std::string_view deflate(std::string_view bytes, bool is_last);
  /// Starts anew with bytes that end on a block's boundary, so that a whole other stream can follow them.
  std::string_view deflate_head(std::string_view bytes);
  /// Of the bytes that were taken since start().
  [[nodiscard]] std::uint32_t crc() const { return crc_; }

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::string deflated_;
  std::uint32_t crc_ = 0;
};

/// The CRC of two runs of bytes together, from their own.
std::uint32_t joined_crc(std::uint32_t first, std::uint32_t second, std::uint64_t second_size);

}  // namespace xlsx
