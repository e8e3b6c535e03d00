#include "core/value/json_shape.h"

#include <algorithm>

#include "core/base/decimal.h"
#include "core/base/iso.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/intl/unicode.h"
#include "core/value/matrix.h"

namespace xlsx {
namespace {

using Is = Json::Is;

bool is_number_of_type(std::string_view text, const Type& type) {
  const auto number = Decimal::parse(text);
  if (!number) return false;
  if (type.family() != Family::kInteger) {
    return type.length == 0 || number->magnitude() <= static_cast<int>(type.length - type.scale);
  }
  const auto whole = number->to_integer();
  const std::int64_t rest = whole ? *whole >> (integer_bits(Profile::kStandard, type.id) - 1) : 1;
  return rest == 0 || rest == -1;
}

bool is_string_of_type(std::string_view text, const Type& type) {
  if (!type.is_temporal()) return type.length == 0 || count_characters(text) <= type.length;
  const auto moment = parse_iso(text);
  const bool wants_clock = type.id == TypeId::kTime || type.id == TypeId::kDuration;
  return moment && kClockKinds.has(moment->kind) == wants_clock;
}

bool is_json_of_type(const Json& json, const Type& type) {
  const bool is_number = json.is == Is::kNumber;
  if (type.id == TypeId::kAny || type.id == TypeId::kJson) return true;
  if (type.id == TypeId::kArray) return json.is == Is::kArray;
  if (type.id == TypeId::kBoolean) return json.is == Is::kBoolean;
  if (type.family() == Family::kJson) return json.is == Is::kObject;
  if (type.is_number()) return is_number && is_number_of_type(json.text, type);
  return (json.is == Is::kString && is_string_of_type(json.text, type)) ||
         (is_number && type.id == TypeId::kDuration);
}

/// The type of an item of an array, a map or a struct. Null if its key has no place there.
const Type* type_of_item(const Json& item, const Type& type) {
  if (type.id == TypeId::kStruct) {
    const auto field = std::ranges::find_if(
        type.members, [&](const Type& member) { return equals_ignoring_case(member.field_name, item.key); });
    return field != type.members.end() ? &*field : nullptr;
  }
  const Type& key = type.members.front();
  const bool fits = type.id != TypeId::kMap ||
                    (key.is_number() ? is_number_of_type(item.key, key) : is_string_of_type(item.key, key));
  return fits ? &type.members.back() : nullptr;
}

bool has_shape(const Json& json, const Type& type) {
  return is_json_of_type(json, type) &&
         (type.members.empty() || std::ranges::all_of(json.items, [&](const Json& item) {
            const Type* member = type_of_item(item, type);
            return member != nullptr && (item.is == Is::kNull || has_shape(item, *member));
          }));
}

std::size_t levels_of(const Type& type) {
  std::size_t levels = 0;
  for (const Type& member : type.members) levels = std::max(levels, levels_of(member) + 1);
  return levels;
}

}  // namespace

bool has_json_shape(std::string_view text, const Type& type) {
  const auto json = parse_json(text, levels_of(type));
  return json && has_shape(*json, type);
}

}  // namespace xlsx
