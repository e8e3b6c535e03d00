#include "core/format/plain/text_stream.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"

namespace xlsx {
namespace {

/// CRLF counts at its CR, which may stand just before the text.
std::uint64_t count_line_ends(std::string_view text, bool follows_return) {
  if (text.empty()) return 0;
  std::uint64_t count = text[0] == '\r' || (text[0] == '\n' && !follows_return) ? 1 : 0;
  const auto ends_line = [](const char* at) {
    return static_cast<std::uint8_t>(static_cast<int>(*at == '\r') |
                                     (static_cast<int>(*at == '\n') & static_cast<int>(at[-1] != '\r')));
  };
  // Without branches, and with a fixed length and a count of one byte, the compiler does many at once.
  constexpr std::ptrdiff_t kStretch = 128;
  const char* at = text.data() + 1;
  const char* const end = text.data() + text.size();
  for (; end - at >= kStretch; at += kStretch) {
    std::uint8_t ends = 0;
    for (std::ptrdiff_t i = 0; i < kStretch; ++i) ends = static_cast<std::uint8_t>(ends + ends_line(at + i));
    count += ends;
  }
  for (; at < end; ++at) count += ends_line(at);
  return count;
}

}  // namespace

TextStream::TextStream(std::unique_ptr<ByteStream> bytes, std::string encoding, bool is_marked,
                       std::size_t skipped)
    : bytes_(std::move(bytes)),
      encoding_(std::move(encoding)),
      is_marked_(is_marked),
      left_to_skip_(skipped),
      decoder_(encoding_),
      piece_(32 << 10, '\0') {}

void TextStream::decode_piece() {
  const std::size_t size = bytes_->read(piece_.data(), piece_.size());
  is_all_decoded_ = bytes_->at_end();
  decoded_.clear();
  const bool is_valid = decoder_.decode({piece_.data(), size}, is_all_decoded_, decoded_);
  line_ends_ += count_line_ends(decoded_, ends_in_return_);
  if (!decoded_.empty()) ends_in_return_ = decoded_.back() == '\r';
  if (!is_valid && is_marked_) {
    fail("{}: line {} is not valid {}, the encoding that the file starts in; save or download it again",
         subject(), line_ends_ + 1, encoding_);
  }
  if (!is_valid) {
    fail("{}: line {} is not valid {}; set `encoding` to the file's own, as in `encoding='windows-1252'`",
         subject(), line_ends_ + 1, encoding_);
  }
  const std::size_t skipped = std::min(left_to_skip_, decoded_.size());
  left_to_skip_ -= skipped;
  waiting_ = std::string_view(decoded_).substr(skipped);
}

std::size_t TextStream::read(char* out, std::size_t capacity) {
  std::size_t count = 0;
  while (count < capacity && !at_end()) {
    if (waiting_.empty()) decode_piece();
    const std::size_t more = waiting_.copy(out + count, capacity - count);
    waiting_.remove_prefix(more);
    count += more;
  }
  return count;
}

std::uint64_t TextStream::line_of(std::string_view tail) const {
  return line_ends_ + 1 - count_line_ends(tail, false) - count_line_ends(waiting_, tail.ends_with('\r'));
}

}  // namespace xlsx
