#pragma once

#include <functional>
#include <list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/xml/markup.h"

namespace xlsx {

/// An XML element that keeps its bytes, so that it is written back as it was read but for what was changed.
/// Names of elements are local, without a prefix. A reference to a node stays valid until that node is
/// removed.
class Node {
 public:
  /// A node without a name, whose children are whatever `xml` holds. See markup.h for what that must be.
  static Node parse(std::string_view xml);
  /// The first element in `xml`.
  static Node parse_element(std::string_view xml);

  /// Empty for text, a comment, and what parse() gives.
  [[nodiscard]] std::string_view name() const;
  /// With its colon; empty if there is none.
  [[nodiscard]] std::string_view prefix() const;

  /// An attribute's name has its prefix, and `*:id` takes any. Values are text, not XML.
  [[nodiscard]] std::optional<std::string> find(std::string_view attribute) const;
  [[nodiscard]] std::string get(std::string_view attribute) const { return find(attribute).value_or(""); }
  void set(std::string_view attribute, std::string_view value);
  void unset(std::string_view attribute);

  /// The character data directly inside it.
  [[nodiscard]] std::string text() const;
  void set_text(std::string_view text);

  /// The first child element of that name, or of any if it is empty. Null if there is none.
  Node* child(std::string_view name = {});
  std::vector<Node*> children(std::string_view name = {});
  /// Elements of that name at any depth, in the order of the document.
  std::vector<Node*> descendants(std::string_view name);

  /// These add one element, which is given as XML without prefixes and takes this node's.
  Node& append(std::string_view xml) { return insert(children_.end(), xml); }
  /// `order` is the schema's order of the children.
  Node& add_in_order(std::string_view xml, std::span<const std::string_view> order);
  /// The child of that name, added empty if there is none.
  Node& ensure(std::string_view name, std::span<const std::string_view> order);
  /// Adds a node as it is.
  Node& adopt(Node node) { return children_.emplace_back(std::move(node)); }
  void remove_if(const std::function<bool(Node&)>& is_unwanted);
  void remove(std::string_view name);
  /// Takes this node out of its document, without a search among its siblings.
  void erase() { *this = Node(); }

  void write(std::string& out) const;
  [[nodiscard]] std::string to_xml() const;
  /// The bytes before and after the content of `inner`, which is somewhere inside this node.
  [[nodiscard]] std::pair<std::string, std::string> xml_around(Node& inner) const;

 private:
  struct AttributeBytes {
    std::size_t start;
    std::size_t value_start;
    std::size_t value_end;
  };

  [[nodiscard]] bool is_element() const {
    return is_ == Markup::Is::kStartTag || is_ == Markup::Is::kEmptyTag;
  }
  [[nodiscard]] std::optional<AttributeBytes> locate(std::string_view attribute) const;
  void read_children(std::string_view& xml);
  Node& insert(std::list<Node>::iterator place, std::string_view xml);
  void take_prefix(std::string_view prefix);

  Markup::Is is_ = Markup::Is::kOther;
  /// The start tag of an element, or all of anything else.
  std::string bytes_;
  std::string end_tag_;
  std::list<Node> children_;
};

}  // namespace xlsx
