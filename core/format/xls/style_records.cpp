#include "core/format/xls/style_records.h"

#include "core/format/xls/encodings.h"
#include "core/format/xls/fields.h"
#include "core/model/colors.h"
#include "core/model/look.h"

namespace xlsx {

void StyleRecords::read(RecordReader& reader) {
  switch (reader.id()) {
    case record::kFont: {
      constexpr unsigned kLeastBoldWeight = 600;
      const bool has_script = reader.stream().version >= BiffVersion::k5 && reader.data().size() > 8;
      const unsigned script = has_script ? reader.get<std::uint8_t>(8) : 0U;
      memory_.add(2 * sizeof(Font));
      fonts_.push_back({script == 1   ? Script::kRaised
                        : script == 2 ? Script::kLowered
                                      : Script::kNormal,
                        encoding_of_font(reader),
                        has_script && reader.get<std::uint16_t>(6) >= kLeastBoldWeight});
      break;
    }
    case record::kFormat2:
    case record::kFormat4: read_format(reader); break;
    case record::kXf2: add_xf(reader.get<std::uint8_t>(2) & 0x3FU); break;
    case record::kXf3:
    case record::kXf4: add_xf(reader.get<std::uint8_t>(1)); break;
    case record::kXf5:
      add_xf(reader.get<std::uint16_t>(2), emphasis_of(reader));
      xf_fonts_.push_back(reader.get<std::uint16_t>(0));
      break;
    default: break;
  }
}

void StyleRecords::read_format(RecordReader& reader) {
  const BiffVersion version = reader.stream().version;
  const bool has_id = reader.id() == record::kFormat4;
  Fields fields(reader);
  std::uint32_t id = has_id ? fields.word() : 0U;
  if (!has_id || version < BiffVersion::k5) id = first_listed_id_ + listed_count_++;
  styles_.define_format(id, fields.take_text(version == BiffVersion::k8 ? fields.word() : fields.byte()));
}

Emphasis StyleRecords::emphasis_of(const RecordReader& reader) const {
  const bool is_biff8 = reader.stream().version == BiffVersion::k8;
  if (reader.data().size() < (is_biff8 ? 20U : 16U)) return {};
  const auto word = [&](std::size_t at) -> unsigned { return reader.get<std::uint16_t>(at); };
  Look look;
  if (font_at(word(0)).is_bold) look.traits = Look::kBold;
  look.has_border = is_biff8 ? word(10) >> 8U != 0 : (word(10) & 0x1C0U) != 0 || (word(12) & 7U) != 0;
  look.indent = static_cast<std::uint8_t>(is_biff8 ? word(8) & 0x0FU : 0);
  // The default palette tells fills apart as well as the workbook's own.
  if ((is_biff8 ? word(16) >> 10U : word(10) & 0x3FU) != 0)
    look.fill_color = indexed_color(word(is_biff8 ? 18 : 8) & 0x7FU, {});
  return look.emphasis();
}

void StyleRecords::add_xf(std::uint32_t format, Emphasis emphasis) {
  memory_.add(2 * sizeof(Xf));
  xfs_.push_back({format, emphasis});
}

StyleRange StyleRecords::finish(BiffVersion version) {
  const StyleRange range{static_cast<std::uint32_t>(styles_.classes().size()), !xfs_.empty()};
  if (!range.has_xf_records && version == BiffVersion::k2) {
    constexpr std::uint32_t kFormatsOfBiff2 = 64;
    for (std::uint32_t format = 0; format < kFormatsOfBiff2; ++format) add_xf(format);
  }
  for (const auto& [format, emphasis] : xfs_)
    styles_.add_style(format < listed_count_ ? first_listed_id_ + format : format, emphasis);
  xfs_.clear();
  first_listed_id_ += listed_count_;
  listed_count_ = 0;
  return range;
}

const StyleRecords::Font& StyleRecords::font_at(std::size_t font) const {
  static const Font kPlain;
  // No font has the number 4.
  const std::size_t place = font > 4 ? font - 1 : font;
  return place < fonts_.size() ? fonts_[place] : kPlain;
}

}  // namespace xlsx
