#include "core/xml/node.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"

namespace xlsx {

Node Node::parse(std::string_view xml) {
  Node document;
  document.read_children(xml);
  return document;
}

Node Node::parse_element(std::string_view xml) { return std::move(*parse(xml).child()); }

void Node::read_children(std::string_view& xml) {
  while (const std::optional<Markup> markup = first_markup(xml)) {
    xml.remove_prefix(markup->bytes.size());
    if (markup->is == Markup::Is::kEndTag) {
      end_tag_ = markup->bytes;
      return;
    }
    Node& node = children_.emplace_back();
    node.is_ = markup->is;
    node.bytes_ = markup->bytes;
    if (markup->is == Markup::Is::kStartTag) node.read_children(xml);
  }
}

std::string_view Node::name() const { return is_element() ? Markup{is_, bytes_}.name() : ""; }

std::string_view Node::prefix() const {
  const std::string_view full_name = is_element() ? Markup{is_, bytes_}.full_name() : "";
  return full_name.substr(0, full_name.find(':') + 1);
}

std::optional<Node::AttributeBytes> Node::locate(std::string_view attribute) const {
  const std::string_view tag = is_element() ? std::string_view(bytes_) : "";
  const bool takes_any_prefix = consume(attribute, "*");
  for (std::size_t start = 1 + prefix().size() + name().size(); start < tag.size();) {
    const std::size_t equals = tag.find('=', start);
    if (equals == std::string_view::npos) break;
    const std::size_t quote = tag.find_first_of("\"'", equals);
    const std::size_t end = quote < tag.size() ? tag.find(tag[quote], quote + 1) : quote;
    if (end == std::string_view::npos) break;
    const std::string_view found = trim(tag.substr(start, equals - start));
    if (takes_any_prefix ? found.ends_with(attribute) && !found.starts_with("xmlns:") : found == attribute)
      return AttributeBytes{start, quote + 1, end};
    start = end + 1;
  }
  return std::nullopt;
}

std::optional<std::string> Node::find(std::string_view attribute) const {
  const auto place = locate(attribute);
  if (!place) return std::nullopt;
  return unescape_xml(
      std::string_view(bytes_).substr(place->value_start, place->value_end - place->value_start));
}

void Node::set(std::string_view attribute, std::string_view value) {
  if (find(attribute) == value) return;
  const std::string quoted = '"' + escape_xml(value) + '"';
  if (const auto place = locate(attribute)) {
    bytes_.replace(place->value_start - 1, place->value_end + 2 - place->value_start, quoted);
  } else {
    bytes_.insert(bytes_.size() - (is_ == Markup::Is::kEmptyTag ? 2 : 1),
                  fmt::format(" {}={}", attribute, quoted));
  }
}

void Node::unset(std::string_view attribute) {
  if (const auto place = locate(attribute)) bytes_.erase(place->start, place->value_end + 1 - place->start);
}

std::string Node::text() const {
  constexpr std::size_t kCdataStart = 9;
  constexpr std::size_t kCdataEnd = 3;
  std::string text;
  for (const Node& node : children_) {
    if (node.is_ == Markup::Is::kText) text += unescape_xml(node.bytes_);
    if (node.is_ == Markup::Is::kCdata)
      text += node.bytes_.substr(kCdataStart, node.bytes_.size() - kCdataStart - kCdataEnd);
  }
  return text;
}

void Node::set_text(std::string_view text) {
  if (this->text() == text) return;
  children_.clear();
  Node& node = children_.emplace_back();
  node.is_ = Markup::Is::kText;
  node.bytes_ = escape_xml(text);
}

Node* Node::child(std::string_view name) {
  for (Node& node : children_) {
    if (node.is_element() && (name.empty() || node.name() == name)) return &node;
  }
  return nullptr;
}

std::vector<Node*> Node::children(std::string_view name) {
  std::vector<Node*> found;
  for (Node& node : children_) {
    if (node.is_element() && (name.empty() || node.name() == name)) found.push_back(&node);
  }
  return found;
}

std::vector<Node*> Node::descendants(std::string_view name) {
  std::vector<Node*> found;
  for (Node& node : children_) {
    if (node.name() == name) found.push_back(&node);
    for (Node* inner : node.descendants(name)) found.push_back(inner);
  }
  return found;
}

void Node::take_prefix(std::string_view prefix) {
  if (!is_element() || locate("xmlns")) return;
  if (this->prefix().empty()) {
    bytes_.insert(1, prefix);
    if (!end_tag_.empty()) end_tag_.insert(2, prefix);
  }
  for (Node& node : children_) node.take_prefix(prefix);
}

Node& Node::insert(std::list<Node>::iterator place, std::string_view xml) {
  Node& node = *children_.insert(place, parse_element(xml));
  if (!prefix().empty()) node.take_prefix(prefix());
  return node;
}

Node& Node::add_in_order(std::string_view xml, std::span<const std::string_view> order) {
  const auto own = std::find(order.begin(), order.end(), first_markup(xml)->name());
  const auto comes_later = [&](Node& node) {
    // Alternative content stands where the element inside it would.
    Node* choice = node.name() == "AlternateContent" ? node.child() : nullptr;
    const Node* element = choice != nullptr && choice->child() != nullptr ? choice->child() : &node;
    const auto other = std::find(order.begin(), order.end(), element->name());
    return other != order.end() && other > own;
  };
  return insert(std::find_if(children_.begin(), children_.end(), comes_later), xml);
}

Node& Node::ensure(std::string_view name, std::span<const std::string_view> order) {
  Node* found = child(name);
  return found != nullptr ? *found : add_in_order(fmt::format("<{}/>", name), order);
}

void Node::remove_if(const std::function<bool(Node&)>& is_unwanted) {
  children_.remove_if([&](Node& node) { return node.is_element() && is_unwanted(node); });
}

void Node::remove(std::string_view name) {
  remove_if([&](const Node& node) { return node.name() == name; });
}

void Node::write(std::string& out) const {
  out += bytes_;
  const bool has_got_content = is_ == Markup::Is::kEmptyTag && !children_.empty();
  if (has_got_content) out.erase(out.size() - 2, 1);
  for (const Node& node : children_) node.write(out);
  out += has_got_content ? fmt::format("</{}{}>", prefix(), name()) : end_tag_;
}

std::string Node::to_xml() const {
  std::string out;
  write(out);
  return out;
}

std::pair<std::string, std::string> Node::xml_around(Node& inner) const {
  // XML has no such byte.
  inner.children_.clear();
  inner.children_.emplace_back().bytes_.assign(1, '\0');
  const std::string xml = to_xml();
  inner.children_.clear();
  const std::size_t place = xml.find('\0');
  return {xml.substr(0, place), xml.substr(place + 1)};
}

}  // namespace xlsx
