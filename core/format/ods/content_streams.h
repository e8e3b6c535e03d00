#pragma once

#include <cstdint>
#include <list>
#include <memory>

#include "core/base/resources.h"
#include "core/container/byte_stream.h"

namespace xlsx::ods {

/// Streams of content.xml that are kept where their last reader left them, so that reading one sheet after
/// another, even several times each, does not inflate the earlier ones again.
class ContentStreams {
 public:
  struct Cursor {
    explicit Cursor(std::unique_ptr<ByteStream> opened) : stream(std::move(opened)) {}

    std::unique_ptr<ByteStream> stream;
    std::uint64_t position = 0;
    bool is_lent = true;
  };
  struct GiveBack {
    void operator()(Cursor* cursor) const { cursor->is_lent = false; }
  };
  using Loan = std::unique_ptr<Cursor, GiveBack>;

  ContentStreams(const OpenStream& open, Resources& resources) : open_(open), resources_(resources) {}

  Loan open_at(std::uint64_t offset);

 private:
  const OpenStream& open_;
  Resources& resources_;
  /// The one that was lent last comes first.
  std::list<Cursor> cursors_;
};

}  // namespace xlsx::ods
