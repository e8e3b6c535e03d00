#include "core/format/ods/meta.h"

#include <array>
#include <string>
#include <utility>

#include "core/base/iso.h"
#include "core/model/cell_values.h"
#include "core/opc/parts.h"

namespace xlsx::ods {

namespace {

/// The element that holds each built-in property, and our name for it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kMetaElements{{
    {"title", "title"},
    {"subject", "subject"},
    {"initial-creator", "authors"},
    {"keyword", "keywords"},
    {"description", "comments"},
    {"editing-cycles", "revision"},
    {"creation-date", "created"},
    {"date", "modified"},
    {"creator", "last_modified_by"},
    {"generator", "application"},
}};

Value meta_value(std::string_view type, std::string_view text) {
  if (type == "boolean") return Value::of_boolean(is_xml_true(trim(text)));
  if (type == "float") return parse_number_cell(trim(text)).value_or(Value::of_text(text));
  const auto moment = type == "date" ? parse_iso(trim(text)) : std::nullopt;
  if (!moment || !kCalendarKinds.has(moment->kind)) return Value::of_text(text);
  const std::int64_t utc = moment->integer - moment->offset() * kSecond;
  return is_in_calendar(utc) ? Value::of(Kind::kTimestamp, utc) : Value::of_text(text);
}

void add_user_property(const std::string& name, std::string_view type, std::string_view text, PropertySet set,
                       std::vector<Property>& properties) {
  // OpenDocument has no place of its own for these three.
  const std::string lower = lower_ascii(name);
  const bool is_builtin = lower == "category" || lower == "company" || lower == "manager";
  if (set == PropertySet::kCustom) properties.push_back({name, meta_value(type, text)});
  if (set == PropertySet::kBuiltin && is_builtin && !text.empty())
    properties.push_back({lower, Value::of_text(text)});
}

}  // namespace

std::vector<Property> read_meta(ByteStream& stream, Resources& resources, PropertySet set) {
  std::vector<Property> properties;
  Reservation memory(resources, "the properties");
  std::string own_name;
  std::string own_type;
  std::string keywords;
  const auto open = [&](const Element& element) {
    own_name = element.get_local("name");
    own_type = element.get_local("value-type");
  };
  const auto close = [&](const Element& element, std::string_view text) {
    if (element.parent() != "meta" && element.parent() != "keywords") return;
    // A flat document holds its charts, which have properties of their own.
    if (element.depth() > 1 && element.name_at(2) == "body") return;
    memory.add(2 * sizeof(Property) + own_name.size() + text.size());
    if (element.name() == "user-defined") {
      add_user_property(own_name, own_type, text, set, properties);
    }
    for (const auto& [element_name, name] : kMetaElements) {
      if (set != PropertySet::kBuiltin || element.name() != element_name || text.empty()) continue;
      if (name == "keywords") {
        keywords.append(keywords.empty() ? "" : ", ").append(text);
      } else {
        properties.push_back(
            {std::string(name), meta_value(name == "created" || name == "modified" ? "date" : "", text)});
      }
    }
  };
  visit_stream(stream, resources, {open, close});
  if (!keywords.empty()) properties.push_back({"keywords", Value::of_text(keywords)});
  return properties;
}

}  // namespace xlsx::ods
