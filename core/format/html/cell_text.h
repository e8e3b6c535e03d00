#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/format/html/tree.h"
#include "core/format/office/rich_text.h"
#include "core/model/look.h"

namespace xlsx::html {

/// What the elements around a text say of it.
struct Manner {
  std::uint8_t traits = 0;
  /// As RunJoiner takes it.
  std::string_view alignment{};
  bool keeps_spaces = false;
  const char* link = nullptr;

  [[nodiscard]] Manner within(const GumboNode& element) const;
};

/// Scripts, styles and their like, which show nothing.
bool is_unseen(const GumboNode& element);
/// Whether the element stands on lines of its own.
bool is_block(GumboTag tag);
/// The element's own `style`, in lower case and without spaces.
std::string style_of(const GumboNode& element);

/// The text of one cell as a browser shows it, with white space collapsed.
class CellText {
 public:
  void clear();
  void add_text(std::string_view text, const Manner& manner);
  /// All that the node shows. A table's cells are parted by spaces, and its rows by line breaks.
  void add_node(const GumboNode& node, const Manner& manner);

  [[nodiscard]] bool is_blank() const { return !has_words_; }
  /// Those that all of the text has.
  [[nodiscard]] std::uint8_t traits() const { return traits_; }
  /// The first one; null if there is none.
  [[nodiscard]] const char* link() const { return link_; }
  JoinedText finish() { return runs_.finish(); }

 private:
  void add_word(std::string_view word, const Manner& manner);

  RunJoiner runs_;
  bool has_words_ = false;
  /// What is to stand before the next word.
  std::size_t line_breaks_ = 0;
  bool has_space_ = false;
  std::uint8_t traits_ = Look::kAllTraits;
  const char* link_ = nullptr;
};

}  // namespace xlsx::html
