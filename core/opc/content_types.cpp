#include "core/opc/content_types.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/base/text.h"
#include "core/container/directory.h"
#include "core/container/package.h"

namespace xlsx {

namespace {

/// By the type of the relationship that leads to a part.
constexpr auto kContentKinds = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"worksheet", "spreadsheetml.worksheet"},
     {"chartsheet", "spreadsheetml.chartsheet"},
     {"styles", "spreadsheetml.styles"},
     {"sharedStrings", "spreadsheetml.sharedStrings"},
     {"table", "spreadsheetml.table"},
     {"comments", "spreadsheetml.comments"},
     {"calcChain", "spreadsheetml.calcChain"},
     {"drawing", "drawing"},
     {"chart", "drawingml.chart"},
     {"theme", "theme"},
     {"extended-properties", "extended-properties"}});

std::string override_key(const std::string& part) { return entry_key(percent_decoded(part)); }

}  // namespace

std::string content_type_of(std::string_view kind) {
  return fmt::format("application/vnd.openxmlformats-officedocument.{}+xml", kind);
}

ContentTypes::ContentTypes(Node& root) : root_(root) {
  for (Node* entry : root.children("Override"))
    overrides_.emplace(override_key(entry->get("PartName")), entry);
}

std::string ContentTypes::of(const std::string& part) const {
  const auto found = overrides_.find(override_key(part));
  return found != overrides_.end() ? found->second->get("ContentType") : "";
}

void ContentTypes::set(const std::string& part, std::string_view content_type) {
  Node*& entry = overrides_[override_key(part)];
  if (entry == nullptr) entry = &root_.append(fmt::format(R"(<Override PartName="/{}"/>)", escape_xml(part)));
  entry->set("ContentType", content_type);
}

void ContentTypes::infer(const std::string& part, std::string_view relationship_type) {
  for (const auto& [type, kind] : kContentKinds) {
    if (type == relationship_type) set(part, content_type_of(kind));
  }
}

void ContentTypes::remove(const std::string& part) {
  if (const auto entry = overrides_.extract(override_key(part))) entry.mapped()->erase();
}

void ContentTypes::declare_extension(std::string_view extension, std::string_view content_type) {
  constexpr auto kOrder = std::to_array<std::string_view>({"Default", "Override"});
  if (!extensions_.emplace(extension).second) return;
  for (const Node* entry : root_.children("Default")) {
    if (equals_ignoring_case(entry->get("Extension"), extension)) return;
  }
  root_.add_in_order(
      fmt::format(R"(<Default Extension="{}" ContentType="{}"/>)", escape_xml(extension), content_type),
      kOrder);
}

}  // namespace xlsx
