#include "core/format/xls/style_looks.h"

#include <algorithm>

#include "core/format/xls/true_colors.h"
#include "core/model/colors.h"

namespace xlsx {
namespace {

/// The colours below this index are the same in every workbook.
constexpr unsigned kFixedColors = 8;
/// The attributes of BIFF 2 choose among so many fonts, with or without shading.
constexpr unsigned kFontsOfBiff2 = 4;
constexpr unsigned kIsShaded = 0x80;

}  // namespace

StyleLooks::StyleLooks(const RecordStream& stream, std::uint64_t start)
    : version_(stream.version), book_(stream.resources) {
  TrueColors true_colors(stream.resources);
  if (start != 0) {
    // The sheets in a workbook of BIFF 4 share only the palette.
    RecordReader shared(stream, 0, stream.label);
    while (shared.next() && shared.id() != record::kSheetHeader) {
      if (shared.id() == record::kPalette) read_palette(shared);
    }
  }
  RecordReader reader(stream, start, stream.label);
  reader.next();
  while (reader.next_of_sheet() && reader.id() != record::kEof) {
    read_record(reader);
    if (version_ == BiffVersion::k8) true_colors.read(reader);
  }
  has_xf_records_ = xf_count_ > 0;
  if (!has_xf_records_ && version_ == BiffVersion::k2) {
    for (unsigned style = 0; style < 2 * kFontsOfBiff2; ++style)
      add_xf(style % kFontsOfBiff2, style >= kFontsOfBiff2);
  }
  for (const std::uint32_t rgb : palette_) book_.add_to_palette(rgb);
  true_colors.apply(book_.resolve(kDefaultTheme), palette_);
}

void StyleLooks::read_record(RecordReader& reader) {
  switch (reader.id()) {
    case record::kFont:
    case record::kFont3: read_font(reader); break;
    case record::kFontColor2:
      if (version_ == BiffVersion::k2 && last_font_ != nullptr)
        last_font_->color = color_at(reader.get<std::uint16_t>(0));
      break;
    case record::kXf2:
    case record::kXf3:
    case record::kXf4:
    case record::kXf5: read_xf(reader); break;
    case record::kPalette: read_palette(reader); break;
    default: break;
  }
}

void StyleLooks::read_font(const RecordReader& reader) {
  constexpr unsigned kLeastBoldWeight = 600;
  const auto flags = reader.get<std::uint8_t>(2);
  const bool is_bold =
      version_ >= BiffVersion::k5 ? reader.get<std::uint16_t>(6) >= kLeastBoldWeight : (flags & 1U) != 0;
  LookBook::Font& font = book_.add_font();
  last_font_ = &font;
  if (is_bold) font.traits |= Look::kBold;
  if ((flags & 2U) != 0) font.traits |= Look::kItalic;
  if ((flags & 8U) != 0) font.traits |= Look::kStruck;
  if (version_ >= BiffVersion::k5 || reader.id() == record::kFont3)
    font.color = color_at(reader.get<std::uint16_t>(4));
}

void StyleLooks::read_xf(const RecordReader& reader) {
  const auto byte = [&](std::size_t at) -> unsigned { return reader.get<std::uint8_t>(at); };
  const unsigned font = reader.id() == record::kXf5 ? reader.get<std::uint16_t>(0) : byte(0);
  if (reader.id() == record::kXf2) {
    add_xf(font, (byte(3) & kIsShaded) != 0);
  } else if (reader.id() != record::kXf5) {
    const unsigned area = reader.get<std::uint16_t>(6);
    add_xf(font, (area & 0x3FU) != 0, area >> 6U & 0x1FU);
  } else if (version_ != BiffVersion::k8) {
    add_xf(font, (byte(10) & 0x3FU) != 0, byte(8) & 0x7FU);
  } else {
    add_xf(font, byte(17) >> 2U != 0, byte(18) & 0x7FU, byte(8) & 0x0FU);
  }
}

void StyleLooks::add_xf(unsigned font, bool has_pattern, unsigned pattern_color, unsigned indent) {
  book_.add_fill() = has_pattern ? LookBook::Fill(color_at(pattern_color)) : std::nullopt;
  book_.add_style() = {place_of_font(font), xf_count_++, static_cast<std::uint8_t>(indent)};
}

void StyleLooks::read_palette(const RecordReader& reader) {
  constexpr std::size_t kMostColors = 56;
  palette_.clear();
  for (unsigned index = 0; index < kFixedColors; ++index)
    palette_.push_back(indexed_color(index, {}).value_or(0));
  const std::size_t count = std::min<std::size_t>(reader.get<std::uint16_t>(0), kMostColors);
  for (std::size_t i = 0; i < count; ++i) palette_.push_back(to_rgb(reader.get<std::uint32_t>(2 + 4 * i)));
}

/// The system's colours for text and for the window follow the palette. That for text is the automatic one.
StoredColor StyleLooks::color_at(unsigned index) const {
  const unsigned text = version_ >= BiffVersion::k5 ? 64 : 24;
  if (index == text + 1) return {StoredColor::Is::kRgb, 0xFFFFFF};
  return {index < text ? StoredColor::Is::kIndexed : StoredColor::Is::kAutomatic, index};
}

std::uint32_t StyleLooks::style_of_attributes(const RecordReader& reader, std::size_t place,
                                              std::uint32_t large_xf_index) const {
  constexpr std::uint32_t kSixBits = 0x3F;
  if (!has_xf_records_) {
    const unsigned font = reader.get<std::uint8_t>(place + 1) >> 6U;
    return (reader.get<std::uint8_t>(place + 2) & kIsShaded) != 0 ? kFontsOfBiff2 + font : font;
  }
  const std::uint32_t index = reader.get<std::uint8_t>(place) & kSixBits;
  return index == kSixBits ? large_xf_index : index;
}

}  // namespace xlsx
