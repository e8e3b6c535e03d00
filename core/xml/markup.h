#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace xlsx {

// XML as bytes, for edits that leave the rest as it was. The input must be well-formed UTF-8, which XmlParser
// checks.

struct Markup {
  enum class Is : std::uint8_t { kStartTag, kEmptyTag, kEndTag, kText, kCdata, kOther };
  Is is;
  std::string_view bytes;

  /// Of a tag, with any prefix.
  [[nodiscard]] std::string_view full_name() const;
  [[nodiscard]] std::string_view name() const { return full_name().substr(full_name().find(':') + 1); }
};

/// The tag, text or comment that `xml` starts with. Nothing if it is empty or cuts a tag or comment short.
std::optional<Markup> first_markup(std::string_view xml);

/// The bytes of an attribute's value within a tag, which lie in `tag`.
std::optional<std::string_view> find_attribute(std::string_view tag, std::string_view name);

/// `text` as character data or an attribute's value. It must have only characters that XML allows.
std::string escape_xml(std::string_view text);
std::string unescape_xml(std::string_view xml);

}  // namespace xlsx
