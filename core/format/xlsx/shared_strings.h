#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "core/format/xlsx/strings_parser.h"

namespace xlsx {

/// A workbook's shared strings, read only as far as they are asked for. They stay in place until
/// this object is destroyed.
class SharedStrings {
 public:
  /// `part` is empty if the workbook has none.
  SharedStrings(Package& package, std::string part, Worker& worker, Scanning scanning);

  /// Whether there is a string at `index`, reading on if need be.
  bool has(std::uint64_t index) { return index < count_ || read_up_to(index); }

  /// A view of the strings that were read so far. It is valid until more are read.
  struct Table {
    char* const* pages;
    std::uint64_t count;

    [[nodiscard]] const char* entry_at(std::uint64_t index) const {
      return pages[index / kPageSize] + index % kPageSize * sizeof(Entry);
    }
    /// Turns an index below `count` into its text. It does not read the text's bytes, which are seldom in the
    /// processor's cache.
    void fetch(Value& value) const {
      Entry entry{};
      std::memcpy(&entry, entry_at(static_cast<std::uint64_t>(value.integer)), sizeof entry);
      const StringShape shape = entry.shape;
      __builtin_prefetch(entry.chars);
      __builtin_prefetch(entry.chars + shape.size());
      value.chars = entry.chars;
      value.size = shape.size();
      value.kind = Kind::kText;
      value.flags = shape.value_flags();
      if (shape.ends_raised()) [[unlikely]]
        std::memcpy(&value.extra, value.chars + value.size, sizeof value.extra);
    }
  };
  [[nodiscard]] Table table() const { return {pages_.data(), count_}; }

  [[nodiscard]] bool is_absent() const { return part_.empty(); }

  /// If any string was used, reads the rest of the part, so that damage anywhere in it is an error.
  void verify();

 private:
  static constexpr std::size_t kPageSize = 1024;
  struct [[gnu::packed]] Entry {
    const char* chars;
    StringShape shape;
  };

  bool read_up_to(std::uint64_t index);
  void keep(StringBatch& batch);

  Package& package_;
  std::string part_;
  Worker& worker_;
  Scanning scanning_;
  StringStore store_;
  StringsParser parser_;
  std::optional<ListReader> reader_;
  /// A batch that was read but not yet kept, because memory ran out. A later call starts with it.
  Batch* waiting_ = nullptr;
  /// Each page holds kPageSize entries. Unlike one vector, pages never move as they grow.
  std::vector<char*> pages_;
  std::uint64_t count_ = 0;
  bool is_complete_;
  /// One for each batch.
  std::list<Reservation> memory_;
};

}  // namespace xlsx
