#include "core/format/ods/style_sheet.h"

#include <unordered_map>

#include "core/base/text.h"

namespace xlsx::ods {

namespace {

/// From `super 58%`, `-33% 58%` and the like.
std::string_view alignment_of(std::string_view position) {
  position = trim(position);
  if (position.starts_with("sub")) return "subscript";
  if (position.find_first_not_of("-0.") == position.find('%')) return "baseline";
  return position.starts_with('-') ? "subscript" : "superscript";
}

}  // namespace

void StyleSheet::begin_style(const Element& element) {
  const std::string_view family = element.get_local("family");
  Family* styles = family == "table-cell" ? &cell_styles_
                   : family == "text"     ? &text_styles_
                   : family == "table"    ? &table_styles_
                                          : nullptr;
  // The automatic styles of styles.xml serve only the pages, and content.xml uses their names anew.
  if (styles == nullptr || (element.name_at(1) == "document-styles" && element.parent() != "styles")) return;
  const std::string name(element.get_local("name"));
  style_ = &((*styles)[name] = {});
  style_->parent = element.get_local("parent-style-name");
  style_->data_style = element.get_local("data-style-name");
  style_->master_page = element.get_local("master-page-name");
  memory_.add(2 * sizeof(Style) + name.size() + style_->parent.size() + style_->data_style.size() +
              style_->master_page.size());
}

void StyleSheet::open(const Element& element) {
  look_styles_.open(element);
  const std::string_view name = element.name();
  memory_.remove(text_.size());
  text_.clear();
  if (element.depth() == kStyleDepth) {
    is_in_data_style_ = DataStyles::is_data_style(name);
    if (is_in_data_style_) data_styles_.begin(element);
    if (name == "style") begin_style(element);
    if (name == "master-page") {
      memory_.add(2 * sizeof(Page) + element.get_local("name").size());
      page_ = &pages_[std::string(element.get_local("name"))];
    }
  } else if (is_in_data_style_) {
    data_styles_.open(element);
  } else if (page_text_) {
    if (name == "s") memory_.add(255);
    page_text_->open(element);
  } else if (page_ != nullptr && element.depth() == kStyleDepth + 1) {
    if ((name == "header" || name == "footer") && element.get_local("display") != "false")
      page_text_.emplace();
  } else if (style_ != nullptr) {
    if (name == "table-properties") style_->is_hidden = element.get_local("display") == "false";
    if (const auto position = element.find_local("text-position"))
      style_->alignment = alignment_of(*position);
  }
}

void StyleSheet::text(const Element& /*element*/, std::string_view piece) {
  if (is_in_data_style_ || page_text_) memory_.add(piece.size());
  if (is_in_data_style_) text_ += piece;
  if (page_text_) page_text_->text(piece);
}

void StyleSheet::close(const Element& element) {
  if (element.depth() == kStyleDepth) {
    is_in_data_style_ = false;
    style_ = nullptr;
    page_ = nullptr;
  } else if (is_in_data_style_) {
    data_styles_.close(element, text_);
  } else if (page_text_ && element.depth() == kStyleDepth + 1) {
    (element.name() == "header" ? page_->header : page_->footer) = page_text_->code();
    page_text_.reset();
  } else if (page_text_) {
    page_text_->close(element);
  }
}

std::string StyleSheet::data_style_of(const Style& style) const {
  // The bound ends a loop of parents.
  constexpr int kMostAncestors = 64;
  const Style* giver = &style;
  for (int step = 0; giver->data_style.empty() && step < kMostAncestors; ++step) {
    const auto parent = cell_styles_.find(giver->parent);
    if (parent == cell_styles_.end()) break;
    giver = &parent->second;
  }
  return giver->data_style;
}

void StyleSheet::finish() {
  std::unordered_map<std::string, std::uint32_t> format_ids{{"", 0}};
  look_styles_.finish();
  const auto emphasis_of = [&](std::string_view name) {
    return look_styles_.looks()[look_styles_.cell_style(name)].emphasis();
  };
  styles_.add_style(0, emphasis_of("Default"));
  for (auto& [name, style] : cell_styles_) {
    const auto [format, is_new] =
        format_ids.try_emplace(data_style_of(style), static_cast<std::uint32_t>(format_ids.size()));
    if (is_new) styles_.define_format(format->second, data_styles_.code_of(format->first));
    style.index = static_cast<std::uint32_t>(styles_.classes().size());
    styles_.add_style(format->second, emphasis_of(name));
  }
}

std::uint32_t StyleSheet::cell_style(std::string_view name) const {
  const auto found = cell_styles_.find(name);
  return found == cell_styles_.end() ? 0 : found->second.index;
}

std::string_view StyleSheet::alignment(std::string_view text_style) const {
  const auto found = text_styles_.find(text_style);
  return found == text_styles_.end() ? "" : found->second.alignment;
}

bool StyleSheet::is_hidden(std::string_view table_style) const {
  const auto found = table_styles_.find(table_style);
  return found != table_styles_.end() && found->second.is_hidden;
}

StyleSheet::Page StyleSheet::page(std::string_view table_style) const {
  const auto style = table_styles_.find(table_style);
  const auto found = style == table_styles_.end() ? pages_.end() : pages_.find(style->second.master_page);
  return found == pages_.end() ? Page() : found->second;
}

}  // namespace xlsx::ods
