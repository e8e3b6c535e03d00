#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/format/xls/records.h"
#include "core/model/styles.h"

namespace xlsx {

/// Where the styles that a sheet's cells count from lie among the workbook's. Only in a workbook of BIFF 4
/// has each sheet its own.
struct StyleRange {
  std::uint32_t first = 0;
  /// A sheet of BIFF 2 may have no XF records. Its styles are then its number formats.
  bool has_xf_records = true;
};

/// Gathers the fonts, number formats and XF records of a workbook.
class StyleRecords {
 public:
  enum class Script : std::uint8_t { kNormal, kRaised, kLowered };

  explicit StyleRecords(Resources& resources) : styles_(resources), memory_(resources, "the styles") {}

  /// Takes the current record if it is about styles.
  void read(RecordReader& reader);
  /// Makes styles of all that was read since the last call.
  StyleRange finish(BiffVersion version);

  [[nodiscard]] const Styles& styles() const { return styles_; }
  [[nodiscard]] Script script_of(std::size_t font) const { return font_at(font).script; }
  /// Empty if the font names none.
  [[nodiscard]] const std::string& encoding_of(std::size_t font) const { return font_at(font).encoding; }
  /// Only known from BIFF 5 on.
  [[nodiscard]] std::size_t font_of(std::uint32_t style) const {
    return style < xf_fonts_.size() ? xf_fonts_[style] : 0U;
  }

 private:
  struct Font {
    Script script = Script::kNormal;
    std::string encoding{};
    bool is_bold = false;
  };
  struct Xf {
    std::uint32_t format = 0;
    Emphasis emphasis;
  };

  [[nodiscard]] const Font& font_at(std::size_t font) const;
  void read_format(RecordReader& reader);
  /// Of an XF record from BIFF 5 on.
  [[nodiscard]] Emphasis emphasis_of(const RecordReader& reader) const;
  void add_xf(std::uint32_t format, Emphasis emphasis = {});

  Styles styles_;
  std::vector<Font> fonts_;
  std::vector<std::uint16_t> xf_fonts_;
  std::vector<Xf> xfs_;
  /// Before BIFF 5 a format is known by its position. These get ids above all built-in ones.
  std::uint32_t first_listed_id_ = 1 << 16;
  std::uint32_t listed_count_ = 0;
  Reservation memory_;
};

}  // namespace xlsx
