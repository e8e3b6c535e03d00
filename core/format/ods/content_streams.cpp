#include "core/format/ods/content_streams.h"

#include "core/base/arena.h"
#include "core/format/pipeline/part_slice.h"

namespace xlsx::ods {

ContentStreams::Loan ContentStreams::open_at(std::uint64_t offset) {
  constexpr std::size_t kMostKept = 12;
  auto nearest = cursors_.end();
  std::size_t kept = 0;
  for (auto cursor = cursors_.begin(); cursor != cursors_.end();) {
    if (!cursor->is_lent && ++kept > kMostKept) {
      cursor = cursors_.erase(cursor);
      continue;
    }
    if (!cursor->is_lent && cursor->position <= offset &&
        (nearest == cursors_.end() || cursor->position > nearest->position))
      nearest = cursor;
    ++cursor;
  }
  if (nearest == cursors_.end()) {
    cursors_.emplace_front(open_());
  } else {
    cursors_.splice(cursors_.begin(), cursors_, nearest);
  }
  Loan loan(&cursors_.front());
  loan->is_lent = true;
  constexpr std::size_t kPieceSize = 128 << 10;
  const Bytes piece = allocate_bytes(kPieceSize);
  for (PartSlice before(*loan->stream, loan->position, offset); !before.at_end();) {
    resources_.check_interrupt();
    before.read(piece.get(), kPieceSize);
  }
  return loan;
}

}  // namespace xlsx::ods
