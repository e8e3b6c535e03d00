#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/format/ods/style_sheet.h"
#include "core/format/ods/table_skimmer.h"
#include "core/format/pipeline/list_reader.h"
#include "core/model/sheet.h"
#include "core/source/sheet_cache.h"

namespace xlsx::ods {

/// A sheet's element in content.xml.
struct TablePlace {
  std::string name;
  std::string style;
  std::string prefix;
  std::uint64_t start = 0;
  /// 0 until it is found.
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

/// Makes that pass, and gives the styles to a StyleSheet. It can stop within a large first sheet, and see the
/// rest while a ListReader reads that sheet from its start. The part is then inflated once for both.
class ContentIndexer final : public XmlHandler, public ListWatch {
 public:
  ContentIndexer(std::string label, const std::string& subject, StyleSheet& styles, Reservation& memory);

  /// Takes what an earlier pass left in the cache. False if there is nothing.
  bool recall(CachedFile& cached);
  /// Returns whether it has come to the end, and so has verified the part's checksum.
  bool read(ByteStream& stream, bool may_stop, Resources& resources, Worker& worker);
  [[nodiscard]] const ContentIndex& so_far() const { return index_; }
  /// How much of the content it has come through.
  [[nodiscard]] std::uint64_t seen_size() const { return std::max(read_size_, seen_to_.value_or(0)); }
  std::optional<std::size_t> see(std::string_view text, std::size_t scanned, bool is_last) override;
  /// Whether styles or a day 0 came after it stopped. They are left out, so the pass has to be made again.
  [[nodiscard]] bool has_missed_something() const { return has_missed_something_; }
  /// A document that is no spreadsheet is an Error. `cached` may be null.
  ContentIndex finish(CachedFile* cached);

  void open(const Element& element) override;
  void close(const Element& element) override;
  void text(const Element& element, std::string_view piece) override;

 private:
  void begin_table(const Element& element);
  void add_name(const Element& element);

  std::string label_;
  StyleSheet& styles_;
  Reservation& memory_;
  XmlParser parser_;
  TableSkimmer skimmer_;
  ContentIndex index_;
  bool is_spreadsheet_ = false;
  bool is_in_sheet_ = false;
  bool was_recalled_ = false;
  /// How many bytes read() took.
  std::uint64_t read_size_ = 0;
  /// The offset of what see() is shown next. Nothing unless it has stopped.
  std::optional<std::uint64_t> seen_to_;
  bool has_missed_something_ = false;
};

}  // namespace xlsx::ods
