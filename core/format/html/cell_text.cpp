#include "core/format/html/cell_text.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace xlsx::html {

std::string style_of(const GumboNode& element) {
  const char* given = attribute_of(element, "style");
  std::string style = lower_ascii(given != nullptr ? given : "");
  std::erase_if(style, is_ascii_space);
  return style;
}

Manner Manner::within(const GumboNode& element) const {
  Manner inner = *this;
  switch (tag_of(element)) {
    case GUMBO_TAG_B:
    case GUMBO_TAG_STRONG:
    case GUMBO_TAG_TH:
    case GUMBO_TAG_H1:
    case GUMBO_TAG_H2:
    case GUMBO_TAG_H3:
    case GUMBO_TAG_H4:
    case GUMBO_TAG_H5:
    case GUMBO_TAG_H6: inner.traits |= Look::kBold; break;
    case GUMBO_TAG_I:
    case GUMBO_TAG_EM: inner.traits |= Look::kItalic; break;
    case GUMBO_TAG_S:
    case GUMBO_TAG_STRIKE:
    case GUMBO_TAG_DEL: inner.traits |= Look::kStruck; break;
    case GUMBO_TAG_SUP: inner.alignment = "superscript"; break;
    case GUMBO_TAG_SUB: inner.alignment = "subscript"; break;
    case GUMBO_TAG_PRE: inner.keeps_spaces = true; break;
    case GUMBO_TAG_A: inner.link = attribute_of(element, "href"); break;
    default: break;
  }
  const std::string style = style_of(element);
  const auto says = [&](std::string_view rule) { return style.find(rule) != std::string::npos; };
  if (says("font-weight:bold") || says("font-weight:700")) inner.traits |= Look::kBold;
  if (says("font-style:italic")) inner.traits |= Look::kItalic;
  if (says("line-through")) inner.traits |= Look::kStruck;
  return inner;
}

bool is_unseen(const GumboNode& element) {
  constexpr std::array kUnseen{GUMBO_TAG_HEAD,   GUMBO_TAG_TITLE,   GUMBO_TAG_SCRIPT,  GUMBO_TAG_STYLE,
                               GUMBO_TAG_IFRAME, GUMBO_TAG_NOEMBED, GUMBO_TAG_NOFRAMES};
  if (tag_of(element) != GUMBO_TAG_UNKNOWN)
    return std::ranges::find(kUnseen, tag_of(element)) != kUnseen.end();
  // Excel's settings, and a template as Tree has renamed it.
  const GumboStringPiece& tag = element.v.element.original_tag;
  const std::string_view written(tag.data, tag.length);
  const std::string name = lower_ascii(written.substr(0, written.find_first_of(" \t\r\n/>")));
  return name == "<xml" || name == "<t-mplate";
}

bool is_block(GumboTag tag) {
  constexpr std::array kBlocks{
      GUMBO_TAG_P,       GUMBO_TAG_DIV,     GUMBO_TAG_TABLE,  GUMBO_TAG_TR,         GUMBO_TAG_CAPTION,
      GUMBO_TAG_H1,      GUMBO_TAG_H2,      GUMBO_TAG_H3,     GUMBO_TAG_H4,         GUMBO_TAG_H5,
      GUMBO_TAG_H6,      GUMBO_TAG_HR,      GUMBO_TAG_PRE,    GUMBO_TAG_BLOCKQUOTE, GUMBO_TAG_UL,
      GUMBO_TAG_OL,      GUMBO_TAG_LI,      GUMBO_TAG_DL,     GUMBO_TAG_DT,         GUMBO_TAG_DD,
      GUMBO_TAG_CENTER,  GUMBO_TAG_ADDRESS, GUMBO_TAG_FORM,   GUMBO_TAG_FIELDSET,   GUMBO_TAG_LEGEND,
      GUMBO_TAG_SECTION, GUMBO_TAG_ARTICLE, GUMBO_TAG_ASIDE,  GUMBO_TAG_HEADER,     GUMBO_TAG_FOOTER,
      GUMBO_TAG_NAV,     GUMBO_TAG_MAIN,    GUMBO_TAG_FIGURE, GUMBO_TAG_FIGCAPTION, GUMBO_TAG_DETAILS,
      GUMBO_TAG_SUMMARY, GUMBO_TAG_OPTION};
  return std::ranges::find(kBlocks, tag) != kBlocks.end();
}

void CellText::clear() {
  runs_.clear();
  has_words_ = has_space_ = false;
  line_breaks_ = 0;
  traits_ = Look::kAllTraits;
  link_ = nullptr;
}

void CellText::add_word(std::string_view word, const Manner& manner) {
  runs_.reset_alignment();
  if (runs_.size() > 0)
    runs_.append_verbatim(line_breaks_ > 0 ? std::string(line_breaks_, '\n') : has_space_ ? " " : "");
  line_breaks_ = 0;
  has_space_ = false;
  runs_.align(manner.alignment);
  runs_.append_verbatim(word);
  // A no-break space is kept between words, but is no word itself.
  if (trim(word).empty()) return;
  has_words_ = true;
  traits_ &= manner.traits;
}

void CellText::add_text(std::string_view text, const Manner& manner) {
  const auto is_gap = [&](char c) { return c == '\n' || (!manner.keeps_spaces && is_ascii_space(c)); };
  while (!text.empty()) {
    const auto size = static_cast<std::size_t>(std::ranges::find_if(text, is_gap) - text.begin());
    if (size > 0) {
      add_word(text.substr(0, size), manner);
    } else if (manner.keeps_spaces) {
      ++line_breaks_;
    } else {
      has_space_ = true;
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
}

void CellText::add_node(const GumboNode& node, const Manner& manner) {
  if (link_ == nullptr && manner.link != nullptr && *manner.link != 0) link_ = manner.link;
  if (is_text(node)) return add_text(node.v.text.text, manner);
  if (!is_element(node) || is_unseen(node)) return;
  const GumboTag tag = tag_of(node);
  const auto part = [&] {
    if (is_block(tag)) line_breaks_ = std::max<std::size_t>(line_breaks_, 1);
    if (tag == GUMBO_TAG_TD || tag == GUMBO_TAG_TH) has_space_ = true;
  };
  if (tag == GUMBO_TAG_BR) ++line_breaks_;
  part();
  const Manner inner = manner.within(node);
  for (const GumboNode* child : children_of(node)) add_node(*child, inner);
  part();
}

}  // namespace xlsx::html
