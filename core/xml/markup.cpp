#include "core/xml/markup.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.h"
#include "core/intl/unicode.h"

namespace xlsx {

namespace {

constexpr std::array<std::pair<char, std::string_view>, 8> kEscapes{{{'&', "&amp;"},
                                                                     {'<', "&lt;"},
                                                                     {'>', "&gt;"},
                                                                     {'"', "&quot;"},
                                                                     {'\t', "&#9;"},
                                                                     {'\n', "&#10;"},
                                                                     {'\r', "&#13;"},
                                                                     {'\'', "&apos;"}}};

std::optional<Markup> markup_until(std::string_view xml, std::string_view end, Markup::Is is) {
  const std::size_t at = xml.find(end, 2);
  return at == std::string_view::npos ? std::nullopt
                                      : std::optional(Markup{is, xml.substr(0, at + end.size())});
}

}  // namespace

std::string_view Markup::full_name() const {
  const std::string_view rest = bytes.substr(is == Is::kEndTag ? 2 : 1);
  std::size_t size = 0;
  while (size < rest.size() && rest[size] != '>' && rest[size] != '/' && !is_ascii_space(rest[size])) ++size;
  return rest.substr(0, size);
}

std::optional<Markup> first_markup(std::string_view xml) {
  using Is = Markup::Is;
  if (xml.empty()) return std::nullopt;
  if (xml[0] != '<') return Markup{Is::kText, xml.substr(0, xml.find('<'))};
  if (xml.size() < 2) return std::nullopt;
  if (xml[1] == '/') return markup_until(xml, ">", Is::kEndTag);
  if (xml[1] == '?') return markup_until(xml, "?>", Is::kOther);
  if (xml[1] == '!')
    return xml.starts_with("<![") ? markup_until(xml, "]]>", Is::kCdata)
                                  : markup_until(xml, "-->", Is::kOther);
  for (std::size_t at = 1; at < xml.size(); ++at) {
    if (xml[at] == '>')
      return Markup{xml[at - 1] == '/' ? Is::kEmptyTag : Is::kStartTag, xml.substr(0, at + 1)};
    if (xml[at] == '"' || xml[at] == '\'') at = std::min(xml.find(xml[at], at + 1), xml.size());
  }
  return std::nullopt;
}

std::optional<std::string_view> find_attribute(std::string_view tag, std::string_view name) {
  const char* const end = tag.data() + tag.size();
  for (const char* at = tag.data(); at != end;) {
    const char* quote = at;
    while (quote != end && *quote != '"' && *quote != '\'') ++quote;
    if (quote == end) break;
    const char* close = quote + 1;
    while (close != end && *close != *quote) ++close;
    if (close == end) break;
    std::string_view before(at, quote);
    while (!before.empty() && (before.back() == '=' || is_ascii_space(before.back())))
      before.remove_suffix(1);
    if (before.size() > name.size() && before.ends_with(name) &&
        is_ascii_space(before[before.size() - name.size() - 1]))
      return std::string_view(quote + 1, close);
    at = close + 1;
  }
  return std::nullopt;
}

std::string escape_xml(std::string_view text) {
  std::string xml;
  for (const char c : text) {
    const auto* escape =
        std::find_if(kEscapes.begin(), kEscapes.end(), [&](const auto& any) { return any.first == c; });
    xml += escape == kEscapes.end() || c == '\'' ? std::string_view(&c, 1) : escape->second;
  }
  return xml;
}

std::string unescape_xml(std::string_view xml) {
  std::string text;
  for (std::size_t at = 0; (at = xml.find('&')) != std::string_view::npos;) {
    text += xml.substr(0, at);
    std::string_view entity = xml.substr(at, std::min(xml.find(';', at), xml.size()) + 1 - at);
    xml.remove_prefix(at + entity.size());
    const auto* escape =
        std::find_if(kEscapes.begin(), kEscapes.end(), [&](const auto& any) { return any.second == entity; });
    if (escape != kEscapes.end()) {
      text += escape->first;
    } else if (consume(entity, "&#")) {
      const int base = consume(entity, "x") ? 16 : 10;
      append_utf8(text,
                  parse_integer<std::uint32_t>(entity.substr(0, entity.size() - 1), base).value_or(0xFFFD));
    }
  }
  return text += xml;
}

}  // namespace xlsx
