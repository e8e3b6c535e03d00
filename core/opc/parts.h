#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/container/package.h"
#include "core/xml/parser.h"

namespace xlsx {

struct PartVisitor {
  std::function<void(const Element&)> open;
  /// Called for an end tag, with the text since the tag before it.
  std::function<void(const Element&, std::string_view)> close = {};
};

/// Reads a whole part with expat. `role` says what it is, for messages.
void visit_part(Package& package, std::string_view part, std::string_view role, const PartVisitor& visitor);

void visit_stream(ByteStream& stream, Resources& resources, const PartVisitor& visitor);
void parse_stream(ByteStream& stream, const Resources& resources, XmlHandler& handler);

/// With its last slash; empty at the top of the package.
std::string_view folder_of_part(std::string_view part);
/// The part that lists the relationships of this one.
std::string links_part_of(std::string_view part);

struct Relationship {
  std::string id;
  /// The last word of its type, which is the same in Strict and Transitional: "worksheet".
  std::string type;
  /// Empty for a hyperlink or an external target, which has an address as it is written.
  std::string part;
  std::string address{};

  [[nodiscard]] const std::string& target() const { return part.empty() ? address : part; }
};

/// Reads an Element or a Node in the relationships of the part `from`.
Relationship read_relationship(const auto& entry, std::string_view from, const auto& has_part) {
  const std::string type(entry.get("Type"));
  Relationship item{std::string(entry.get("Id")), type.substr(type.rfind('/') + 1), ""};
  if (item.type == "hyperlink" || entry.get("TargetMode") == "External") {
    item.address = entry.get("Target");
  } else {
    item.part = resolve_part_name(folder_of_part(from), std::string(entry.get("Target")));
    if (!has_part(item.part)) item.part = percent_decoded(item.part);
  }
  return item;
}

/// What a part refers to. The package's own relationships are those of the part "".
class Relationships {
 public:
  Relationships(Package& package, std::string_view part);

  /// Null if there is none.
  [[nodiscard]] const Relationship* find(std::string_view id) const;
  [[nodiscard]] std::vector<std::string> targets(std::string_view type) const;
  /// Empty if there is none.
  [[nodiscard]] std::string first_target(std::string_view type) const;

 private:
  std::vector<Relationship> items_;
  std::unordered_map<std::string, std::size_t> by_id_;
  /// The key is the type in lower case.
  std::unordered_map<std::string, std::vector<std::size_t>> by_type_;
  Reservation memory_;
};

}  // namespace xlsx
