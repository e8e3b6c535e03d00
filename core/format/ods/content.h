#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/container/part_stream.h"
#include "core/format/ods/style_sheet.h"
#include "core/format/pipeline/worker.h"
#include "core/model/sheet.h"
#include "core/source/sheet_cache.h"

namespace xlsx::ods {

/// A sheet's element in content.xml.
struct TablePlace {
  std::string name;
  std::string style;
  std::string prefix;
  std::uint64_t start = 0;
  std::uint64_t end = 0;
};

/// What one pass over content.xml finds besides the styles.
struct ContentIndex {
  std::string declaration;
  std::vector<TablePlace> tables;
  std::vector<DefinedName> names;
  /// The references of the ranges that have a filter's buttons.
  std::vector<std::string> filters;
  /// The moment that the number 0 stands for, if the document says.
  std::optional<std::int64_t> null_date;
};

/// Also verifies the part's checksum. A document that is no spreadsheet is an Error.
/// `cached` may be null.
ContentIndex index_content(ByteStream& stream, const std::string& label, Resources& resources, Worker& worker,
                           StyleSheet& styles, Reservation& memory, CachedFile* cached);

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
