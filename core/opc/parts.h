#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/container/package.h"
#include "core/model/sheet.h"
#include "core/xml/parser.h"

namespace xlsx {

struct PartVisitor {
  std::function<void(const Element&)> open;
  /// Called for an end tag, with the text since the tag before it.
  std::function<void(const Element&, std::string_view)> close = {};
};

/// Reads a whole part with expat. `role` says what it is, for messages.
void visit_part(Package& package, std::string_view part, std::string_view role, const PartVisitor& visitor);

struct Relationship {
  /// The last word of its type, which is the same in Strict and Transitional: "worksheet".
  std::string type;
  /// A part's name or, for a hyperlink or an external target, the address as it is written.
  std::string target;
};

/// The kind of the sheet that has this relationship, which may be null.
SheetKind sheet_kind(const Relationship* relationship);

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
