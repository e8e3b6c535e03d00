#include "core/container/spool.h"

#include <algorithm>

namespace xlsx {

void Spool::append(std::string_view bytes) {
  constexpr std::size_t kMostHeld = 1 << 20;
  held_ += bytes;
  if (held_.size() < kMostHeld) return;
  if (!scratch_) scratch_ = beside_.make_scratch();
  scratch_->write(spilled_, held_);
  spilled_ += held_.size();
  held_.clear();
}

std::string_view Spool::take(Span& span) {
  constexpr std::uint64_t kPieceSize = 256 << 10;
  std::string_view bytes;
  if (span.offset >= spilled_) {
    bytes = std::string_view(held_).substr(span.offset - spilled_, span.size);
  } else {
    piece_.resize(std::min({kPieceSize, span.size, spilled_ - span.offset}));
    scratch_->read(span.offset, piece_.data(), piece_.size());
    bytes = piece_;
  }
  span = {span.offset + bytes.size(), span.size - bytes.size()};
  return bytes;
}

}  // namespace xlsx
