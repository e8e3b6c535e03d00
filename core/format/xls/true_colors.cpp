#include "core/format/xls/true_colors.h"

#include <algorithm>
#include <memory>

#include "core/container/package.h"
#include "core/format/office/theme_part.h"

namespace xlsx {
namespace {

/// The records that came after BIFF 8 start with so many bytes that repeat their id.
constexpr std::size_t kHeaderSize = 12;

// What an extension sets.
constexpr std::uint16_t kPatternColor = 4;
constexpr std::uint16_t kTextColor = 13;
constexpr std::uint16_t kIndent = 15;

// The kinds of colour.
constexpr std::uint16_t kIndexed = 1;
constexpr std::uint16_t kRgb = 2;
constexpr std::uint16_t kOfTheme = 3;

}  // namespace

void TrueColors::read(const RecordReader& reader) {
  const std::uint16_t id = reader.id();
  is_in_theme_ =
      id == record::kTheme || (is_in_theme_ && (id == record::kContinue || id == record::kLaterContinue));
  if (is_in_theme_) {
    if (id == record::kTheme) theme_version_ = reader.get<std::uint32_t>(kHeaderSize);
    const std::size_t start = id == record::kTheme      ? kHeaderSize + 4
                              : id == record::kContinue ? 0
                                                        : kHeaderSize;
    memory_.add(3 * reader.data().size());
    theme_zip_ += reader.data().substr(std::min(start, reader.data().size()));
  } else if (id == record::kXf5) {
    add_to_checksum(reader.data());
  } else if (id == record::kXfChecksum) {
    stated_checksum_ = reader.get<std::uint32_t>(kHeaderSize + 4);
  } else if (id == record::kXfExtension) {
    read_extensions(reader);
  }
}

/// Office's own CRC, which is not that of zip.
void TrueColors::add_to_checksum(std::string_view xf) {
  constexpr std::uint32_t kPolynomial = 0xAF;
  for (const char byte : xf) {
    checksum_ ^= std::uint32_t{static_cast<std::uint8_t>(byte)} << 24U;
    for (int bit = 0; bit < 8; ++bit) checksum_ = checksum_ << 1U ^ (checksum_ >> 31U) * kPolynomial;
  }
}

void TrueColors::read_extensions(const RecordReader& reader) {
  const auto xf = reader.get<std::uint16_t>(kHeaderSize + 2);
  std::size_t at = kHeaderSize + 8;
  for (unsigned count = reader.get<std::uint16_t>(kHeaderSize + 6); count > 0; --count) {
    const auto property = reader.get<std::uint16_t>(at);
    if (property == kPatternColor || property == kTextColor) {
      memory_.add(2 * sizeof(Extension));
      extensions_.push_back({xf, property, reader.get<std::uint16_t>(at + 4),
                             reader.get<std::int16_t>(at + 6), reader.get<std::uint32_t>(at + 8)});
    } else if (property == kIndent) {
      memory_.add(2 * sizeof(Extension));
      extensions_.push_back({xf, property, reader.get<std::uint8_t>(at + 4)});
    }
    at += std::max<std::size_t>(reader.get<std::uint16_t>(at + 2), 4);
  }
}

std::optional<ThemeColors> TrueColors::theme() const {
  if (theme_zip_.empty()) {
    // Excel leaves out the theme that Office 2007 came with.
    const bool is_of_2007 = theme_version_ == 124226 || theme_version_ == 123820;
    return is_of_2007 ? std::optional(kDefaultTheme) : std::nullopt;
  }
  constexpr std::string_view kPart = "theme/theme/theme1.xml";
  const Source source{"", std::make_shared<const std::string>(theme_zip_)};
  const auto package = Package::open(std::make_shared<const Input>(source, resources_.limits()), resources_);
  if (!package || !package->has_part(kPart)) return std::nullopt;
  return read_theme_colors(*package, kPart);
}

void TrueColors::apply(std::span<Look> looks, std::span<const std::uint32_t> palette) const {
  // An older program that changes the XF records passes the extensions on as they were.
  if (stated_checksum_ != checksum_) return;
  const std::optional<ThemeColors> theme_colors = theme();
  for (const Extension& extension : extensions_) {
    if (extension.xf >= looks.size()) continue;
    Look& look = looks[extension.xf];
    if (extension.property == kIndent) {
      look.indent = static_cast<std::uint8_t>(extension.head);
      continue;
    }
    std::optional<std::uint32_t> color;
    if (extension.head == kIndexed) color = indexed_color(extension.color, palette);
    if (extension.head == kRgb) color = to_rgb(extension.color);
    if (extension.head == kOfTheme && theme_colors && extension.color < theme_colors->size())
      color = (*theme_colors)[extension.color];
    if (!color) continue;
    color = tinted(*color, extension.tint / double{INT16_MAX});
    if (extension.property == kTextColor) look.font_color = color;
    if (extension.property == kPatternColor && look.fill_color) look.fill_color = color;
  }
}

}  // namespace xlsx
