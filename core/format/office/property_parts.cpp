#include "core/format/office/property_parts.h"

#include <array>

#include "core/base/iso.h"
#include "core/base/text.h"
#include "core/model/cell_values.h"
#include "core/opc/escapes.h"

namespace xlsx {
namespace {

/// The element that holds each built-in property, and our name for it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 13> kPropertyElements{{
    {"title", "title"},
    {"subject", "subject"},
    {"creator", "authors"},
    {"keywords", "keywords"},
    {"description", "comments"},
    {"category", "category"},
    {"revision", "revision"},
    {"created", "created"},
    {"modified", "modified"},
    {"lastModifiedBy", "last_modified_by"},
    {"Company", "company"},
    {"Manager", "manager"},
    {"Application", "application"},
}};

Value custom_value(std::string_view type, std::string_view text) {
  if (type == "filetime" || type == "date") return timestamp_or_text(text);
  if (type == "bool") return Value::of_boolean(is_xml_true(lower_ascii(trim(text))));
  const bool is_number = type.starts_with('i') || type.starts_with("ui") || type.starts_with('r') ||
                         type == "decimal" || type == "cy";
  return (is_number ? parse_number_cell(trim(text)) : std::nullopt).value_or(Value::of_text(text));
}

void visit_properties(Package& package, const Relationships& of_package,
                      std::initializer_list<std::string_view> types, const PartVisitor& visitor) {
  for (const std::string_view type : types) {
    const std::string part = of_package.first_target(type);
    if (package.has_part(part)) visit_part(package, part, "the properties", visitor);
  }
}

std::vector<Property> read_builtin_properties(Package& package, const Relationships& of_package) {
  std::vector<Property> properties;
  Reservation memory(package.resources(), "the properties");
  const auto close = [&](const Element& element, std::string_view stored) {
    for (const auto& [element_name, name] : kPropertyElements) {
      if (element.depth() != 2 || element.name() != element_name || stored.empty()) continue;
      memory.add(2 * sizeof(Property) + stored.size());
      const std::string text = unescaped(stored);
      const bool is_moment = name == "created" || name == "modified";
      properties.push_back({std::string(name), is_moment ? timestamp_or_text(text) : Value::of_text(text)});
    }
  };
  visit_properties(package, of_package, {"core-properties", "extended-properties", "extendedProperties"},
                   {{}, close});
  return properties;
}

std::vector<Property> read_custom_properties(Package& package, const Relationships& of_package) {
  std::vector<Property> properties;
  Reservation memory(package.resources(), "the properties");
  std::string name;
  const auto open = [&](const Element& element) {
    if (element.depth() == 2) name = unescaped(element.get("name"));
  };
  const auto close = [&](const Element& element, std::string_view text) {
    if (element.depth() != 3) return;
    memory.add(2 * sizeof(Property) + name.size() + text.size());
    properties.push_back({name, custom_value(element.name(), unescaped(text))});
  };
  visit_properties(package, of_package, {"custom-properties", "customProperties"}, {open, close});
  return properties;
}

}  // namespace

Value timestamp_or_text(std::string_view text) {
  const auto moment = parse_iso(trim(text));
  if (!moment || !kCalendarKinds.has(moment->kind)) return Value::of_text(text);
  const std::int64_t utc = moment->integer - moment->offset() * kSecond;
  return is_in_calendar(utc) ? Value::of(Kind::kTimestamp, utc) : Value::of_text(text);
}

std::vector<Property> read_property_parts(Package& package, const Relationships& of_package,
                                          PropertySet set) {
  return set == PropertySet::kCustom ? read_custom_properties(package, of_package)
                                     : read_builtin_properties(package, of_package);
}

}  // namespace xlsx
