#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/address.h"
#include "core/base/text.h"
#include "core/xml/node.h"

// Attributes and lists as the parts of a workbook spell them.
namespace xlsx {

/// 0 if it is absent.
inline std::uint32_t number_in(const Node& element, std::string_view attribute) {
  return parse_integer<std::uint32_t>(element.get(attribute)).value_or(0);
}

inline bool is_set(const Node& element, std::string_view attribute) {
  const std::string value = element.get(attribute);
  return value == "1" || value == "true";
}

inline std::optional<Area> area_in(const Node& element, std::string_view attribute) {
  return parse_area(element.get(attribute));
}

/// The elements in the child `list` of `parent`.
inline std::vector<Node*> items_of(Node& parent, std::string_view list) {
  Node* found = parent.child(list);
  return found != nullptr ? found->children() : std::vector<Node*>();
}

/// After items were added or erased: mends the list's `count`, if it has one. The schemas allow no list to be
/// empty, so such a one is erased.
inline void recount(Node& list) {
  const std::size_t count = list.children().size();
  if (count == 0) {
    list.erase();
  } else if (list.find("count")) {
    list.set("count", std::to_string(count));
  }
}

}  // namespace xlsx
