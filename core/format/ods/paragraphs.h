#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/format/ods/style_sheet.h"
#include "core/format/office/rich_text.h"

namespace xlsx::ods {

/// Joins the paragraphs of a cell or a comment. It is given each paragraph with all that lies in it. White
/// space stays as it is written, as in LibreOffice, unless it only indents a tag.
class Paragraphs {
 public:
  Paragraphs(const StyleSheet& styles, Resources& resources)
      : styles_(styles), memory_(resources, "a text") {}

  void clear();
  void open(const Element& element);
  void close();
  void text(std::string_view piece);

  [[nodiscard]] bool is_open() const { return !alignments_.empty(); }
  /// Null data if there was no paragraph. It is valid until clear().
  JoinedText finish() { return runs_.finish(); }
  /// Whether text was dropped, because it is longer than any that can be given.
  [[nodiscard]] bool is_too_long() const { return is_too_long_; }

 private:
  bool make_room(std::size_t size);
  void flush(bool is_at_end);
  void append(std::string_view text);

  const StyleSheet& styles_;
  RunJoiner runs_;
  /// That of each open element.
  std::vector<std::string_view> alignments_;
  std::string pending_;
  bool has_paragraph_ = false;
  bool has_child_ = false;
  bool is_too_long_ = false;
  std::size_t size_ = 0;
  Reservation memory_;
};

}  // namespace xlsx::ods
