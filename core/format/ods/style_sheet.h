#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/format/ods/data_styles.h"
#include "core/format/ods/look_styles.h"
#include "core/format/ods/page_text.h"
#include "core/model/styles.h"
#include "core/xml/parser.h"

namespace xlsx::ods {

/// Styles and master pages are the children of the root's children.
inline constexpr std::size_t kStyleDepth = 3;

/// The styles of a document. It is given styles.xml and then content.xml. After finish(), any thread may ask
/// it.
class StyleSheet final : public XmlHandler {
 public:
  struct Page {
    std::string header;
    std::string footer;
  };

  explicit StyleSheet(Resources& resources)
      : data_styles_(resources),
        look_styles_(resources),
        styles_(resources),
        memory_(resources, "the styles") {}

  void open(const Element& element) override;
  void close(const Element& element) override;
  void text(const Element& element, std::string_view piece) override;
  void finish();

  [[nodiscard]] const Styles& styles() const { return styles_; }
  [[nodiscard]] const LookStyles& look_styles() const { return look_styles_; }
  /// A position in styles(). A name that is unknown gives 0, which is General.
  [[nodiscard]] std::uint32_t cell_style(std::string_view name) const;
  /// "superscript", "subscript" or "baseline"; empty if the text style says nothing of it.
  [[nodiscard]] std::string_view alignment(std::string_view text_style) const;
  [[nodiscard]] bool is_hidden(std::string_view table_style) const;
  [[nodiscard]] Page page(std::string_view table_style) const;

 private:
  struct Style {
    std::string parent;
    std::string data_style;
    std::string master_page;
    std::string_view alignment;
    bool is_hidden = false;
    std::uint32_t index = 0;
  };
  using Family = std::map<std::string, Style, std::less<>>;

  void begin_style(const Element& element);
  [[nodiscard]] std::string data_style_of(const Style& style) const;

  Family cell_styles_;
  Family text_styles_;
  Family table_styles_;
  std::map<std::string, Page, std::less<>> pages_;
  DataStyles data_styles_;
  LookStyles look_styles_;
  Styles styles_;

  Style* style_ = nullptr;
  Page* page_ = nullptr;
  std::optional<PageText> page_text_;
  bool is_in_data_style_ = false;
  std::string text_;
  Reservation memory_;
};

}  // namespace xlsx::ods
