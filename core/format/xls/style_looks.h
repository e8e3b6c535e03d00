#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/format/office/look_book.h"
#include "core/format/xls/records.h"

namespace xlsx {

/// The look of each XF record of a workbook.
class StyleLooks {
 public:
  /// `start` is where the substream with the fonts and XF records begins.
  StyleLooks(const RecordStream& stream, std::uint64_t start);

  [[nodiscard]] std::span<const Look> looks() const { return book_.looks(); }
  [[nodiscard]] std::uint8_t traits_of_font(std::size_t index) const {
    return book_.font(place_of_font(index)).traits;
  }
  /// The style that the three bytes of attributes of BIFF 2 at that place of the record stand for.
  [[nodiscard]] std::uint32_t style_of_attributes(const RecordReader& reader, std::size_t place,
                                                  std::uint32_t large_xf_index) const;

 private:
  void read_record(RecordReader& reader);
  void read_font(const RecordReader& reader);
  void read_xf(const RecordReader& reader);
  void read_palette(const RecordReader& reader);
  void add_xf(unsigned font, bool has_pattern, unsigned pattern_color = 0, unsigned indent = 0);
  [[nodiscard]] StoredColor color_at(unsigned index) const;
  /// No font has the number 4.
  static std::uint32_t place_of_font(std::size_t index) {
    return static_cast<std::uint32_t>(index > 4 ? index - 1 : index);
  }

  BiffVersion version_;
  LookBook book_;
  LookBook::Font* last_font_ = nullptr;
  std::uint32_t xf_count_ = 0;
  std::vector<std::uint32_t> palette_;
  bool has_xf_records_ = true;
};

}  // namespace xlsx
