#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "core/xml/node.h"

namespace xlsx {

/// `kind` is such as `spreadsheetml.worksheet` or `drawingml.chart`.
std::string content_type_of(std::string_view kind);

/// Reads and changes a package's list of content types, whose root must outlive this.
class ContentTypes {
 public:
  explicit ContentTypes(Node& root);

  /// Empty if the part has none of its own.
  [[nodiscard]] std::string of(const std::string& part) const;
  void set(const std::string& part, std::string_view content_type);
  /// Sets the one that goes with the type of a relationship to the part, if that is known.
  void infer(const std::string& part, std::string_view relationship_type);
  void remove(const std::string& part);
  /// Does nothing if the extension has a content type.
  void declare_extension(std::string_view extension, std::string_view content_type);

 private:
  Node& root_;
  std::map<std::string, Node*> overrides_;
  /// Those that are known to have a content type.
  std::set<std::string> extensions_;
};

}  // namespace xlsx
