#include "core/format/xls/property_sets.h"

#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <string>

#include "core/base/error.h"
#include "core/format/biff/stored_values.h"
#include "core/format/xls/encodings.h"
#include "core/format/xls/records.h"
#include "core/model/cell_values.h"

namespace xlsx {
namespace {

// The first four bytes of the id of each kind of section.
constexpr std::uint32_t kSummarySection = 0xF29F85E0;
constexpr std::uint32_t kDocumentSection = 0xD5CDD502;
constexpr std::uint32_t kCustomSection = 0xD5CDD505;

struct KnownProperty {
  std::uint32_t section;
  std::uint32_t id;
  std::string_view name;
};
constexpr auto kKnownProperties = std::to_array<KnownProperty>({
    {kSummarySection, 2, "title"},
    {kSummarySection, 3, "subject"},
    {kSummarySection, 4, "authors"},
    {kSummarySection, 5, "keywords"},
    {kSummarySection, 6, "comments"},
    {kSummarySection, 8, "last_modified_by"},
    {kSummarySection, 9, "revision"},
    {kSummarySection, 12, "created"},
    {kSummarySection, 13, "modified"},
    {kSummarySection, 18, "application"},
    {kDocumentSection, 2, "category"},
    {kDocumentSection, 14, "manager"},
    {kDocumentSection, 15, "company"},
});

std::string_view property_bytes(std::string_view bytes, std::uint64_t place, std::uint64_t size) {
  if (place + size > bytes.size()) fail("the workbook is damaged: its properties are cut short");
  return bytes.substr(place, size);
}

template <typename Number>
Number property_number(std::string_view bytes, std::uint64_t place) {
  return number_at<Number>(property_bytes(bytes, place, sizeof(Number)).data());
}

OwnedValue moment_property(std::optional<std::int64_t> moment) {
  return moment && is_in_calendar(*moment) ? Value::of(Kind::kTimestamp, *moment) : Value();
}

OwnedValue real_property(double number) { return std::isfinite(number) ? number_cell(number) : Value(); }

/// Values by their ids. Id 0 is a dictionary of names, and id 1 the code page.
class PropertySection {
 public:
  PropertySection(std::string_view bytes, Reservation& memory) : bytes_(bytes), memory_(memory) {
    const auto count = get<std::uint32_t>(4);
    for (std::uint64_t i = 0; i < count; ++i) {
      memory_.add(sizeof(Property));
      places_.emplace(get<std::uint32_t>(8 + 8 * i), get<std::uint32_t>(12 + 8 * i));
    }
    if (const auto place = places_.find(1); place != places_.end())
      code_page_ = get<std::uint16_t>(place->second + 4);
  }

  /// Blank if there is none, or if it is of a type that no cell has.
  [[nodiscard]] OwnedValue value(std::uint32_t id) const {
    const auto place = places_.find(id);
    return place == places_.end() ? OwnedValue()
                                  : value_at(get<std::uint16_t>(place->second), place->second + 4);
  }

  [[nodiscard]] std::map<std::uint32_t, std::string> names() const {
    std::map<std::uint32_t, std::string> names;
    const auto dictionary = places_.find(0);
    if (dictionary == places_.end()) return names;
    std::uint64_t place = dictionary->second + 4;
    for (auto count = get<std::uint32_t>(dictionary->second); count > 0; --count) {
      const std::uint64_t size = std::uint64_t{get<std::uint32_t>(place + 4)} * (is_wide() ? 2 : 1);
      names.emplace(get<std::uint32_t>(place), text_at(place + 8, size, is_wide()));
      place += 8 + size + (is_wide() ? size % 4 : 0);
    }
    return names;
  }

 private:
  enum Type : std::uint8_t {
    kInt16 = 2,
    kInt32 = 3,
    kFloat = 4,
    kDouble = 5,
    kSerialDate = 7,
    kBoolean = 11,
    kUnsigned16 = 18,
    kUnsigned32 = 19,
    kInt64 = 20,
    kInt = 22,
    kString = 30,
    kWideString = 31,
    kFileTime = 64,
  };

  template <typename Number>
  [[nodiscard]] Number get(std::uint64_t place) const {
    return property_number<Number>(bytes_, place);
  }
  [[nodiscard]] bool is_wide() const { return code_page_ == 1200; }

  [[nodiscard]] std::string text_at(std::uint64_t place, std::uint64_t size, bool is_utf16) const {
    const std::string_view bytes = property_bytes(bytes_, place, size);
    memory_.add(2 * (sizeof(Property) + bytes.size()));
    return before_null(is_utf16 ? from_utf16(bytes)
                                : from_code_page(bytes, encoding_of_code_page(code_page_)));
  }

  [[nodiscard]] OwnedValue value_at(std::uint16_t type, std::uint64_t place) const {
    constexpr std::int64_t kFrom1601To1970 = 134'774 * kDay;
    constexpr double kSerialOf1970 = 25'569;
    switch (type) {
      case kInt16: return Value::of_integer(get<std::int16_t>(place));
      case kInt:
      case kInt32: return Value::of_integer(get<std::int32_t>(place));
      case kUnsigned16: return Value::of_integer(get<std::uint16_t>(place));
      case kUnsigned32: return Value::of_integer(get<std::uint32_t>(place));
      case kInt64: return Value::of_integer(get<std::int64_t>(place));
      case kFloat: return real_property(static_cast<double>(get<float>(place)));
      case kDouble: return real_property(get<double>(place));
      case kBoolean: return Value::of_boolean(get<std::uint16_t>(place) != 0);
      case kString: return Value::of_text(text_at(place + 4, get<std::uint32_t>(place), is_wide()));
      case kWideString:
        return Value::of_text(text_at(place + 4, std::uint64_t{2} * get<std::uint32_t>(place), true));
      case kSerialDate: return moment_property(to_milliseconds(get<double>(place) - kSerialOf1970, kDay));
      case kFileTime: {
        const auto milliseconds = static_cast<std::int64_t>(get<std::uint64_t>(place) / 10'000);
        return milliseconds == 0 ? OwnedValue() : moment_property(milliseconds - kFrom1601To1970);
      }
      default: return {};
    }
  }

  std::string_view bytes_;
  Reservation& memory_;
  std::map<std::uint32_t, std::uint64_t> places_;
  std::uint16_t code_page_ = 0;
};

}  // namespace

void read_property_stream(std::string_view stream, PropertySet set, Resources& resources,
                          std::vector<Property>& properties) {
  constexpr std::uint32_t kMostSections = 2;
  if (stream.empty()) return;
  Reservation memory(resources, "the properties");
  const std::uint64_t count = std::min(property_number<std::uint32_t>(stream, 24), kMostSections);
  for (std::uint64_t i = 0; i < count; ++i) {
    const auto kind = property_number<std::uint32_t>(stream, 28 + 20 * i);
    if ((kind == kCustomSection) != (set == PropertySet::kCustom)) continue;
    const auto start = property_number<std::uint32_t>(stream, 44 + 20 * i);
    const PropertySection section(stream.substr(std::min<std::size_t>(start, stream.size())), memory);
    for (const KnownProperty& known : kKnownProperties) {
      if (known.section != kind) continue;
      const OwnedValue owned = section.value(known.id);
      const Value value = owned.get();
      if (!value.is_blank() && (value.kind != Kind::kText || value.size > 0))
        properties.push_back({std::string(known.name), owned});
    }
    if (kind != kCustomSection) continue;
    for (const auto& [id, name] : section.names()) {
      resources.check_interrupt();
      // Office keeps notes of its own among the user's, which xlsx does not have.
      if (id < 2 || name.starts_with("_PID_")) continue;
      const OwnedValue value = section.value(id);
      if (!value.get().is_blank()) properties.push_back({name, value});
    }
  }
}

}  // namespace xlsx
