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
  // With a count of one byte, the compiler does many at once.
  constexpr std::size_t kStretch = 240;
  for (std::size_t start = 1; start < text.size(); start += kStretch) {
    const std::size_t end = std::min(start + kStretch, text.size());
    std::uint8_t ends = 0;
    for (std::size_t at = start; at < end; ++at) {
      const std::uint8_t is_feed = text[at] == '\n' ? 1 : 0;
      const std::uint8_t is_alone = text[at - 1] == '\r' ? 0 : 1;
      ends = static_cast<std::uint8_t>(ends + (text[at] == '\r' ? 1 : 0) + (is_feed & is_alone));
    }
    count += ends;
  }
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
    fail("{}: line {} is not valid {}; set encoding to the file's own, as in encoding='windows-1252'",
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
